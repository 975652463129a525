// A room full of strangers: what may be said and who may be called what, and the wait for the next round.
#include "tests/core/evening.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

bool gets_through(Simulation& sim, SimPlayer& speaker, const SimPlayer& listener, std::string_view text) {
    const std::size_t before = listener.chat.size();
    speaker.client->say(text);
    sim.run_for(2s);
    return listener.chat.size() > before;
}

}  // namespace

TEST_CASE("listed words match whole, whatever their case, accents or width") {
    WordList words;
    for (const char* entry : {"Newt", "mud pie", "тина", "क्रम", "🐸", "404"}) CHECK(words.add(entry));
    CHECK_FALSE(words.add(" ... "));
    for (const char* text :
         {"newt", "a NÉWT!", "ｎｅｗｔ", "newt99", "x_newt_x", "Mud-Pie", "ТИНА", "hi🐸", "room 404"})
        CHECK_MESSAGE(words.found_in(text), text);
    for (const char* text : {"Newton", "renewt", "mud", "pie mud", "картина", "करम", "4040", ""})
        CHECK_MESSAGE(!words.found_in(text), text);
}

TEST_CASE("a blocked word is refused in a name, a room's name and chat, also once the list is reloaded") {
    Simulation sim{1};
    SimPlayer& speaker = sim.join({.join = {.name = "Newton"}});
    const SimPlayer& listener = sim.join();
    CHECK(gets_through(sim, speaker, listener, "you newt"));
    sim.settings.blocked_words.add("newt");
    sim.server().reconfigure(sim.settings);
    CHECK_FALSE(gets_through(sim, speaker, listener, "you newt"));
    CHECK(was_told(speaker, "was not sent"));
    CHECK(gets_through(sim, speaker, listener, "I am Newton"));
    CHECK(arrive(sim, {.name = "NEWT"}, new_screen()).client->ending().value().reason == Reason::name);
    CHECK(arrive(sim, {.name = "NEWT"}, std::nullopt, oldest_protocol)
              .client->ending()
              .value()
              .text.ends_with("Choose another."));
    CHECK(arrive(sim, {.name = "Bo", .room = "newt pond"}, new_screen()).client->ending());
}

TEST_CASE("under phrases only the game's own get through, from older clients too, and under off nothing") {
    Simulation sim{1, {.chat = ChatMode::phrases}};
    SimPlayer& old = sim.join({.protocol = oldest_protocol});
    const SimPlayer& listener = sim.join();
    CHECK(listener.client->welcome()->chat == ChatMode::phrases);
    CHECK_FALSE(gets_through(sim, old, listener, "Good game! Not."));
    CHECK(was_told(old, "Good game!"));
    CHECK(gets_through(sim, old, listener, "good game"));
    CHECK(listener.chat.back().text == "Good game!");
    sim.settings.chat = ChatMode::off;
    sim.server().reconfigure(sim.settings);
    CHECK_FALSE(gets_through(sim, old, listener, "Good game!"));
}

TEST_CASE("bots do not keep a person waiting for the next round, except in a match") {
    ServerSettings settings = one_room(Mode::survival, 4);
    bool ends = false;
    std::optional<ScreenInfo> screen = new_screen();
    SUBCASE("a person") { ends = true; }
    SUBCASE("a match") { settings.rooms["main"].wins = 3; }
    SUBCASE("a program") { screen.reset(); }
    Simulation sim{1, settings};
    const SimPlayer& watcher = sim.join({.join = {.name = "watcher", .spectate = true}});
    sim.run_for(6s);
    REQUIRE(sim.truth(watcher).round.phase == Phase::playing);
    arrive(sim, {.name = "Ada"}, screen);
    sim.run_for(3500ms);
    CHECK(watcher.client->result().has_value() == ends);
}

}  // namespace snake
