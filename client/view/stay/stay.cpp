#include "client/view/stay/stay.hpp"

#include "client/view/words/sentence.hpp"

namespace snake::view {

void dress(Frame& frame, const std::function<std::optional<ColourId>(SeatId)>& colour_of) {
    const std::vector<Seat>& seats = frame.world->seats;
    std::array<std::size_t, colour_count> wearers{};
    bool known = false;
    frame.colours.resize(seats.size());
    for (SeatId id; id.value < frame.world->setup.seats; ++id.value) {
        const std::optional<ColourId> colour = colour_of(id);
        const std::size_t number = colour ? static_cast<std::size_t>(*colour) : id.value % colour_count;
        frame.colours[id.value] = static_cast<std::uint16_t>(number + (colour_count * wearers[number]));
        if (seats[id.value].taken) ++wearers[number];
        known = known || colour;
    }
    if (!known) frame.colours.clear();
}

Stay::Stay(Device& device, Destination destination)
    : device_{&device}, destination_{std::move(destination)}, lookup_{routes_to(device, server())} {
    if (const auto* party = std::get_if<NewParty>(&destination_.room)) opened_ = *party;
    if (server().remote() == nullptr) return;
    device.visit().fragment = fragment_for(destination_.room_name(), view_of(role()));
    device.visit().spectate = role() == ScreenRole::spectator;
}

Stay::~Stay() {
    if (!client_) return;
    const std::optional<Ending>& end = client_->ending();
    if (saved_ && client_->welcome()) {
        // While the link is lost the server cannot hear us leave, and the token is still good for the seat.
        if (client_->state() == ConnectionState::lost) {
            saved_->save(present_welcome());
        } else if (!end || end->kind != Ending::Kind::no_answer) {
            saved_->clear();
        }
    }
    client_->leave();
}

void Stay::update(Time now) {
    try {
        if (is_ready(lookup_)) connect(lookup_.get(), now);
    } catch (const std::exception& error) {
        failure_ = Ending{.kind = Ending::Kind::no_answer, .text = error.what()};
    }
    if (const auto error = server().local() != nullptr ? server().local()->failure() : std::nullopt) {
        failure_ = Ending{.kind = Ending::Kind::failed,
                          .text = tr("The game's server has stopped after an error: {error}", {{"error", *error}})};
    }
    if (!client_) return;
    client_->set_hidden(device_->hidden());
    client_->advance(now);
    frame_ = interpolation_.frame(*client_, now);
    if (frame_.world != nullptr) dress(frame_, [this](SeatId seat) { return client_->colour_of(seat); });
    if (frame_.world != nullptr) recorder_.on_frame(frame_);
    if (!client_->welcome() || client_->ending()) return;
    seat_companions(now);
    update_companions(now);
    remember_place();
    ask_for_colours();
    client_->steer_by_big_screen(is_pad());
}

Welcome Stay::present_welcome() const {
    Welcome welcome = *client_->welcome();
    if (party() != nullptr) welcome.room = std::string{party_prefix} + party()->code;
    return welcome;
}

// For trying again, a reload and a restart.
void Stay::remember_place() {
    const Place place{present_welcome(), destination_.companions};
    if (std::exchange(remembered_, place) == place) return;
    if (place.welcome.room.starts_with(party_prefix)) destination_.room = place.welcome.room;
    if (server().remote() != nullptr) device_->visit().fragment = fragment_for(place.welcome.room, view_of(role()));
    if (saved_ && !saved_->save(place.welcome, saved_form_of(place.companions)))
        device_->notify("Your seat could not be saved, so a restart would lose it.");
}

void Stay::set_pad(bool pad) {
    destination_.role = pad ? ScreenRole::pad : ScreenRole::player;
    remembered_.reset();
}

void Stay::ask_for_colours() {
    std::size_t player = 0;
    const auto ask = [&](Client& client) {
        const std::optional<ColourId> wish = device_->settings().colours.at(player);
        if (std::exchange(asked_colours_.at(player++), wish) != wish && wish) client.choose(*wish);
    };
    ask(*client_);
    for (CompanionSession& companion : companions_) ask(companion.client());
}

// They join once the first player is in, so that a new party has its code and the server's key is known.
void Stay::seat_companions(Time now) {
    std::vector<Companion>& wanted = destination_.companions;
    if (!wanted.empty() && client_->protocol() < party_protocol) {
        device_->notify("This server is too old for several players at one screen.");
        wanted.clear();
    }
    if (watches(role())) wanted.clear();
    companions_.remove_if([&](const CompanionSession& one) { return std::ranges::count(wanted, one.player()) == 0; });
    for (const Companion& player : wanted) {
        if (std::ranges::count(companions_, player, &CompanionSession::player) > 0) continue;
        // By name, so that a friend's scores are their own whichever keys they take.
        const KeyPair identity = device_->profile().identity().derive("companion " + fold_text(player.name));
        JoinOptions options = join_options(identity, player.name, companions_.size() + 1);
        // Two of one name have one key, so their tokens must differ.
        const auto* keys = std::get_if<KeySet>(&player.controller);
        options.join.token[0] ^= static_cast<std::uint8_t>(keys != nullptr ? keys->front().back()
                                                                           : ~std::get<PadId>(player.controller).value);
        companions_.emplace_back(player, std::move(options), routes_, now);
    }
}

void Stay::update_companions(Time now) {
    names_here_.assign(1, client_->welcome()->name);
    for (CompanionSession& companion : companions_) {
        companion.client().set_hidden(device_->hidden());
        companion.update(now, frame_);
        const Client& client = companion.client();
        if (client.welcome()) names_here_.push_back(client.welcome()->name);
        if (!client.ending()) continue;
        device_->notify(tr("{name} cannot play. {why}",
                           {{"name", isolate(companion.player().name)}, {"why", client.ending()->text}}));
        std::erase(destination_.companions, companion.player());
    }
    if (frame_.companions.size() == companions_.size() && std::exchange(opened_.skips_lobby, false)) {
        client_->command({PartyCommand::Action::start});
    }
}

void Stay::steer_companion(const Companion& player, Direction direction) {
    const auto found = std::ranges::find(companions_, player, &CompanionSession::player);
    if (found != companions_.end()) found->client().press(direction);
}

bool Stay::leads() const {
    return party() != nullptr && std::ranges::any_of(party()->members, [&](const Member& member) {
               return member.id == party()->leader && is_here(member.name);
           });
}

JoinOptions Stay::join_options(const KeyPair& identity, const std::string& name, std::size_t player) const {
    const auto players = static_cast<std::uint8_t>(1 + destination_.companions.size());
    JoinOptions options = credentials_for(*device_, server());
    options.identity = identity;
    options.join = {token_, name, clean_text(destination_.room_name(), max_room_characters), options.join.password,
                    watches(role())};
    options.screen =
        ScreenInfo{token_, players, {}, device_->settings().colours.at(player), role() == ScreenRole::big_screen};
    if (const auto* party = std::get_if<NewParty>(&destination_.room)) options.screen->new_party = party->options;
    if (const RemoteServer* remote = server().remote())
        options.persistence = remote->from_command_line ? Persistence::once_joined : Persistence::always;
    return options;
}

void Stay::connect(std::vector<Route> routes, Time now) {
    const Profile& profile = device_->profile();
    routes_ = std::move(routes);
    if (server().remote() != nullptr && !watches(role())) {
        // By the lowest address, since DNS may list them in another order next time.
        saved_.emplace(profile.seats_folder(), std::ranges::min(routes_, {}, &Route::server).server,
                       std::holds_alternative<NewParty>(destination_.room)
                           ? std::string{party_prefix}  // no seat is saved there
                           : clean_text(destination_.room_name(), max_room_characters));
        token_ = saved_->token();
        if (destination_.companions.empty()) destination_.companions = companions_from(saved_->earlier_companions());
    }
    JoinOptions options =
        join_options(profile.identity(), role() == ScreenRole::big_screen ? "Big screen" : device_->player_name(), 0);
    if (saved_) options.earlier_session = saved_->earlier_session();
    ClientListener& listener = *this;
    client_ = std::make_unique<Client>(std::move(options), routes_, listener, now);
}

void Stay::on_welcome(const Welcome& /*welcome*/, const PublicKey& server_key) {
    remember_place();  // at once, so that a client that is killed in its first frame still has its seat
    if (client_->world() == nullptr) remember_server(*device_, server(), server_key);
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
    constexpr std::size_t most_speakers = 32;
    if (ignored_.contains(chat.from)) return;
    chat_.push_back(chat);
    if (chat.from.empty() || std::ranges::count(speakers_, chat.from) > 0) return;
    speakers_.push_back(chat.from);
    if (speakers_.size() > most_speakers) speakers_.pop_front();
}

void Stay::on_connection_state(ConnectionState state) {
    const auto& log = device_->platform().log;
    if (state == ConnectionState::lost) log("link lost");
    if (state != ConnectionState::connected || !client_->welcome()) return;
    const Welcome& welcome = *client_->welcome();
    log((client_->resumed() ? "resumed in room " : "connected to room ") + quote(welcome.room) + " of " +
        quote(server().address()) + " as " + quote(welcome.name));
}

}  // namespace snake::view
