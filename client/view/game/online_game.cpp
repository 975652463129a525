#include "client/view/game/online_game.hpp"

namespace snake::view {

std::string canonical_address(const std::string& typed) {
    const ServerAddress target = parse_address(typed);
    const std::string host = fold_text(target.host);
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(target.port);
}

OnlineGame::OnlineGame(App& app, Destination destination)
    : app_{&app}, destination_{std::move(destination)} {
    if (!destination_.local) lookup_ = app.platform().find_routes(destination_.address);
}

OnlineGame::~OnlineGame() {
    if (remembered_) app_->platform().browser->remember_room("", "", false);
    if (!client_) return;
    // While the link is lost the server cannot hear us leave, and the token is still good for the seat.
    if (saved_ && client_->state() == ConnectionState::connected) saved_->clear();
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
    client_->advance(now);
    const Frame& frame = interpolation_.frame(*client_, now);
    frame_ = frame.world != nullptr ? &frame : nullptr;
}

void OnlineGame::connect(const std::vector<Route>& routes, Time now) {
    const Profile& profile = app_->profile();
    JoinOptions options{.identity = profile.identity(),
                        .join = {.token = random_bytes<Token>(),
                                 .name = destination_.name.empty() ? app_->player_name() : destination_.name,
                                 .room = clean_text(destination_.room, max_room_characters),
                                 .password = destination_.password,
                                 .spectate = destination_.spectate}};
    if (!destination_.local) options.known_key = profile.history().key_of(canonical_address(destination_.address));
    if (!destination_.local && !destination_.spectate) {
        // By the lowest address, since DNS may list them in another order next time.
        saved_.emplace(profile.seats_folder(), std::ranges::min(routes, {}, &Route::server).server, options.join.room);
        options.join.token = saved_->token();
        options.earlier_session = saved_->earlier_session();
    }
    ClientListener& listener = *this;
    client_ = std::make_unique<Client>(std::move(options), routes, listener, now);
}

void OnlineGame::on_welcome(const Welcome& welcome, const PublicKey& server_key) {
    if (saved_ && !client_->resumed() && !saved_->save(welcome))
        app_->notify("Your seat could not be saved, so a restart would lose it.");
    const bool first = client_->world() == nullptr;
    if (first && !destination_.local) {
        const KnownServer server{canonical_address(destination_.address), server_key};
        app_->profile().change_history([&](PlayerHistory& history) { history.note_server(server); });
        if (const std::optional<Browser>& browser = app_->platform().browser) {
            browser->remember_room(welcome.room, destination_.password, destination_.spectate);
            remembered_ = true;
        }
    }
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
