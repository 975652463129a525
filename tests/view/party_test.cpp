// A game night through the screens: parties, matches, teams and several players at one screen.
#include "tests/view/gamer.hpp"

namespace snake::view {

TEST_CASE("a hosted party: choices, a match, the podium, a rematch, and the standings at the end") {
    Venue venue;
    Gamer host{venue, "Zoë"};
    const std::string link = host.host();
    CHECK(link.find("/#party=") != std::string::npos);
    Gamer guest{venue, "Kaa", phone_surface()};
    guest.app.open(room_screen(guest.app, {RemoteServer{link}, parse_address(link).room}));
    guest.await_text("leader");
    CHECK_FALSE(guest.sees("START"));
    guest.check_layout();

    guest.await_text("a cup of 7 rounds");
    for (const char* row : {"GAME<", "OPTIONS", "MODE>", "BOARD<", "SPEED>", "WINS<"}) host.choose(row);
    guest.await_text("survival on gates, fast speed");
    guest.await_text("first to 2");
    host.choose("WINS<");
    host.choose("BACK");
    guest.choose("READY");
    host.await_text("1/1 ready");
    CHECK_FALSE(host.sees("press when ready"));
    host.choose("START");
    guest.await_text("First to 1");
    guest.check_layout();

    guest.await_text("wins the match");  // nobody steers, so a bot does
    CHECK(guest.sees("Score Kills Wins"));
    guest.await([&] { return guest.sees("most") || guest.sees("longest") || guest.sees("fewest"); });  // an award
    CHECK(guest.sees("1 win"));
    guest.check_layout();
    host.await_text("REMATCH");
    host.press({"Enter"});
    guest.await_text("First to 1");

    host.await_text("HUNGER");
    host.press({"P"});
    guest.await_text("The leader has paused");
    host.app.handle(CloseRequest{});
    host.await_text("END THE GAME?");
    host.press({"Enter", "Escape"});
    host.choose("END THE GAME");
    host.choose("END IT");
    host.await_text("PLAY WITH FRIENDS");
    guest.await_text("GAME OVER");
    CHECK(guest.sees("Matches Rounds Kills"));
    CHECK(guest.sees("Zoë"));
    guest.check_layout();
}

TEST_CASE("a party on a server: its code, teams, muting, handing over and removing") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer leader{venue, "Zoë", phone_surface({640, 360})};
    leader.app.open(rooms_screen(leader.app, {RemoteServer{address}}));
    leader.choose("START A PARTY");
    const std::string code = leader.invite().substr(std::string{"http://" + address + "/#party="}.size());
    REQUIRE(code.size() == party_code_length);

    Gamer guest{venue, "Kaa"};
    guest.join(address);
    guest.fill_in("PARTY CODE", "AAAAAA");
    guest.await_text("No party has the code");
    guest.choose("BACK");
    guest.press({"Enter"});
    guest.fill_in("PARTY CODE", fold_text(code));
    guest.await_text("PARTY " + code);

    for (const char* row : {"OPTIONS", "TEAMS>", "BACK"}) leader.choose(row);
    guest.await_text("Blue");
    guest.choose("MY TEAM>");
    guest.await_text("Red");
    leader.await([&] { return !leader.sees("Copied"); });
    leader.check_layout();

    guest.choose("PEOPLE");
    guest.choose("Zoë");
    CHECK_FALSE(guest.sees("REMOVE"));
    guest.choose("MUTE FOR ME");
    guest.press({"Escape", "Escape"});
    leader.fill_in("SAY", "hiss");
    leader.await_text("Zoë: hiss");
    guest.fill_in("SAY", "hello");
    guest.await_text("Kaa: hello");
    CHECK_FALSE(guest.sees("Zoë: hiss"));

    leader.choose("PEOPLE");
    leader.choose("Kaa");
    leader.choose("MAKE LEADER");
    guest.await_text("START");
    guest.choose("PEOPLE");
    guest.choose("Zoë");
    guest.choose("REMOVE");
    guest.choose("REMOVE NOW");
    leader.await_text("The leader has removed you");
}

TEST_CASE(
    "a leader locks the party and renews its code, the invitation follows, and a stand-in can only run the game") {
    Venue venue;
    const std::string address = venue.open_server({.public_url = "https://example.org/snake/"});
    Gamer leader{venue, "Zoë"};
    leader.app.open(rooms_screen(leader.app, {RemoteServer{address}}));
    leader.choose("START A PARTY");
    const std::string leaked = leader.invite();
    CHECK(leaked.starts_with("https://example.org/snake/#party="));
    const auto follow = [&](Gamer& gamer, const std::string& link) {
        gamer.app.open(room_screen(gamer.app, {RemoteServer{address}, link.substr(link.find('#') + 1)}));
    };
    Gamer guest{venue, "Kaa"};
    follow(guest, leaked);
    leader.await_text("Kaa");
    for (const char* row : {"PEOPLE", "NEW CODE", "LOCK>", "BACK"}) leader.choose(row);
    guest.await_text("The party is locked");
    const std::string renewed = guest.invite();
    CHECK(renewed != leaked);

    Gamer stranger{venue, "Nag"};
    follow(stranger, leaked);
    stranger.await_text("This party has a new code");
    follow(stranger, renewed);
    stranger.await_text("This party is locked");

    leader.link.cut(Way::both, venue.now(), std::chrono::seconds{25});
    guest.await_text("stand-in");
    CHECK(guest.sees("START"));
    guest.choose("PEOPLE");
    CHECK_FALSE(guest.sees("NEW CODE"));
    guest.choose("BACK");
    guest.await_text("Zoë is back");
}

TEST_CASE("one key on the title gets two playing, on a board that is whole even at a large scale") {
    Venue venue;
    Gamer gamer{venue, "Zoë"};
    gamer.app.set(&ClientSettings::scale, largest_scale);
    gamer.press({"2"});
    gamer.await_text("Player 2 steers with WASD");
    gamer.await_text("TIME");
    CHECK(gamer.sees("Zoë 0000 Player 2 0000"));
    const Dots& dots = gamer.picture.board.dots;
    const auto width = static_cast<std::size_t>(dots.size().x);
    const auto row = dots.colours().subspan(20 * width, width);
    CHECK(std::ranges::count(row.first(12), lcd_palette.wall) == 3);
    CHECK(std::ranges::count(row.last(12), lcd_palette.wall) == 3);
    gamer.press({"P"});
    gamer.await_text("PAUSED");
    gamer.press({"Escape"});
    gamer.choose("TO THE LOBBY");
    gamer.await_text("a cup of 7 rounds");
}

TEST_CASE("keys and pads at one screen each steer their own snake on a server") {
    Venue venue;
    const std::string address = venue.open_server({.room = {.setup = {.width = 300, .height = 300}, .bots = 0}});
    Gamer gamer{venue, "Zoë"};
    gamer.join(address);
    gamer.choose("arena");
    gamer.choose("Menu");
    gamer.choose("PLAYERS HERE");
    gamer.press({"K"});
    gamer.press({"PadA"}, 7);
    gamer.press({"W"});
    gamer.press({"Num8"});
    gamer.await_log("At most four");
    gamer.choose("REMOVE 4");
    gamer.fill_in("PLAYER 2", " Kaa");
    gamer.press({"Escape", "Escape"});  // which keeps the changes
    CHECK(gamer.app.settings().companion_names[0] == "Player 2 Kaa");

    Gamer onlooker{venue};
    Stay watched{onlooker.app, {RemoteServer{address}, "", ScreenRole::spectator}};
    const auto headings = [&] {
        watched.update(venue.now());
        std::map<std::string, Direction> all;
        for (const Seat& seat : watched.entered() ? watched.frame().world->seats : std::vector<Seat>{}) {
            if (seat.snake && seat.snake->state == SnakeState::moving) all[seat.name] = seat.snake->heading;
        }
        return all;
    };
    gamer.await([&] { return headings().size() == 3; });
    const std::map<std::string, std::array<std::string, 4>> controls{
        {"Zoë", {"W", "D", "S", "A"}},
        {"Player 2 Kaa", {"I", "L", "K", "J"}},
        {"Player 3", {"PadUp", "PadRight", "PadDown", "PadLeft"}}};
    auto expected = headings();
    for (const auto& [name, keys] : controls) {
        const std::size_t clockwise = (static_cast<std::size_t>(expected.at(name)) + 1) % keys.size();
        expected[name] = all_directions[clockwise];
        gamer.press({keys[clockwise]}, 7);
        gamer.await([&] { return headings() == expected; });
    }
}

TEST_CASE("a room that waits for players says so") {
    Venue venue;
    const std::string address = venue.open_server({.room = {.min_players = 2}});
    Gamer gamer{venue};
    gamer.app.open(room_screen(gamer.app, {RemoteServer{address}}));
    gamer.await_text("once 2 players are here");
}

TEST_CASE("solo play starts again on one key after a death") {
    Venue venue;
    Gamer gamer{venue};
    gamer.app.set(&ClientSettings::mode, Mode::tron);
    gamer.press({"Enter"});
    gamer.await_text("YOU");
    gamer.press({"Enter"});
    CHECK(gamer.log.find("left the game") == std::string::npos);
    gamer.await_text("Try again");
    gamer.log.clear();
    gamer.press({"Enter"});
    gamer.await_log(R"(connected to room "tron")");
    gamer.await_text("YOU");
}

TEST_CASE("the cursor stays on its row when rows come above it") {
    Venue venue;
    Gamer leader{venue, "Zoë"};
    Gamer guest{venue, "Kaa"};
    guest.join(leader.host());
    guest.await_text("press when ready");
    guest.press({"Up", "Up", "Up", "Up", "Up"});
    CHECK(guest.sees("Mute someone"));
    leader.choose("PEOPLE");
    leader.choose("Kaa");
    leader.choose("MAKE LEADER");
    guest.await_text("0/1 ready");
    CHECK(guest.sees("Mute someone"));
}

}  // namespace snake::view
