// The whole App without a window, worked as a player would and read from its pictures, against real servers.
#include "client/view/screens/screens.hpp"

#include <thread>

#include "client/desktop/desktop_platform.hpp"
#include "client/view/game/playback.hpp"
#include "server/runtime/embedded_server.hpp"
#include "shared/platform/enet/udp_listener.hpp"
#include "shared/platform/files.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/view/fixtures.hpp"

namespace snake::view {
namespace {

constexpr Address any_free_port{loopback_ip, 0};

class Gamer {
public:
    explicit Gamer(const std::string& name_flag = "") : app{profile, platform(name_flag)} {
        profile.change_settings([](ClientSettings& settings) {
            settings.search_address = "127.0.0.1";
            settings.host_ip = loopback_ip;
            settings.host_port = 0;
        });
        app.open(title_screen(app));
        frame();
    }

    void press(std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            app.handle(KeyPress{key});
            frame();
        }
    }
    void enter(const std::string& text) {
        app.handle(Typed{text});
        press({"Enter"});
    }
    void click_on(std::string words) {
        std::erase(words, ' ');
        const Point at = glyph_places_.at(shown_.find(words));
        app.handle(Click{at});
        frame();
    }

    // Only Unifont can be read back, and without its spaces.
    [[nodiscard]] bool sees(std::string words) const {
        std::erase(words, ' ');
        return shown_.find(words) != std::string::npos;
    }
    void await(const std::function<bool()>& condition) {
        const Time deadline = std::chrono::steady_clock::now() + test_patience;
        for (frame(); !condition(); frame()) {
            if (std::chrono::steady_clock::now() > deadline) FAIL("still showing " << shown_ << " after " << log);
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
    }
    void await_text(const std::string& words) {
        await([&] { return sees(words); });
    }
    void await_log(const std::string& words) {
        await([&] { return log.find(words) != std::string::npos; });
        log.clear();
    }

    TempFolder folder;
    Profile profile{{folder.path(), folder.path()}};
    std::string log;
    std::optional<std::string> server_failure;
    Picture picture;
    App app;

private:
    Platform platform(const std::string& name_flag) {
        Platform desktop = desktop_platform(profile.games_folder());
        desktop.start_server = [this, start = desktop.start_server](const LocalGame& game) {
            LocalServer server = start(game);
            server.failure = [this, real = server.failure] { return server_failure ? server_failure : real(); };
            return server;
        };
        desktop.log = [this](const std::string& line) { log += line + "\n"; };
        desktop.name = name_flag;
        return desktop;
    }

    void frame() {
        Canvas canvas{picture, {1280, 720}, narrow_glyph};
        app.frame(std::chrono::steady_clock::now(), canvas);
        shown_.clear();
        glyph_places_.clear();
        for (const Mark& mark : picture.marks) {
            if (mark.glyph == 0) continue;
            shown_ += mark.glyph < 128 ? static_cast<char>(mark.glyph) : '?';
            glyph_places_.push_back(mark.area.centre());
        }
    }

    std::string shown_;
    std::vector<Point> glyph_places_;
};

std::string hosted_address(const Gamer& host) {
    const std::size_t first = host.log.find("127.0.0.1:");
    return host.log.substr(first, host.log.find('\n', first) - first);
}

void open_join_screen(Gamer& gamer) { gamer.press({"Down", "Down", "Down", "Down", "Enter"}); }

}  // namespace

TEST_CASE("solo play is one key away, and pauses on P and on losing focus") {
    Gamer gamer;
    gamer.press({"Enter"});
    gamer.await_text("HUNGER");
    gamer.press({"P"});
    gamer.await_text("Press P to go on");
    Picture last;
    int same = 0;
    gamer.await([&] {
        same = std::exchange(last, gamer.picture) == gamer.picture ? same + 1 : 0;
        return same > 20;  // a still picture is what lets the main loop rest
    });
    gamer.press({"P"});
    gamer.await([&] { return !gamer.sees("Press P"); });

    gamer.app.handle(FocusChange{false});
    gamer.await_text("Come back to this window");
    gamer.app.handle(FocusChange{true});
    gamer.await([&] { return !gamer.sees("Come back"); });

    gamer.click_on("Menu");
    gamer.press({"Up", "Enter"});
    gamer.await_log("left the game");
    CHECK(gamer.sees("Press Enter to play"));
}

TEST_CASE("a player finds a server, gives its password, chats and changes room") {
    const TempFolder data;
    const EmbeddedServer server{{.name = "The pit", .password = "sesame"}, any_free_port, data.path()};
    Gamer gamer;
    gamer.app.set(&ClientSettings::search_address, to_string(server.address()));
    open_join_screen(gamer);
    gamer.press({"Down", "Enter"});
    gamer.await_text("password, 0/256 players, 4 rooms");
    gamer.click_on("The pit");
    gamer.await_text("survival");
    gamer.click_on("survival");
    gamer.await_text("needs a password");
    gamer.enter("sesame");
    gamer.await_text("Room survival");

    gamer.app.handle(KeyPress{"T"});
    gamer.app.handle(Typed{"t"});
    gamer.app.handle(KeyPress{"M"});
    gamer.enter("mine");
    gamer.await_text("player: mine");
    CHECK_FALSE(gamer.app.settings().muted);

    gamer.press({"Escape", "Down", "Down", "Enter"});
    gamer.await_text("daily");
    gamer.press({"Up", "Up", "Up"});
    gamer.enter("our den");
    gamer.await_text("Room our den");

    gamer.press({"Escape", "Down", "Down", "Down", "Enter"});
    gamer.await_text("Nobody yet");
    gamer.press({"Escape", "Up", "Up", "Up", "Up", "Enter"});
    gamer.await_text("0/256 players");  // now among the recent ones
}

TEST_CASE("a changed server key is accepted only when the player says so") {
    const TempFolder data;
    const EmbeddedServer server{{}, any_free_port, data.path()};
    const std::string address = to_string(server.address());
    const PublicKey old_key{1, 2, 3};
    Gamer gamer;
    gamer.profile.change_history([&](PlayerHistory& history) { history.note_server({address, old_key}); });

    gamer.app.open(game_screen(gamer.app, {.address = address}));
    gamer.await_text("posing as it");
    gamer.press({"Enter"});
    CHECK(gamer.sees("Press Enter to play"));
    CHECK(gamer.profile.history().key_of(address) == old_key);

    gamer.app.open(game_screen(gamer.app, {.address = address}));
    gamer.await_text("posing as it");
    gamer.press({"Down", "Enter"});
    gamer.await_text("Room arena");
    CHECK(gamer.profile.history().key_of(address) != old_key);
}

TEST_CASE("hosting shows the address at which a friend gets in") {
    Gamer host;
    host.press({"Down", "Down", "Down", "Enter", "Enter"});
    const std::string address = hosted_address(host);
    host.await_text("Friends can join at " + address);

    Gamer guest;
    open_join_screen(guest);
    guest.enter(" " + address + "\r\n");
    guest.await_text("1 playing");
    guest.press({"Enter"});
    guest.await_text("Room arena");
}

TEST_CASE("a long password with odd spaces is the same for host and guest") {
    const std::string password = " correct  horse battery staple, cafe\u0301 and more";
    Gamer host;
    host.press({"Down", "Down", "Down", "Enter", "Down", "Down", "Down"});
    host.app.handle(Typed{password + "\n"});
    host.app.handle(Typed{std::string(max_password_bytes, 'x')});
    host.await_log("At most 256 bytes");
    host.press({"Up", "Up", "Up", "Enter"});
    const std::string address = hosted_address(host);

    Gamer scripted;
    scripted.app.open(game_screen(scripted.app, {.address = address, .password = password}));
    scripted.await_text("Room arena");

    Gamer guest;
    guest.app.open(game_screen(guest.app, {.address = address}));
    guest.await_text("needs a password");
    guest.enter(password);
    guest.await_text("Room arena");
}

TEST_CASE("a name typed on the way to a server replaces the command line's") {
    Gamer gamer{"flag"};
    open_join_screen(gamer);
    gamer.click_on("flag");
    gamer.app.handle(Typed{"ship"});
    CHECK(gamer.app.player_name() == "flagship");
    CHECK(read_settings(gamer.folder / "client.toml").name == "flagship");
}

TEST_CASE("a number from the file steps to the options on either side, and stops at the ends") {
    Gamer gamer;
    gamer.app.open(settings_screen(gamer.app));
    gamer.press({"Down", "Down"});
    const auto stepped = [&](int volume, const char* key) {
        gamer.app.set(&ClientSettings::volume, volume);
        gamer.press({key});
        return gamer.app.settings().volume;
    };
    CHECK(stepped(75, "Right") == 80);
    CHECK(stepped(75, "Left") == 70);
    CHECK(stepped(70, "Left") == 60);
    CHECK(stepped(100, "Right") == 100);
    CHECK(stepped(0, "Left") == 0);
}

TEST_CASE("connecting can be cancelled, and a bad address is explained") {
    Gamer gamer;
    open_join_screen(gamer);
    gamer.enter("[::1]:7333");
    CHECK(gamer.sees("IPv4 only"));

    const auto silent = std::make_unique<UdpListener>(any_free_port);
    gamer.app.open(game_screen(gamer.app, {.address = to_string(silent->address())}));
    gamer.await_text("to cancel");
    gamer.press({"Pad1"});
    CHECK(gamer.sees("HOST:PORT"));
}

TEST_CASE("a gamepad alone types a name and rebinds a control") {
    Gamer gamer;
    gamer.press({"PadUp", "PadUp", "PadUp", "Pad0", "Pad0", "Pad2", "PadDown", "PadRight", "Pad0", "Pad1"});
    CHECK(read_settings(gamer.folder / "client.toml").name == "playeb");

    gamer.press({"PadDown", "Pad0", "Pad0", "Pad3", "Pad0", "W", "Pad0", "M"});
    const ClientSettings saved = read_settings(gamer.folder / "client.toml");
    CHECK(saved.bindings.keys(Control::up) == std::vector<std::string>{"Up", "PadUp", "Pad3", "M"});
    CHECK(saved.bindings.keys(Control::mute).empty());
    CHECK_FALSE(saved.muted);
}

TEST_CASE("a replay plays at any speed, steps both ways, seeks and stops at its end") {
    const Bytes file = recorded_round({.seats = 4, .round_length = std::chrono::seconds{5}}, 1);
    Playback playback{Replay{file}};
    const Replay& replay = playback.replay();
    const auto stands_at = [&](Duration elapsed, Ticks position) {
        return *playback.advance(elapsed).world == replay.world_at(position);
    };
    CHECK(stands_at(3 * one_tick, Ticks{3}));
    playback.change_speed(2);
    CHECK(stands_at(3 * one_tick, Ticks{15}));
    playback.step(1);
    CHECK(stands_at(3 * one_tick, Ticks{16}));
    playback.step(-1);
    CHECK(stands_at(3 * one_tick, Ticks{15}));
    playback.seek(replay.length() - Ticks{2});
    playback.toggle_pause();
    CHECK(stands_at(3 * one_tick, replay.length()));
    CHECK(playback.paused());

    Gamer gamer;
    std::filesystem::create_directories(replay_folder(gamer.profile.games_folder()));
    write_file_atomically(replay_folder(gamer.profile.games_folder()) / "one.snakereplay",
                          std::string{file.begin(), file.end()});
    gamer.press({"Up", "Up", "Up", "Up", "Enter", "Enter", "Up"});
    CHECK(gamer.sees("2x"));
    gamer.press({"End", ",", "Tab"});
    CHECK(gamer.sees("tick " + std::to_string(replay.world_at(replay.length() - Ticks{1}).tick.value)));
}

}  // namespace snake::view
