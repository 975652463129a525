#include "client/view/stay/stay.hpp"

#include "client/view/words/notice.hpp"

namespace snake::view {

Stay::Stay(Device& device, Destination destination)
    : device_{&device}, destination_{std::move(destination)}, lookup_{routes_to(device, server())} {
    if (const auto* party = std::get_if<NewParty>(&destination_.room)) opened_ = *party;
    if (auto* remote = destination_.server.remote())
        from_command_line_ = std::exchange(remote->from_command_line, false);
    remember_place();
}

// While the link is lost the server cannot hear us leave, and the saved token is still good for the seat.
Stay::~Stay() {
    if (!client_) return;
    const bool unheard = lost() || (client_->ending() && client_->ending()->kind == Ending::Kind::no_answer);
    if (saved_ && client_->welcome() && !unheard) saved_->clear();
    client_->leave();
}

void Stay::update(Time now) {
    now_ = now;
    try {
        if (is_ready(lookup_)) connect(lookup_.get(), now);
    } catch (const std::exception& error) {
        failure_ = Ending{Ending::Kind::no_answer, notice_of(sentence_of(error))};
    }
    if (const auto error = server().local() != nullptr ? server().local()->failure() : std::nullopt) {
        const Sentence why{N_("The game's server has stopped after an error: {error}"), {{"error", *error}}};
        failure_ = Ending{Ending::Kind::failed, notice_of(why)};
    }
    if (!client_) return;
    client_->set_hidden(device_->hidden());
    client_->advance(now);
    frame_ = interpolation_.frame(*client_, now);
    if (entered()) recorder_.on_frame(frame_);
    if (!client_->welcome() || client_->ending()) return;

    destination_.lineup = as_set_here(client_->lineup());
    if (destination_.lineup != client_->lineup()) client_->set_lineup(destination_.lineup);
    guarded_ = guarded_ || (frame_.own && client_->saves_of(*frame_.own).each_life > 0);
    client_->steer_by_big_screen(is_pad());
    if (party() != nullptr && destination_.room_name() != std::string{party_prefix} + party()->code) {
        destination_.room = std::string{party_prefix} + party()->code;
        remember_place();
    }
    if (room() != nullptr && !waiting()) opened_.skips_lobby = false;
}

// With the name, the colours and the guards that the settings have now.
Lineup Stay::as_set_here(Lineup lineup) const {
    lineup.players[0] = {role() == ScreenRole::big_screen ? tr("Big screen") : device_->player_name()};
    for (Slot slot = 0; slot < max_screen_players; ++slot) {
        if (!lineup.players[slot]) continue;
        lineup.players[slot]->colour = device_->settings().colours.at(slot);
        lineup.players[slot]->guard = device_->settings().guards.at(slot);
    }
    return lineup;
}

void Stay::connect(const std::vector<Route>& routes, Time now) {
    JoinOptions options = credentials_for(*device_, server());
    Join& join = options.join;
    join.role =
        std::array{Role::player, Role::player, Role::spectator, Role::big_screen}[static_cast<unsigned>(role())];
    join.lineup = as_set_here(watches(role()) ? Lineup{} : destination_.lineup);
    join.room = clean_text(destination_.room_name(), max_room_characters);
    join.takes_over = std::exchange(destination_.takes_over, false);
    if (std::holds_alternative<NewParty>(destination_.room)) join.new_party = opened_.options;
    const bool remote = server().remote() != nullptr;
    if (remote) options.persistence = from_command_line_ ? Persistence::once_joined : Persistence::always;
    if (remote && !watches(role())) {
        // The seat is filed under the lowest address, since DNS may list them in another order next time. A new party
        // goes by the bare prefix, under which no seat is ever saved, and so gets a fresh token.
        saved_.emplace(device_->profile().seats_folder(), std::ranges::min(routes, {}, &Route::server).server,
                       join.new_party ? std::string{party_prefix} : join.room);
        join.token = saved_->token();
        options.earlier_session = saved_->earlier_session();
    }
    ClientListener& listener = *this;
    client_ = std::make_unique<Client>(std::move(options), routes, listener, now);
}

// Notes the room in the page's address, for a reload, and the seat in the profile, for a restart.
void Stay::remember_place() {
    if (server().remote() == nullptr) return;
    device_->visit().fragment = fragment_for(destination_.room_name(), view_of(role()));
    device_->visit().spectate = role() == ScreenRole::spectator;
    if (saved_ && !saved_->save(client_->welcome()->session_id, destination_.room_name()))
        device_->notify("Your seat could not be saved, so a restart would lose it.");
}

std::string Stay::why_lost() const {
    return moving() ? in_words({NoticeCode::moving}) : tr("The link is lost. Reconnecting…");
}

void Stay::set_pad(bool pad) {
    destination_.role = pad ? ScreenRole::pad : ScreenRole::player;
    remember_place();
}

void Stay::choose(const PartyOptions& options) {
    chosen_ = options;
    chosen_until_ = now_ + std::chrono::seconds{1};
    client_->choose(options);
}

std::vector<Member> Stay::people() const {
    std::vector<Member> all = room() != nullptr ? room()->roster : std::vector<Member>{};
    std::erase_if(all, [](const Member& member) { return !member.belongs() || member.role == Role::big_screen; });
    std::ranges::sort(all, {}, &Member::id);
    return all;
}

void Stay::on_welcome(const Welcome& welcome, const PublicKey& server_key) {
    destination_.room = welcome.room;
    destination_.was_there = true;
    remember_place();  // at once, so that a client that is killed in its first frame still has its seat
    if (client_->world() == nullptr) remember_server(*device_, server(), server_key);
    if (opened_.skips_lobby) client_->command({PartyCommand::Action::start});
}

void Stay::on_keyframe(const World& world) {
    interpolation_.on_keyframe(world);
    recorder_.on_keyframe(world);
}

void Stay::on_tick(const World& world, const Delta& delta) {
    interpolation_.on_tick(delta);
    recorder_.on_tick(world, delta);
}

void Stay::on_chat(const Chat& chat) {
    constexpr std::size_t most_speakers = 64;
    const auto oldest = std::ranges::find_if(speakers_, [](const auto& entry) { return !entry.second.ignored; });
    if (speakers_.size() >= most_speakers && oldest != speakers_.end()) speakers_.erase(oldest);
    Speaker& speaker = speakers_[chat.from];
    speaker.name = chat.name;
    if (!speaker.ignored)
        remarks_.push_back({chat.said.phrase ? tr_name("phrase", chat.said.in_english()) : chat.said.text, chat.name});
}

void Stay::on_notice(const Notice& notice) { remarks_.push_back({in_words(notice)}); }

void Stay::on_connection_state(ConnectionState state) {
    const auto& log = device_->platform().log;
    if (state == ConnectionState::lost) log("link lost");
    if (state != ConnectionState::connected || !client_->welcome()) return;
    log((client_->resumed() ? "resumed in room " : "connected to room ") + quote(client_->welcome()->room) + " of " +
        quote(server().address()) + " as " + quote(client_->player()->name));
}

}  // namespace snake::view
