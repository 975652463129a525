// Games on a server inside this program: solo, and hosted for friends.
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

Destination local_destination(App& app, Address bind, const std::string& password) {
    const ClientSettings& settings = app.settings();
    const LocalServer server =
        app.platform().start_server({bind, settings.mode, settings.bots, app.player_name() + "'s game", password});
    return {.address = to_string(Address{bind.ip == any_ip ? loopback_ip : bind.ip, server.address.port}),
            .room = std::string{name_of(settings.mode)},
            .password = password,
            .local = server};
}

std::string invitation_to(const App& app, Address server) {
    std::vector<Ip> addresses = server.ip == any_ip ? app.platform().own_addresses() : std::vector{server.ip};
    if (addresses.empty()) addresses.push_back(loopback_ip);
    std::string text;
    for (const Ip ip : addresses) text += (text.empty() ? "" : " or ") + to_string(Address{ip, server.port});
    return text;
}

class HostScreen : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

private:
    Page page() override {
        const auto start = [this] { try_to_open(app(), [this] { return hosted_game(); }); };

        return {
            .title = "HOST A GAME",
            .text = "Friends on your network can search the LAN, or join " + where_ +
                    ".\nFor friends elsewhere, forward that UDP port on your router and give them your public address.",
            .rows = {{.label = "START", .hint = "The game lasts until you leave it.", .activate = start},
                     mode_row(app()),
                     bots_row(app()),
                     {.label = "PASSWORD",
                      .hint = "Leave it empty to let anyone in.",
                      .field = field_of(password_, max_password_bytes, Field::Kind::exact)},
                     name_row(app()),
                     back_row()}};
    }

    [[nodiscard]] Address bind() const {
        return {app().settings().host_ip, static_cast<std::uint16_t>(app().settings().host_port)};
    }

    ScreenPtr hosted_game() {
        Destination destination = local_destination(app(), bind(), password_);
        destination.invitation = invitation_to(app(), {bind().ip, destination.local->address.port});
        app().platform().log("hosting on " + destination.invitation);
        return game_screen(app(), std::move(destination));
    }

    std::string where_ = bind().port == 0 ? "the address shown once you start" : invitation_to(app(), bind());
    std::string password_;
};

}  // namespace

Row mode_row(App& app) {
    constexpr std::array hints{"Drop in, respawn, and score the most.", "One life. The last snake left wins.",
                               "Tails never move. Box the others in.", "Alone, on the same board as everyone today."};
    const Mode mode = app.settings().mode;
    return {.label = "MODE",
            .value = std::string{name_of(mode)},
            .hint = hints[static_cast<std::size_t>(mode)],
            .adjust = [&app, mode](int step) { app.set(&ClientSettings::mode, cycled(all_modes, mode, step)); }};
}

Row bots_row(App& app) {
    const Strength bots = app.settings().bots;
    return {.label = "BOTS",
            .value = std::string{name_of(bots)},
            .hint = "How well the bots play.",
            .adjust = [&app, bots](int step) { app.set(&ClientSettings::bots, cycled(all_strengths, bots, step)); }};
}

Destination solo_destination(App& app) { return local_destination(app, {loopback_ip, 0}, ""); }

ScreenPtr host_screen(App& app) { return std::make_unique<HostScreen>(app); }

}  // namespace snake::view
