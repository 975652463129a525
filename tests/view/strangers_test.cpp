// A room full of strangers: set phrases, no chat at all, and names that a server refuses.
#include "tests/view/gamer.hpp"

namespace snake::view {

TEST_CASE("a set phrase goes with one touch, and typing is offered only where chat is free") {
    for (const ChatMode mode : {ChatMode::free, ChatMode::phrases}) {
        Venue venue;
        Gamer gamer{venue, "Zoë", phone_surface(), venue.open_server({.chat = mode})};
        gamer.choose("PLAY WITH FRIENDS");
        gamer.choose("PHRASES");
        CHECK((std::ranges::count(gamer.app.hotspots(), "SAY", &Hotspot::label) > 0) == (mode == ChatMode::free));
        gamer.choose("Hello!");
        gamer.await_text("Zoë: Hello!");

        gamer.choose("START");
        gamer.choose("Say");
        gamer.choose("Oops!");
        gamer.await_text("Zoë: Oops!");
        gamer.press({"T"});
        CHECK(gamer.app.takes_text() == (mode == ChatMode::free));
        CHECK(gamer.sees("Good game!") == (mode == ChatMode::phrases));
    }
}

TEST_CASE("where chat is off, no screen offers it") {
    Venue venue;
    Gamer gamer{venue, "Zoë", surface_of({1280, 720}), venue.open_server({.chat = ChatMode::off})};
    const auto offers_chat = [&] { return gamer.sees("SAY") || gamer.sees("Say") || gamer.sees("PHRASES"); };
    gamer.choose("PLAY WITH FRIENDS");
    gamer.reach("START");
    CHECK_FALSE(offers_chat());
    gamer.choose("START");
    gamer.await_text("TIME");
    gamer.press({"T"});
    CHECK(gamer.sees("This server has no chat"));
    gamer.press({"Escape"});
    CHECK_FALSE(offers_chat());
}

TEST_CASE("a blocked name leads to choosing another, also from the command line") {
    Venue venue;
    ServerSettings settings;
    settings.blocked_words.add("viper");
    const std::string address = venue.open_server(settings);
    Gamer gamer{venue, "Viper"};
    gamer.app.visit().name = "a viper";
    gamer.app.open(room_screen(gamer.app, {RemoteServer{address, "", true}}));
    gamer.await_text("does not allow");
    gamer.fill_in("NAME", "VIPER");
    gamer.await_text("does not allow");
    gamer.fill_in("NAME", "Zoë");
    gamer.await_log("as \"Zoë\"");
    CHECK(gamer.app.settings().name == "Zoë");
}

}  // namespace snake::view
