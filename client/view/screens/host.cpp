// Games on a server inside this program: solo, and hosted for friends.
#include "client/view/screens/invitation.hpp"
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

class HostScreen : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

private:
    Page page() override {
        const auto start = [this] { try_to_open(app(), [this] { return hosted_game(); }); };
        Page shown{.title = "HOST A GAME",
                   .rows = {{.label = "START", .hint = "The game lasts until you leave it.", .activate = start},
                            mode_row(app()),
                            bots_row(app()),
                            {.label = "PASSWORD",
                             .hint = "Leave it empty to let anyone in.",
                             .field = field_of(password_, max_password_bytes, Field::Kind::exact)},
                            internet_row(internet_, [this](bool open) { internet_ = open; }),
                            name_row(app()),
                            back_row()}};
        if (bind().port == 0) {
            shown.text = "Once you start, the game's menu shows the link for your friends.";
        } else {
            shown.text = "Once you start, friends on your network can join at";
            add_invitation(app(), shown, invitation_to(expected_, std::string{name_of(app().settings().mode)}), 5);
        }
        return shown;
    }

    [[nodiscard]] Address bind() const {
        return {app().settings().host_ip, static_cast<std::uint16_t>(app().settings().host_port)};
    }

    ScreenPtr hosted_game() {
        Destination destination = local_destination(app(), bind(), password_);
        app().platform().log("hosting on " + to_string(destination.local->status().addresses.front()));
        if (internet_) destination.local->open_to_internet(true);
        return game_screen(app(), std::move(destination));
    }

    HostStatus expected_ = app().platform().expected_status(bind());
    std::string password_;
    bool internet_ = false;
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

Destination solo_destination(App& app) { return local_destination(app, std::nullopt, ""); }

ScreenPtr host_screen(App& app) { return std::make_unique<HostScreen>(app); }

}  // namespace snake::view
