// A newcomer's first minute: the title, the way to a party, and what teaches the game.
#include "client/view/screens/hints.hpp"
#include "server/runtime/embedded_server.hpp"
#include "tests/view/gamer.hpp"

namespace snake::view {

TEST_CASE("the title has six rows, which fit a phone either way up") {
    Venue venue;
    const std::string address = venue.open_server();
    for (const Point size : {Point{360, 640}, Point{640, 360}}) {
        for (const std::string& home : {std::string{}, address}) {
            const Gamer gamer{venue, "Zoë", phone_surface(size), home};
            std::vector<std::string> labels;
            for (const Hotspot& spot : gamer.app.hotspots()) labels.push_back(spot.label);
            CHECK(labels ==
                  std::vector<std::string>{"PLAY", "PLAY WITH FRIENDS", "DAILY", "JOIN", "LEADERBOARD", "MORE"});
            gamer.check_layout();
        }
    }
}

TEST_CASE("on a page, a name is all that stands between the title and a party's lobby") {
    Venue venue;
    Gamer gamer{venue, "", surface_of({1280, 720}), venue.open_server()};
    gamer.choose("PLAY WITH FRIENDS");
    gamer.fill_in("NAME", "Zoë");
    gamer.reach("START");
    CHECK(gamer.invite().ends_with(gamer.app.visit().fragment));
    CHECK(gamer.app.visit().fragment.starts_with("#party="));
}

TEST_CASE("a party that cannot reach its server opens for this screen, and says so") {
    Venue venue;
    const std::string address = venue.open_server();
    venue.stop_server(address);
    Gamer gamer{venue, "Zoë", phone_surface(), address};
    gamer.choose("PLAY WITH FRIENDS");
    gamer.await_text("for this screen only. The server cannot be reached");
    gamer.check_layout();
    gamer.choose("START");
    gamer.await_text("TIME");
}

TEST_CASE("a party that cannot listen opens for this screen, and the settings choose its port") {
    Venue venue{Venue::Clock::real};
    const TempFolder data;
    const EmbeddedServer server{{}, any_free_port, data.path()};
    Gamer host{venue};
    host.choose("MORE");
    host.choose("SETTINGS");
    host.fill_in("PARTY PORT", "x");
    host.await_log("from 0 to 65535");
    host.press({"Up", "Backspace", "Backspace"});
    host.enter(std::to_string(server.address().port));
    host.press({"Escape", "Escape"});
    host.choose("PLAY WITH FRIENDS");
    host.await_text("for this screen only");
    CHECK(host.sees("cannot listen"));
    CHECK(host.sees("START"));
}

TEST_CASE("in the lobby, other keys and pads join by being pressed, and the first player's pad does not") {
    Venue venue;
    Gamer gamer{venue, "Zoë"};
    gamer.press({"PadDown", "PadA"}, 3);
    gamer.reach("START");
    gamer.press({"PadDown", "PadUp"}, 3);
    gamer.press({"W", "W", "S"});
    gamer.press({"PadA"}, 5);
    gamer.await_text("Player 2");
    gamer.await_text("Player 3");
    gamer.press({"PadA"}, 3);
    gamer.await_text("Zoë 0000 Player 2 0000 Player 3 0000");
    CHECK_FALSE(gamer.sees("Player 4"));
}

TEST_CASE("a hint comes once, stays off the board, and is remembered") {
    Venue venue;
    Surface surface = surface_of({1280, 720});
    SUBCASE("in a window") {}
    SUBCASE("on an upright phone") { surface = phone_surface(); }
    SUBCASE("on a phone held sideways") { surface = phone_surface({640, 360}); }
    Gamer gamer{venue, "Zoë", surface};
    gamer.choose("PLAY");
    gamer.await_text(surface.touch ? "Swipe anywhere to steer. Yours is the solid snake." : "with the arrows.");
    const auto line = std::ranges::find_if(gamer.picture.marks, [](const Mark& mark) {
        return mark.text.starts_with("Swipe") || mark.text.starts_with("Steer");
    });
    REQUIRE(line != gamer.picture.marks.end());
    CHECK_FALSE(line->area.overlaps(gamer.picture.board.area));
    gamer.await([&] { return !gamer.sees("solid snake"); });

    gamer.choose("Menu");
    gamer.choose("START AGAIN");
    gamer.await_text("HUNGER");
    CHECK_FALSE(gamer.sees("solid snake"));
    CHECK(read_history(gamer.folder / "journal.toml").hints.contains("steering"));
}

TEST_CASE("hunger, a bug, a portal and each pickup have a hint, given when the thing appears") {
    Venue venue;
    Gamer gamer{venue};
    World world{Setup{}};
    world.round.phase = Phase::playing;
    world.seats[0].snake = Snake{};
    const Frame frame{.world = &world, .own = SeatId{0}};
    const auto taught = [&] {
        {
            Hints hints{gamer.app};
            for (int second = 0; second < 60; ++second) hints.advance(frame, std::chrono::seconds{1});
        }
        return gamer.profile.history().hints;
    };
    world.setup.hunger = {};
    std::set<std::string> expected{"steering"};
    CHECK(taught() == expected);
    world.setup.hunger = Ticks{900};
    world.tick = Tick{600};
    world.bugs.emplace_back();
    world.portals.emplace_back();
    expected.insert({"hunger", "bug", "portal"});
    CHECK(taught() == expected);
    for (const PickupKind kind : all_pickup_kinds) {
        world.pickups = {{.kind = kind}};
        expected.emplace(name_of(kind));
        CHECK(taught() == expected);
    }
}

TEST_CASE("the help covers the modes, and calls a bug's effect by a word of its own") {
    Venue venue;
    Gamer gamer{venue, "Zoë", phone_surface()};
    gamer.choose("MORE");
    gamer.choose("HOW TO PLAY");
    std::string read;
    for (; gamer.sees("MORE"); gamer.choose("MORE")) read += gamer.picture.transcript;
    read += gamer.picture.transcript;
    for (const char* word : {"Arena:", "Survival:", "Tron:", "Daily:", "Paint:", "Hill:", "surge"})
        CHECK_MESSAGE(read.find(word) != std::string::npos, word);
    CHECK(read.find("TRON") == std::string::npos);
}

TEST_CASE("a crash in solo arena offers nothing that would wipe the round") {
    Venue venue;
    Gamer gamer{venue};
    gamer.choose("PLAY");
    gamer.await_text("OUCH!");
    CHECK_FALSE(gamer.sees("Try again"));
    gamer.press({"Enter"});
    gamer.await_text("HUNGER");
    CHECK(gamer.log.find("left the game") == std::string::npos);
}

TEST_CASE("the list of rooms never shows daily as full") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer player{venue};
    player.app.open(room_screen(player.app, {RemoteServer{address}, "daily"}));
    player.await_text("HUNGER");
    Gamer visitor{venue};
    visitor.join(address);
    visitor.await_text("1 playing");
    CHECK_FALSE(visitor.sees("1/1 playing"));
}

TEST_CASE("the ping shows only while it is bad") {
    Venue venue;
    Gamer gamer{venue};
    gamer.app.open(room_screen(gamer.app, {RemoteServer{venue.open_server()}}));
    const auto shows_ping = [&] { return gamer.picture.transcript.find(" ms\n") != std::string::npos; };
    gamer.await_text("OUCH!");
    CHECK_FALSE(shows_ping());
    gamer.link.conditions.delay = std::chrono::milliseconds{120};
    gamer.await(shows_ping);
}

}  // namespace snake::view
