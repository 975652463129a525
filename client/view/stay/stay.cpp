#include "client/view/stay/stay.hpp"

#include "client/view/board/skins.hpp"

namespace snake::view {

std::string canonical_address(const std::string& typed) {
    const ServerAddress target = parse_address(typed);
    const std::string host = fold_text(target.host);
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(target.port) +
           target.path;
}

OnlineGame::OnlineGame(App& app, Destination destination) : app_{&app}, destination_{std::move(destination)} {
    if (const std::optional<int> pad = app.pad_in_hand()) note_controller(PadId{*pad});
    if (destination_.local) return;
    lookup_ = app.platform().find_routes(destination_.address);
    app.visit().fragment = fragment_for(destination_.new_party ? "" : destination_.room, destination_.view);
    app.visit().spectate = destination_.spectate && destination_.view != LinkView::big_screen;
}

OnlineGame::~OnlineGame() {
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

void OnlineGame::update(Time now) {
    try {
        if (destination_.local && !client_) connect({destination_.local->route}, now);
        if (is_ready(lookup_)) connect(lookup_.get(), now);
    } catch (const std::exception& error) {
        failure_ = Ending{.kind = Ending::Kind::no_answer, .text = error.what()};
    }
    if (const auto error = destination_.local ? destination_.local->failure() : std::nullopt) {
        failure_ =
            Ending{.kind = Ending::Kind::failed, .text = "The game's server has stopped after an error: " + *error};
    }
    if (!client_) return;
    client_->set_hidden(app_->hidden());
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

Welcome OnlineGame::present_welcome() const {
    Welcome welcome = *client_->welcome();
    if (party() != nullptr) welcome.room = std::string{party_prefix} + party()->code;
    return welcome;
}

// For trying again, a reload and a restart.
void OnlineGame::remember_place() {
    const Place place{present_welcome(), destination_.companions};
    if (std::exchange(remembered_, place) == place) return;
    if (place.welcome.room.starts_with(party_prefix)) {
        destination_.room = place.welcome.room;
        destination_.new_party.reset();
    }
    if (!destination_.local) app_->visit().fragment = fragment_for(place.welcome.room, destination_.view);
    if (saved_ && !saved_->save(place.welcome, saved_form_of(place.companions)))
        app_->notify("Your seat could not be saved, so a restart would lose it.");
}

void OnlineGame::set_pad(bool pad) {
    destination_.view = pad ? LinkView::pad : LinkView::board;
    remembered_.reset();
}

void OnlineGame::ask_for_colours() {
    std::size_t player = 0;
    const auto ask = [&](Client& client) {
        const std::optional<ColourId> wish = app_->settings().colours.at(player);
        if (std::exchange(asked_colours_.at(player++), wish) != wish && wish) client.choose(*wish);
    };
    ask(*client_);
    for (CompanionSession& companion : companions_) ask(companion.client());
}

// They join once the first player is in, so that a new party has its code and the server's key is known.
void OnlineGame::seat_companions(Time now) {
    std::vector<Companion>& wanted = destination_.companions;
    if (!wanted.empty() && client_->protocol() < party_protocol) {
        app_->notify("This server is too old for several players at one screen.");
        wanted.clear();
    }
    if (destination_.spectate) wanted.clear();
    companions_.remove_if([&](const CompanionSession& one) { return std::ranges::count(wanted, one.player()) == 0; });
    for (const Companion& player : wanted) {
        if (std::ranges::count(companions_, player, &CompanionSession::player) > 0) continue;
        // By name, so that a friend's scores are their own whichever keys they take.
        const KeyPair identity = app_->profile().identity().derive("companion " + fold_text(player.name));
        JoinOptions options = join_options(identity, player.name, companions_.size() + 1);
        // Two of one name have one key, so their tokens must differ.
        const auto* keys = std::get_if<KeySet>(&player.controller);
        options.join.token[0] ^= static_cast<std::uint8_t>(keys != nullptr ? keys->front().back()
                                                                           : ~std::get<PadId>(player.controller).value);
        companions_.emplace_back(player, std::move(options), routes_, now);
    }
}

void OnlineGame::update_companions(Time now) {
    names_here_.assign(1, client_->welcome()->name);
    for (CompanionSession& companion : companions_) {
        companion.client().set_hidden(app_->hidden());
        companion.update(now, frame_);
        const Client& client = companion.client();
        if (client.welcome()) names_here_.push_back(client.welcome()->name);
        if (!client.ending()) continue;
        app_->notify(isolate(companion.player().name) + " cannot play. " + client.ending()->text);
        std::erase(destination_.companions, companion.player());
    }
    if (frame_.companions.size() == companions_.size() && std::exchange(destination_.skips_lobby, false)) {
        client_->command({PartyCommand::Action::start});
    }
}

bool OnlineGame::note_controller(const Controller& controller) {
    if (std::ranges::count(controllers_, controller) > 0) return false;
    controllers_.push_back(controller);
    return true;
}

bool OnlineGame::steer_companion(const KeyPress& key) {
    for (CompanionSession& companion : companions_) {
        const std::optional<Direction> direction = companion.player().steering(key);
        if (!direction) continue;
        if (!key.repeat) companion.client().press(*direction);
        return true;
    }
    return false;
}

bool OnlineGame::leads() const {
    return party() != nullptr && std::ranges::any_of(party()->members, [&](const Member& member) {
               return member.id == party()->leader && is_here(member.name);
           });
}

JoinOptions OnlineGame::join_options(const KeyPair& identity, const std::string& name, std::size_t player) const {
    const auto players = static_cast<std::uint8_t>(1 + destination_.companions.size());
    JoinOptions options{.identity = identity,
                        .join = {.token = token_,
                                 .name = name,
                                 .room = clean_text(destination_.room, max_room_characters),
                                 .password = destination_.password,
                                 .spectate = destination_.spectate},
                        .screen = ScreenInfo{token_, players, destination_.new_party}};
    options.screen->colour = app_->settings().colours.at(player);
    options.screen->big_screen = destination_.view == LinkView::big_screen;
    if (!destination_.local) {
        options.persistence = destination_.from_command_line ? Persistence::once_joined : Persistence::always;
        options.known_key = app_->profile().history().key_of(canonical_address(destination_.address));
    }
    return options;
}

void OnlineGame::connect(std::vector<Route> routes, Time now) {
    const Profile& profile = app_->profile();
    routes_ = std::move(routes);
    if (!destination_.local && destination_.password.empty())
        destination_.password = app_->visit().passwords[canonical_address(destination_.address)];
    if (!destination_.local && !destination_.spectate) {
        // By the lowest address, since DNS may list them in another order next time.
        saved_.emplace(profile.seats_folder(), std::ranges::min(routes_, {}, &Route::server).server,
                       destination_.new_party
                           ? std::string{party_prefix}
                           : clean_text(destination_.room, max_room_characters));  // no seat is saved there
        token_ = saved_->token();
        if (destination_.companions.empty()) destination_.companions = companions_from(saved_->earlier_companions());
    }
    JoinOptions options =
        join_options(profile.identity(), destination_.name.empty() ? app_->player_name() : destination_.name, 0);
    if (saved_) options.earlier_session = saved_->earlier_session();
    ClientListener& listener = *this;
    client_ = std::make_unique<Client>(std::move(options), routes_, listener, now);
}

void OnlineGame::on_welcome(const Welcome& /*welcome*/, const PublicKey& server_key) {
    remember_place();  // at once, so that a client that is killed in its first frame still has its seat
    if (client_->world() != nullptr || destination_.local) return;
    const KnownServer server{canonical_address(destination_.address), server_key};
    app_->profile().change_history([&](PlayerHistory& history) { history.note_server(server); });
    app_->visit().passwords[server.address] = destination_.password;
}

void OnlineGame::on_keyframe(const World& world) {
    interpolation_.on_keyframe(world);
    recorder_.on_keyframe(world);
}

void OnlineGame::on_tick(const World& world, const Delta& delta) {
    interpolation_.on_tick(delta);
    recorder_.on_tick(world, delta);
}

void OnlineGame::on_chat(const Chat& chat) {
    constexpr std::size_t most_speakers = 32;
    if (ignored_.contains(chat.from)) return;
    chat_.push_back(chat);
    if (chat.from.empty() || std::ranges::count(speakers_, chat.from) > 0) return;
    speakers_.push_back(chat.from);
    if (speakers_.size() > most_speakers) speakers_.pop_front();
}

void OnlineGame::on_connection_state(ConnectionState state) {
    const auto& log = app_->platform().log;
    if (state == ConnectionState::lost) log("link lost");
    if (state != ConnectionState::connected || !client_->welcome()) return;
    const Welcome& welcome = *client_->welcome();
    log((client_->resumed() ? "resumed in room " : "connected to room ") + quote(welcome.room) + " of " +
        quote(destination_.address) + " as " + quote(welcome.name));
}

}  // namespace snake::view
