// Deltas and keyframes that decode but cannot be.
#include "shared/game/apply.hpp"
#include "shared/game/keyframe.hpp"
#include "tests/game/sketch.hpp"

namespace snake {

TEST_CASE("a delta that makes no sense is refused") {
    using namespace event;
    const Sketch game{{">>A..", ">>B*."}};
    const Ate meal{b, 5, {8}};
    const std::vector<Delta> deltas{
        {.events = {}},  // B would step onto food without eating it
        {.turns = {{a, Direction::left}}, .events = {meal}},
        {.turns = {{a, Direction::down}}, .events = {meal}},
        {.turns = {{c, Direction::up}}, .events = {meal}},
        {.events = {meal, Ate{a, 5, {8}}}},
        {.events = {Ate{b, 5, {0}}}},
        {.events = {meal, Died{{999}}}},
        {.events = {meal, Died{a, Cause::ran_into, c}}},
        {.events = {meal, FoodAppeared{{52, 5}}}},
        {.events = {meal, FoodAppeared{{10, 10}}}},
        {.events = {meal, BugAppeared{{51, 0}}}},
        {.events = {meal, BugVanished{{20, 20}}}},
        {.events = {meal, PortalOpened{{20, 20}}}},
        {.events = {meal, PortalClosed{{2, 20}}}},
        {.events = {meal, Spawned{a, {30, 20}, Direction::up, 5, {8}}}},
        {.events = {meal, Joined{c}, Spawned{c, {30, 20}, Direction::up, 500, {8}}}},
        {.events = {meal, Joined{a}}},
        {.events = {meal, Left{a}}},
        {.events = {meal, Resumed{a}}},
        {.events = {meal, RoundBegan{}}},
        {.events = {meal, RoundEnded{c}}},
    };
    for (std::size_t index = 0; index < deltas.size(); ++index) {
        CAPTURE(index);
        World world = game.world;
        CHECK_THROWS_AS(apply(world, deltas[index]), InvalidState);
    }
    World world = game.world;
    CHECK_NOTHROW(apply(world, {.events = {meal}}));
}

TEST_CASE("a keyframe that makes no sense is refused") {
    const std::vector<void (*)(Keyframe&)> changes{
        [](Keyframe& frame) { frame.setup.width = 5; },
        [](Keyframe& frame) { frame.seats.pop_back(); },
        [](Keyframe& frame) { frame.round.winner = SeatId{16}; },
        [](Keyframe& frame) { frame.links.clear(); },
        [](Keyframe& frame) { frame.seats[0].snake->head.x = 30; },
        [](Keyframe& frame) { frame.seats[0].snake->tail.y = 999; },
        [](Keyframe& frame) { frame.seats[0].snake->length = 4'000'000'000; },
        [](Keyframe& frame) { frame.seats[0].snake->pace.interval = 0; },
        [](Keyframe& frame) { frame.food.push_back({11, 10}); },
        [](Keyframe& frame) { frame.bugs.push_back({{48, 10}}); },
        [](Keyframe& frame) { frame.portals.push_back({{20, 20}}); },
        [](Keyframe& frame) { frame.walls.push_back({0, 0}); },
    };
    const Sketch game{{">>A.*"}};
    CHECK(restore(keyframe_of(game.world)) == game.world);
    for (std::size_t index = 0; index < changes.size(); ++index) {
        CAPTURE(index);
        Keyframe keyframe = keyframe_of(game.world);
        changes[index](keyframe);
        CHECK_THROWS_AS(restore(keyframe), InvalidState);
    }
}

TEST_CASE("the hash tells apart worlds that a plain sum would not") {
    const auto hash = [](const Drawing& drawing) { return hash_of(Sketch{drawing}.world); };
    CHECK(hash({".*", ".."}) != hash({"..", "*."}));
    CHECK(hash({">A", ">B"}) != hash({">B", ">A"}));
    CHECK(hash({">v", ".A"}) != hash({"v.", ">A"}));
}

}  // namespace snake
