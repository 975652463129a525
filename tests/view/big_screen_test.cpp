// A party at a big screen, with phones as pads.
#include "tests/view/gamer.hpp"

namespace snake::view {
namespace {

bool paints(const Gamer& gamer, const std::string& text, Colour colour) {
    return std::ranges::any_of(gamer.picture.marks,
                               [&](const Mark& mark) { return mark.text == text && mark.colour == colour; });
}

bool stays_on_screen(const Gamer& gamer) {
    const Point size = gamer.picture.size;
    return std::ranges::all_of(gamer.picture.marks, [&](const Mark& mark) {
        return mark.area.x >= 0 && mark.area.y >= 0 && mark.area.right() <= size.x && mark.area.bottom() <= size.y;
    });
}

struct LivingRoom {
    LivingRoom() {
        const NewParty party{{.mode = Mode::tron, .bots = 0, .wins = 0, .rounds = 2}};
        television.app.open(room_screen(television.app, {RemoteServer{address}, party, ScreenRole::big_screen}));
        television.await_text("The first to join leads");
        const std::string& said = television.picture.transcript;
        code = said.substr(said.find(party_prefix) + party_prefix.size(), party_code_length);
    }

    Gamer& scan(const std::string& name, std::optional<ColourId> colour = std::nullopt) {
        Gamer& phone = phones.emplace_back(venue, name, surface_of({720, 1280}, 2, true));
        phone.profile.change_settings([&](ClientSettings& settings) { settings.colours[0] = colour; });
        phone.app.open(
            room_screen(phone.app, {RemoteServer{address}, std::string{party_prefix} + code, ScreenRole::pad}));
        phone.await_text("COLOUR");
        television.await_text(name);
        return phone;
    }

    Venue venue;
    std::string address = venue.open_server();
    Gamer television{venue, "", surface_of({1280, 720})};
    std::string code;
    std::deque<Gamer> phones;
};

}  // namespace

TEST_CASE("a link asks for a big screen or a pad, whatever a chat program puts after it") {
    for (const std::string tail : {"", ".", ")", "?fbclid=x", "&utm_source=x"}) {
        CAPTURE(tail);
        CHECK(parse_address("http://host/#screen" + tail).view == LinkView::big_screen);
        CHECK(parse_address("http://host/#party=BCDFGH&screen" + tail).view == LinkView::big_screen);
        CHECK(parse_address("http://host/#party=BCDFGH&pad" + tail).view == LinkView::pad);
        CHECK(parse_address("http://host/#party=BCDFGH&pad" + tail).room == "party=BCDFGH");
    }
    CHECK(parse_address("http://host/#room=screen&screen_name=pad").view == LinkView::board);
}

TEST_CASE("a cup at a big screen, from the first scan to the podium's chat") {
    LivingRoom room;
    Gamer& television = room.television;
    CHECK(television.picture.palette == &night_palette);
    CHECK(television.app.visit().fragment == "#party=" + room.code + "&screen");
    CHECK(television.sees("Click for sound"));
    television.app.handle(Click{{600, 300}});
    television.frame();
    CHECK_FALSE(television.sees("Click for sound"));
    CHECK(television.sees("may go to sleep"));
    CHECK(television.profile.settings().full_screen);

    Gamer& ann = room.scan("Ann", ColourId{7});
    Gamer& bob = room.scan("Bob", ColourId{7});
    television.await_text("Ann leads");
    CHECK(paints(television, "Ann", night_palette.players[7]));
    CHECK_FALSE(paints(television, "Bob", night_palette.players[7]));

    ann.choose("START");
    ann.await_text("Swipe anywhere");
    CHECK(ann.picture.board.area == Rect{});
    CHECK(stays_on_screen(ann));
    CHECK(bob.app.visit().fragment == "#party=" + room.code + "&pad");
    bob.choose("Show the board");
    CHECK(bob.app.visit().fragment == "#party=" + room.code);
    CHECK(bob.picture.board.area.height > bob.picture.board.area.width);

    for (const char* stage : {"Round 1 of 2", "SLOW MOTION", "Next: tron", "Round 2 of 2", "wins the cup"}) {
        television.await_text(stage);
        CHECK(television.sees(room.code));
        CHECK(stays_on_screen(television));
    }
    bob.await_text("wins the cup");
    bob.choose("PHRASES");
    bob.fill_in("SAY", "again!");
    television.await_text("Bob: again!");
    room.venue.pass(std::chrono::seconds{4});
    for (Gamer* gamer : {&television, &ann}) {
        gamer->frame();
        CHECK(gamer->sees("Bob: again!"));
        CHECK(paints(*gamer, "Ann", night_palette.players[7]));
        CHECK(stays_on_screen(*gamer));
    }
}

TEST_CASE("a pad's swipes follow the big screen, though its own board was turned") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann", ColourId{2});
    room.scan("Bob");
    ann.choose("START");
    ann.choose("Show the board");
    ann.choose("Menu");
    ann.choose("THIS PHONE>");
    ann.choose("PLAY ON");
    ann.await_text("Swipe anywhere");

    const auto top_of_ann = [&] {
        room.television.frame();
        const Dots& dots = room.television.picture.board.dots;
        return (std::ranges::find(dots.colours(), night_palette.players[2]) - dots.colours().begin()) / dots.size().x;
    };
    room.venue.pass(std::chrono::seconds{1});
    SUBCASE("on the pad itself") {}
    SUBCASE("after a swipe from the edge, which was taken for Back") {
        ann.press({"Escape"});
        CHECK(ann.sees("PLAY ON"));
    }
    const auto before = top_of_ann();
    ann.app.handle(Touch{Touch::Phase::down, 0, {300, 800}});
    ann.app.handle(Touch{Touch::Phase::move, 0, {300, 700}});
    room.venue.pass(std::chrono::milliseconds{800});
    CHECK(top_of_ann() < before - 3);
    ann.await_text("Show the board");
    CHECK_FALSE(ann.sees("PLAY ON"));
}

TEST_CASE("a colour chosen in the lobby passes over those of others, shows everywhere and is kept") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann", ColourId{0});
    room.scan("Bob", ColourId{1});
    ann.await([&] { return paints(ann, "Bob", night_palette.players[1]); });
    ann.choose("COLOUR>");
    room.television.await([&] { return paints(room.television, "Ann", night_palette.players[2]); });
    ann.await_text("gold");
    CHECK(read_settings(ann.folder.path() / "client.toml").colours[0] == ColourId{2});
}

TEST_CASE("More opens a big screen: on a page's server, or hosted by the window") {
    Venue venue;
    const std::string address = venue.open_server();
    for (const std::string& home : {address, std::string{}}) {
        Gamer television{venue, "", surface_of({1280, 720}), home};
        for (const char* row : {"MORE", "BIG SCREEN"}) television.choose(row);
        television.await_text("The first to join leads");
        CHECK(television.sees(address) == !home.empty());
        television.choose("Menu");
        television.choose(home.empty() ? "END THE GAME" : "LEAVE");
        if (home.empty()) television.choose("END IT");
        CHECK(television.app.on_title());
    }
}

TEST_CASE("a big screen's link opens one when it is pasted into Join") {
    LivingRoom room;
    const std::string party = "http://" + room.address + "/#party=" + room.code;
    Gamer second{room.venue};
    bool same_party = true;
    SUBCASE("whole") { second.join(party + "&screen"); }
    SUBCASE("damaged") {
        second.join(party.substr(0, party.size() - 2) + "&screen");
        second.await_text("looks damaged");
        second.enter(room.code);
    }
    SUBCASE("of no party") {
        second.join("http://" + room.address + "/#screen");
        same_party = false;
    }
    second.await_text("The first to join leads");
    CHECK(second.sees(room.code) == same_party);
}

TEST_CASE("a pad or a big screen that goes to play in another room shows its own board") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann");
    for (const char* row : {"MENU", "CHANGE ROOM", "arena"}) ann.choose(row);
    ann.await_text("SCORE");
    CHECK(ann.app.visit().fragment == "#room=arena");

    Gamer& television = room.television;
    television.app.rename("Tom");
    for (const char* row : {"Menu", "CHANGE ROOM", "JOIN TO>", "arena"}) television.choose(row);
    television.await_log(R"(as "Tom")");
    television.await_text("SCORE");
    CHECK(television.app.visit().fragment == "#room=arena");
}

TEST_CASE("a spectator's lobby offers no seats at this screen") {
    LivingRoom room;
    room.scan("Ann").reach("PLAYERS HERE");
    Gamer watcher{room.venue, "Wat", surface_of({720, 1280})};
    watcher.app.open(room_screen(
        watcher.app, {RemoteServer{room.address}, std::string{party_prefix} + room.code, ScreenRole::spectator}));
    watcher.await_text("PHRASES");
    CHECK_FALSE(watcher.sees("PLAYERS HERE"));
}

TEST_CASE("a locked party's lobbies say so, and invite nobody") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann");
    for (const char* row : {"PEOPLE", "LOCK>", "BACK"}) ann.choose(row);
    ann.await_text("Locked: no newcomer");
    CHECK_FALSE(ann.sees("Join at"));
    room.television.await_text("LOCKED");
    CHECK_FALSE(room.television.sees("SCAN TO PLAY"));
}

TEST_CASE("the leader's menu offers one way out of a pause, and asks before a cup's points are lost") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann");
    room.scan("Bob");
    ann.choose("START");
    ann.await_text("Round 2 of 2");
    ann.press({"P"});
    ann.await_text("PAUSED");
    ann.choose("Menu");
    CHECK(ann.sees("END THE PAUSE"));
    CHECK_FALSE(ann.sees("PLAY ON"));

    ann.choose("TO THE LOBBY");
    room.venue.pass(std::chrono::seconds{1});
    room.television.frame();
    CHECK(room.television.sees("Round 2 of 2"));
    ann.choose("END IT");
    room.television.await_text("Ann leads");
    ann.await_text("INVITE");
}

TEST_CASE("the leader is asked before the big screen is removed") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann");
    for (const char* row : {"PEOPLE", "Big screen", "REMOVE"}) ann.choose(row);
    CHECK(ann.sees("The big screen goes dark"));
    room.venue.pass(std::chrono::seconds{1});
    room.television.await_text("Ann leads");
    ann.choose("REMOVE NOW");
    room.television.await_text("has removed you");
    CHECK_FALSE(room.television.sees("TRY AGAIN"));
}

TEST_CASE("a pad's QR code opens a pad, and the link that it copies a board") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann");
    CHECK(ann.sees(room.code + "&pad"));
    CHECK(ann.invite().ends_with(room.code));
    Gamer afar{room.venue, "Bob"};
    afar.join(ann.clipboard);
    afar.choose("INVITE");
    CHECK(afar.sees(room.code));
    CHECK_FALSE(afar.sees("&pad"));
}

TEST_CASE("a pad is told that it stands in, for as long as it does") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann");
    Gamer& bob = room.scan("Bob");
    ann.choose("START");
    bob.await_text("Swipe anywhere");
    ann.app.handle(VisibilityChange{true});
    bob.await_text("You lead while Ann is away");
    CHECK(bob.sees("Show the board"));
    ann.app.handle(VisibilityChange{false});
    bob.await([&] { return !bob.sees("You lead while"); });
}

TEST_CASE("on a pad a swipe scrolls the menu that was asked for") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann");
    for (const char* row : {"START", "Menu"}) ann.choose(row);
    ann.app.handle(Touch{Touch::Phase::down, 0, {300, 800}});
    ann.app.handle(Touch{Touch::Phase::move, 0, {300, 700}});
    ann.frame();
    CHECK(ann.sees("MENU"));
}

TEST_CASE("after a cup the standings show its points, a reload says who won, and the big screen follows to the teams") {
    LivingRoom room;
    Gamer& ann = room.scan("Ann");
    Gamer& bob = room.scan("Bob");
    ann.choose("START");
    ann.await_text("Round 2 of 2");
    for (const char* row : {"Menu", "STANDINGS"}) ann.choose(row);
    CHECK(ann.sees("Points Matches"));
    room.television.await_text("CHAMPION");

    const std::string link = "http://" + room.address + "/#party=" + room.code;
    bob.app.close_to_title();
    bob.join(link);
    bob.await_text("CHAMPION");
    Gamer second_screen{room.venue};
    second_screen.join(link + "&screen");
    second_screen.await_text("CHAMPION");
    Gamer newcomer{room.venue, "Cy"};
    newcomer.join(link);
    newcomer.await_text("press when ready");
    CHECK_FALSE(newcomer.sees("CHAMPION"));

    room.television.frame();
    REQUIRE(room.television.sees("CHAMPION"));
    const Time asked_at = room.venue.now();
    for (const char* row : {"TO THE LOBBY", "OPTIONS", "TEAMS>"}) ann.choose(row);
    room.television.await_text("2 teams");
    CHECK(room.venue.now() - asked_at < std::chrono::seconds{5});
}

TEST_CASE("a big screen that cannot tell the server's address says so, and takes it typed") {
    LivingRoom room;
    Gamer& television = room.television;
    television.known_link = "";
    television.await_text("cannot tell the address");
    CHECK_FALSE(television.sees("&pad"));
    television.choose("Type the address");
    television.enter("localhost");
    television.await_text("Others cannot open that");
    for (int letter = 0; letter < 9; ++letter) television.press({"Backspace"});
    television.enter("192.168.1.20:7333");
    television.await_text("http://192.168.1.20:7333/#party=" + room.code + "&pad");
    for (const char* row : {"Menu", "SERVER ADDRESS"}) television.choose(row);
}

TEST_CASE("a big screen whose party is lost says what happened, and opens another") {
    LivingRoom room;
    Gamer& phone = room.scan("Ann");
    SUBCASE("after a crash") {}
    SUBCASE("after a shutdown") {
        room.venue.server_at(room.address).shut_down();
        room.venue.pass(std::chrono::seconds{1});
    }
    room.venue.stop_server(room.address);
    room.venue.pass(std::chrono::seconds{20});
    room.venue.start_server(room.address);
    room.television.await_text("The first to join leads");
    CHECK(room.television.sees("Your party is over"));
    CHECK_FALSE(room.television.sees(std::string{party_prefix} + room.code));
    phone.await([&] { return phone.sees("Your party is over") || phone.sees("has shut down"); });
}

TEST_CASE("the theme is a setting, which a big screen obeys too") {
    LivingRoom room;
    Gamer player{room.venue};
    CHECK(player.picture.palette == &lcd_palette);
    player.app.set(&ClientSettings::theme, Theme::night);
    player.frame();
    CHECK(player.picture.palette == &night_palette);
    room.television.app.set(&ClientSettings::theme, Theme::lcd);
    room.television.frame();
    CHECK(room.television.picture.palette == &lcd_palette);
}

}  // namespace snake::view
