#include "client/view/game/online_game.hpp"

#include "shared/platform/background.hpp"
#include "shared/platform/enet/enet_transport.hpp"

namespace snake::view {

std::string canonical_address(const std::string& typed) {
    const HostAndPort target = parse_address(typed);
    return fold_text(target.host) + ":" + std::to_string(target.port);
}

OnlineGame::OnlineGame(App& app, Destination destination)
    : app_{&app},
      destination_{std::move(destination)},
      lookup_{in_background([address = destination_.address] { return resolve(parse_address(address)); })} {}

OnlineGame::~OnlineGame() {
    if (!client_) return;
    // While the link is lost the server cannot hear us leave, and the token is still good for the seat.
    if (saved_ && client_->state() == ConnectionState::connected) saved_->clear();
    client_->leave();
}

void OnlineGame::update(Time now) {
    try {
        if (is_ready(lookup_)) connect(lookup_.get(), now);
    } catch (const std::exception& error) {
        failure_ = Ending{.kind = Ending::Kind::no_answer, .text = error.what()};
    }
    if (!client_) return;
    client_->advance(now);
    const Frame& frame = interpolation_.frame(*client_, now);
    frame_ = frame.world != nullptr ? &frame : nullptr;
}

void OnlineGame::connect(Address server, Time now) {
    const Profile& profile = app_->profile();
    JoinOptions options{.server = server,
                        .identity = profile.identity(),
                        .join = {.token = random_bytes<Token>(),
                                 .name = app_->player_name(),
                                 .room = clean_text(destination_.room, max_room_characters),
                                 .password = destination_.password,
                                 .spectate = destination_.spectate}};
    if (!destination_.local) options.known_key = profile.history().key_of(canonical_address(destination_.address));
    if (!destination_.local && !destination_.spectate) {
        saved_.emplace(profile.seats_folder(), server, options.join.room);
        options.join.token = saved_->token();
        options.earlier_session = saved_->earlier_session();
    }
    ClientListener& listener = *this;
    client_ = std::make_unique<Client>(std::move(options), EnetTransport::open, listener, now);
}

void OnlineGame::on_welcome(const Welcome& welcome, const PublicKey& server_key) {
    if (saved_ && !client_->resumed() && !saved_->save(welcome))
        app_->notify("Your seat could not be saved, so a restart would lose it.");
    const bool first = client_->world() == nullptr;
    if (first && !destination_.local) {
        const KnownServer server{canonical_address(destination_.address), server_key};
        app_->profile().change_history([&](PlayerHistory& history) { history.note_visit(server); });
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
