// Games on a server inside this program: solo, and hosted for friends.
#include <charconv>

#include "client/view/screens/invitation.hpp"
#include "client/view/screens/party_options.hpp"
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
                   .rows = {{.label = "START", .hint = "Opens a lobby, where you choose the game.", .activate = start},
                            bots_row(app()),
                            {.label = "PASSWORD",
                             .hint = "Leave it empty to let anyone in.",
                             .field = field_of(password_, max_password_bytes, Field::Kind::exact)},
                            {.label = "PORT",
                             .hint = "For UDP and TCP. 0 picks a free one.",
                             .field = Field{port_, port_digits, [this](const std::string& text) { set_port(text); }}},
                            internet_row(internet_, [this](bool open) { internet_ = open; }),
                            name_row(app()),
                            back_row()}};
        if (!port()) {
            shown.text = bad_port;
        } else if (port() == 0) {
            shown.text = "Once you start, the lobby shows the link for your friends.";
        } else {
            shown.text = "Once you start, friends on your network can join at";
            add_invitation(app(), shown, invitation_to(expected_, "party"), 5);  // any room leads to the one party
        }
        return shown;
    }

    [[nodiscard]] std::optional<std::uint16_t> port() const {
        std::uint16_t number = 0;
        const char* last = std::to_address(port_.end());
        const auto [end, error] = std::from_chars(port_.data(), last, number);
        return error == std::errc{} && end == last ? std::optional{number} : std::nullopt;
    }

    void set_port(const std::string& text) {
        port_ = text;
        expected_ = app().platform().expected_status(bind());
    }

    [[nodiscard]] Address bind() const { return {app().settings().host_ip, port().value_or(0)}; }

    ScreenPtr hosted_game() {
        if (!port()) throw std::runtime_error{bad_port};
        Destination destination = local_destination(app(), bind(), password_);
        destination.new_party = first_party_options(app());
        app().set(&ClientSettings::host_port, int{bind().port});
        app().platform().log("hosting on " + to_string(destination.local->status().addresses.front()));
        if (internet_) destination.local->open_to_internet(true);
        return game_screen(app(), std::move(destination));
    }

    static constexpr std::size_t port_digits = 5;
    static constexpr const char* bad_port = "The port must be a number from 0 to 65535.";

    std::string port_ = std::to_string(app().settings().host_port);
    HostStatus expected_ = app().platform().expected_status(bind());
    std::string password_;
    bool internet_ = false;
};

}  // namespace

Row mode_row(App& app) {
    const Mode mode = app.settings().mode;
    return {.label = "MODE",
            .value = std::string{name_of(mode)},
            .hint = description_of(mode),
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

Destination as_big_screen(App& app, Destination destination) {
    const bool opens_party = destination.room.empty();
    if (destination.address.empty()) {
        const Address bind{app.settings().host_ip, static_cast<std::uint16_t>(app.settings().host_port)};
        destination = local_destination(app, bind, destination.password);
        app.platform().log("hosting on " + to_string(destination.local->status().addresses.front()));
    }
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

ScreenPtr host_screen(App& app) { return std::make_unique<HostScreen>(app); }

}  // namespace snake::view
