// Games on a server inside this program: solo, and hosted for friends.
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

Destination local_destination(App& app, std::optional<Address> bind, const std::string& password) {
    const ClientSettings& settings = app.settings();
    const std::string name = app.player_name().empty() ? "Glitch Snake" : app.player_name() + "'s game";
    const LocalServer server = app.platform().start_server({settings.mode, settings.bots, name, bind, password});
    return {.address = to_string(server.route.server),
            .room = std::string{name_of(settings.mode)},
            .password = password,
            .local = server};
}

}  // namespace

Destination solo_destination(App& app) { return local_destination(app, std::nullopt, ""); }

PartyOptions first_party_options(const App& app) {
    PartyOptions options = mixed_cup();
    if (const Mode mode = app.settings().mode; !traits_of(mode).dated)
        options.mode = mode;  // should the leader unmix it
    return options;
}

Destination private_party_destination(App& app, std::vector<Companion> companions) {
    Destination destination = solo_destination(app);
    destination.companions = std::move(companions);
    destination.new_party = first_party_options(app);
    return destination;
}

Destination hosted_party_destination(App& app, const std::string& password) {
    const Address bind{app.settings().host_ip, static_cast<std::uint16_t>(app.settings().host_port)};
    Destination destination = local_destination(app, bind, password);
    destination.new_party = first_party_options(app);
    app.platform().log("hosting on " + to_string(destination.local->status().addresses.front()));
    return destination;
}

Destination as_big_screen(App& app, Destination destination) {
    const bool opens_party = destination.room.empty();
    if (destination.address.empty()) destination = hosted_party_destination(app, destination.password);
    if (opens_party) destination.new_party = first_party_options(app);
    destination.spectate = true;
    destination.view = LinkView::big_screen;
    destination.name = "Big screen";
    return destination;
}

void try_again(App& app, const Screen& game, OnlineGame& online) {
    const Destination& old = online.destination();  // a closed screen lasts until the frame ends
    app.close(game);
    try_to_open(app, [&] {
        Destination fresh = solo_destination(app);
        fresh.room = old.room.empty() ? fresh.room : old.room;
        fresh.companions = old.companions;
        return game_screen(app, std::move(fresh));
    });
}

}  // namespace snake::view
