// A room full of strangers: what may be said and who may be called what, and the wait for the next round.
#include "tests/core/evening.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

bool gets_through(Simulation& sim, SimPlayer& speaker, const SimPlayer& listener, const auto& words) {
    const std::size_t before = listener.chat.size();
    speaker.client->say(words);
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
    CHECK(arrive(sim, {.name = "NEWT"}).client->ending().value().reason() == Reason::name);
    rename(speaker, "Newt");
    sim.run_for(1s);
    CHECK(speaker.notices.back().code == NoticeCode::name_blocked);
    CHECK(sim.seat_of(speaker).name == "Newton");
    CHECK(arrive(sim, {.name = "Bo", .room = "newt pond"}).client->ending());
}

TEST_CASE("under phrases only the game's own get through, and under off nothing") {
    Simulation sim{1, {.chat = ChatMode::phrases}};
    SimPlayer& speaker = sim.join();
    const SimPlayer& listener = sim.join();
    CHECK(listener.client->welcome()->chat.mode == ChatMode::phrases);
    CHECK_FALSE(gets_through(sim, speaker, listener, "Good game! Not."));
    CHECK(speaker.notices.back().code == NoticeCode::phrases_only);
    CHECK(gets_through(sim, speaker, listener, Phrase{1}));
    CHECK(listener.chat.back().said == Say{.phrase = Phrase{1}});
    sim.settings.chat = ChatMode::off;
    sim.server().reconfigure(sim.settings);
    CHECK_FALSE(gets_through(sim, speaker, listener, Phrase{1}));
    CHECK(listener.client->welcome()->chat.mode == ChatMode::off);
}

TEST_CASE("every phrase that is offered gets through, and one with a blocked word is not offered") {
    Simulation sim{1, {.chat = ChatMode::phrases}};
    SimPlayer& early = sim.join();
    sim.settings.blocked_words.add("oops");
    sim.server().reconfigure(sim.settings);
    const SimPlayer& late = sim.join();
    const std::vector<Phrase> offered = early.client->welcome()->chat.phrases;
    CHECK(offered == late.client->welcome()->chat.phrases);
    CHECK(offered.size() == set_phrases.size() - 1);
    for (const Phrase phrase : offered) CHECK(gets_through(sim, early, late, phrase));
}

TEST_CASE("bots do not keep a person waiting for the next round, except in a match") {
    ServerSettings settings = one_room(Mode::survival, 4);
    bool ends = false;
    std::optional<ScreenPlan> screen = ScreenPlan{};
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
