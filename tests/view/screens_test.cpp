// The whole App without a window, worked as a player would and read from its pictures, against real servers.
#include "client/view/scene/playback.hpp"
#include "server/runtime/embedded_server.hpp"
#include "shared/platform/enet/udp_listener.hpp"
#include "shared/platform/files.hpp"
#include "tests/records/recorded.hpp"
#include "tests/view/gamer.hpp"

namespace snake::view {
namespace {

// Nothing else is drawn on a square of white.
bool shows_qr_code(const Picture& picture) {
    return std::ranges::any_of(picture.marks, [](const Mark& mark) {
        return mark.colour == lcd_palette.light && mark.area.width == mark.area.height && mark.area.width > 100;
    });
}

}  // namespace

TEST_CASE("solo play is one key away, and pauses on P and on losing focus") {
    Venue venue;
    Gamer gamer{venue};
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

    gamer.choose("Menu");
    gamer.choose("LEAVE");
    gamer.await_log("left the game");
    CHECK(gamer.sees("Press Enter to play"));
}

TEST_CASE("a player finds a server, gives its password, chats and changes room") {
    Venue venue{Venue::Clock::real};
    const TempFolder data;
    const EmbeddedServer server{{.name = "The pit", .password = "sesame"}, any_free_port, data.path()};
    Gamer gamer{venue};
    gamer.app.set(&ClientSettings::search_address, to_string(server.address()));
    gamer.choose("JOIN");
    gamer.await_text("password, 0/256 players, 6 rooms");
    gamer.choose("The pit");
    gamer.await_text("survival");
    gamer.choose("survival");
    gamer.await_text("needs a password");
    gamer.enter("sesame");
    gamer.await_text("Room survival");

    gamer.app.handle(KeyPress{"T"});
    gamer.app.handle(Typed{"t"});
    gamer.app.handle(KeyPress{"M"});
    gamer.enter("mine");
    gamer.await_text("player: mine");
    CHECK_FALSE(gamer.app.settings().muted);

    gamer.press({"Escape"});
    gamer.choose("CHANGE ROOM");
    gamer.fill_in("OTHER ROOM", "our den");
    gamer.await_text("Room our den");

    gamer.press({"Escape"});
    gamer.choose("LEADERBOARD");
    gamer.await_text("Nobody yet");
    gamer.press({"Escape"});
    gamer.choose("LEAVE");
    gamer.await_text("0/256 players");  // now among the recent ones
}

TEST_CASE("a changed server key is accepted only when the player says so") {
    Venue venue;
    const std::string address = venue.open_server();
    const PublicKey old_key{1, 2, 3};
    Gamer gamer{venue};
    gamer.profile.change_history([&](PlayerHistory& history) { history.note_server({address, old_key}); });

    gamer.app.open(room_screen(gamer.app, {RemoteServer{address}}));
    gamer.await_text("posing as it");
    gamer.press({"Enter"});
    CHECK(gamer.sees("Press Enter to play"));
    CHECK(gamer.profile.history().key_of(address) == old_key);

    gamer.app.open(room_screen(gamer.app, {RemoteServer{address}}));
    gamer.await_text("posing as it");
    gamer.press({"Down", "Enter"});
    gamer.await_text("Room arena");
    CHECK(gamer.profile.history().key_of(address) != old_key);
}

TEST_CASE("the link that a host copies lets in a friend who pastes it, and who is asked for a name once") {
    Venue venue;
    Gamer host{venue};
    const std::string link = host.host();
    CHECK(link.starts_with("http://127.0.0.1:"));
    CHECK(host.sees(link));
    CHECK(shows_qr_code(host.picture));

    Gamer guest{venue, ""};
    guest.choose("JOIN");
    guest.fill_in("NAME", "Zoë");
    guest.fill_in("ADDRESS", " " + link + "\r\n");
    guest.await_log("as \"Zoë\"");
    guest.app.quit();
    guest.app.open(title_screen(guest.app));
    guest.choose("JOIN");
    CHECK(guest.sees("ADDRESS"));
    CHECK(read_settings(guest.folder / "client.toml").name == "Zoë");
}

TEST_CASE("addresses are taken as people paste them") {
    Venue venue{Venue::Clock::real};
    const TempFolder data;
    const EmbeddedServer server{{}, any_free_port, data.path(), Hosting::for_friends};
    const std::string address = to_string(server.address());
    for (const std::string& pasted :
         {"udp://" + address, address + "/", "ws://" + address, "http://" + address + "/"}) {
        Gamer gamer{venue};
        gamer.choose("JOIN");
        gamer.fill_in("ADDRESS", pasted);
        gamer.choose("tron");
        gamer.await_text("Room tron");
    }
    Gamer gamer{venue};
    gamer.choose("JOIN");
    gamer.fill_in("ADDRESS", "http://" + address + "/#room=our%20den&name=Kaa");
    gamer.await_log(R"(room "our den" of ")" + address + R"(" as "Kaa")");
}

TEST_CASE("without a page a host is shown the address, and no QR code") {
    Venue venue;
    Gamer host{venue};
    host.has_page = false;
    CHECK(host.host().starts_with("127.0.0.1:"));
    CHECK(host.sees("No page is built"));
    CHECK_FALSE(shows_qr_code(host.picture));
}

TEST_CASE("the window says why its own server has died") {
    Venue venue;
    Gamer gamer{venue};
    gamer.press({"Enter"});
    gamer.await_text("HUNGER");
    gamer.server_failure = "out of memory";
    gamer.await_text("The game's server has stopped after an error: out of memory");
    gamer.press({"Enter"});
    CHECK(gamer.sees("PLAY WITH FRIENDS"));
}

TEST_CASE("a long password with odd spaces is the same for host and guest") {
    Venue venue;
    const std::string password = " correct  horse battery staple, cafe\u0301 and more";
    Gamer host{venue};
    host.choose("MORE");
    host.choose("SETTINGS");
    host.fill_in("PARTY PASSWORD", password + "\n");
    host.fill_in("PARTY PASSWORD", std::string(max_password_bytes, 'x'));
    host.await_log("At most 256 bytes");
    host.press({"Escape", "Escape"});
    host.host();

    Gamer guest{venue};
    guest.choose("JOIN");
    guest.fill_in("ADDRESS", host.clipboard);
    guest.await_text("needs a password");
    guest.enter(password);
    guest.await_log("connected to room");
}

TEST_CASE("a name typed in the settings replaces the command line's") {
    const TempFolder folder;
    Profile profile{{folder.path(), folder.path()}};
    App app{profile, {}};
    app.visit().name = "flag";
    app.open(settings_screen(app));
    app.handle(Typed{"ship"});
    CHECK(app.player_name() == "flagship");
    CHECK(read_settings(folder / "client.toml").name == "flagship");
}

TEST_CASE("a number from the file steps to the options on either side, and stops at the ends") {
    Venue venue;
    Gamer gamer{venue};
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
    Venue venue{Venue::Clock::real};
    Gamer gamer{venue};
    gamer.choose("JOIN");
    gamer.enter("https://example.org/");
    CHECK(gamer.sees("browser"));

    const auto silent = std::make_unique<UdpListener>(any_free_port);
    gamer.app.open(room_screen(gamer.app, {RemoteServer{to_string(silent->address())}}));
    gamer.await_text("CONNECTING");
    gamer.press({"PadB"});
    CHECK(gamer.sees("HOST:PORT"));
}

TEST_CASE("a gamepad alone types a name and rebinds a control") {
    Venue venue;
    Gamer gamer{venue};
    gamer.press({"PadUp", "PadA", "PadDown", "PadDown", "PadDown", "PadDown", "PadDown", "PadA", "PadA", "PadX",
                 "PadDown", "PadRight", "PadA", "PadB"});
    CHECK(read_settings(gamer.folder / "client.toml").name == "playeb");

    gamer.press({"PadDown", "PadA", "PadA", "PadY", "PadA", "W", "PadA", "M"});
    const ClientSettings saved = read_settings(gamer.folder / "client.toml");
    CHECK(saved.bindings.keys(Control::up) == std::vector<std::string>{"Up", "PadUp", "PadY", "KeyM"});
    CHECK(saved.bindings.keys(Control::mute).empty());
    CHECK_FALSE(saved.muted);
}

TEST_CASE("a replay plays at any speed, steps both ways, seeks and stops at its end") {
    Venue venue;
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

    Gamer gamer{venue};
    std::filesystem::create_directories(replay_folder(gamer.profile.games_folder()));
    write_file_atomically(replay_folder(gamer.profile.games_folder()) / "one.snakereplay",
                          std::string{file.begin(), file.end()});
    gamer.choose("MORE");
    gamer.choose("REPLAYS");
    gamer.press({"Enter", "Up"});
    CHECK(gamer.sees("2x"));
    gamer.press({"End"});
    CHECK(gamer.sees("Score Kills"));
    CHECK_FALSE(gamer.sees("Next round"));
    gamer.press({",", "Tab"});
    CHECK(gamer.sees("tick " + std::to_string(replay.world_at(replay.length() - Ticks{1}).tick.value)));
}

}  // namespace snake::view
