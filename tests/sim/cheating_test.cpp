// What a modified client can gain, and that it costs the others nothing.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/sim/cheater.hpp"

namespace snake {

using namespace std::chrono_literals;

TEST_CASE("withholding input buys three suspensions, and then the snake goes on") {
    Simulation sim{1, one_room()};
    const SimPlayer& honest = sim.join();
    ScriptedClient cheat{sim};
    cheat.each_tick = [&] { cheat.steer({.epoch = {1, cheat.snake() != nullptr ? cheat.snake()->stops : 0}}); };
    sim.run_until([&] { return cheat.snake() != nullptr; });
    const Tick spawned = cheat.world().tick;
    sim.run_until([&] { return cheat.snake()->steps.value == 1; });
    CHECK(cheat.snake()->stops == 3);
    CHECK(cheat.world().tick - spawned <= 4 * (countdown_length + Ticks{15 + 3}));

    // From here on it has only the refill: two waits a second.
    const Tick started = cheat.world().tick;
    sim.run_until([&] { return cheat.snake()->steps.value == 7; });
    CHECK(cheat.world().tick - started <= Ticks{(6 * 8) + 4});
    CHECK(honest.tally().held_ticks == 0);
}

TEST_CASE("a snake whose client never acknowledges its suspension dies after 30 s of it") {
    Simulation sim{2, one_room()};
    ScriptedClient cheat{sim};
    cheat.each_tick = [&] { cheat.steer({.epoch = {1, 0}}); };
    sim.run_until([&] { return cheat.snake() != nullptr && cheat.snake()->state == SnakeState::suspended; });
    const Tick suspended = cheat.world().tick;
    sim.run_until([&] { return cheat.snake() == nullptr; });
    CHECK(cheat.world().tick - suspended == 30s);
}

TEST_CASE("settling far ahead and flooding make a snake no faster, and forged turns do not reverse it") {
    Simulation sim{3, one_room()};
    const SimPlayer& honest = sim.join();
    ScriptedClient cheat{sim};
    sim.run_until([&] { return cheat.snake() != nullptr; });
    const Snake start = *cheat.snake();
    cheat.each_tick = [&] {
        for (int copies = 0; copies < 50; ++copies) {
            cheat.steer(
                {{1, 0}, Step{0xFFFFFFFF}, {{Step{1}, opposite(start.heading)}, {Step{0}, clockwise(start.heading)}}});
        }
    };
    sim.run_until([&] { return cheat.snake()->steps.value == 5; });
    CHECK(cheat.world().tick == start.due_at + Ticks{4 * 8});
    CHECK(cheat.snake()->heading == start.heading);
    CHECK(sim.server().counters().rejected_packets > 1000);
    CHECK(honest.tally().held_ticks == 0);
}

TEST_CASE("a flood of reliable messages, or of requests for keyframes, ends in a refusal") {
    Simulation sim{4, one_room()};
    const SimPlayer& honest = sim.join();
    ScriptedClient cheat{sim};
    ClientMessage message = Request::keyframe;
    SUBCASE("keyframes") {}
    SUBCASE("chat") { message = Say{"spam"}; }
    cheat.each_tick = [&] {
        for (int copies = 0; copies < 5; ++copies) cheat.send(message);
    };
    sim.run_until([&] { return cheat.ending.has_value(); }, 2s);
    CHECK(cheat.ending->kind == Ending::Kind::refused);
    CHECK(honest.chat.size() <= 6);
    CHECK(sim.server().counters().keyframes <= 5);
    CHECK(sim.current(honest));
}

// No round may go to a snake that only outwaited the others. The count of wins is a matter of luck: bench-cheating,
// over hundreds of rounds, gives these tricks 30% of them, or 40% when varied. So its bound is an even share and one
// standard deviation, which is about three above what is expected, and which a trick that won two rounds in three would
// break.
TEST_CASE("clients that stand still in danger gain nothing in tron") {
    bool varied = false;
    SUBCASE("on a plain board") {}
    SUBCASE("with pickups and a rotation") { varied = true; }
    double cheats_wins = 0;
    double wins = 0;
    for (const Trick trick : {Trick::withhold, Trick::early_epoch}) {
        CAPTURE(name_of(trick));
        Outcomes::Groups groups = play_against_honest(Mode::tron, trick, varied ? 40 : 20, varied);
        CHECK(groups["cheat"].ticks_waited > 0);
        CHECK(groups["cheat"].wins_from_behind == 0);
        cheats_wins += static_cast<double>(groups["cheat"].wins);
        wins += static_cast<double>(groups["cheat"].wins + groups["honest"].wins);
    }
    CHECK(wins > 30);
    CHECK(cheats_wins < (wins + std::sqrt(wins)) / 2);
}

// bench-cheating has the figures. Over four rounds luck alone stays within a quarter.
TEST_CASE("clients that stand still in danger gain nothing in paint or on the hill") {
    for (const Mode mode : {Mode::paint, Mode::hill}) {
        CAPTURE(name_of(mode));
        Outcomes::Groups groups = play_against_honest(mode, Trick::withhold, 4);
        CHECK(groups["cheat"].ticks_waited > 0);
        CHECK(groups["cheat"].ratio(&Outcome::score, groups["honest"]) < 1.25);
    }
}

}  // namespace snake
