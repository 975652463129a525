// Pickups: whom each kind hits, when and for how long, where they appear, and what bots make of them.
#include <set>

#include "shared/game/apply.hpp"
#include "shared/game/keyframe.hpp"
#include "shared/protocol/codec.hpp"
#include "tests/game/bot_game.hpp"
#include "tests/game/sketch.hpp"

namespace snake {
namespace {

using enum PickupKind;
using Effects = std::vector<Effect>;

// Three snakes side by side, with a long way to go.
struct Race : Sketch {
    explicit Race(Mode mode = Mode::arena) : Sketch{{">>>>>>>A", "", ">>>>>>>B", "", ">>>>>>>C"}, mode, {3, 10}} {
        world.setup.pickups = true;
    }

    void lay(PickupKind kind) {
        world.pickups = {{kind, world.board.neighbour(snake(a).head, snake(a).heading), world.tick + Ticks{300}}};
    }

    // Returns the tick on which `a` takes it.
    Tick take(PickupKind kind) {
        lay(kind);
        step();
        return world.tick;
    }

    // Of the next `ticks`, in which no pickup lies about.
    std::vector<int> intervals(SeatId id, int ticks) {
        std::vector<int> found;
        for (; ticks > 0; --ticks) {
            world.pickups.clear();
            tick();
            if (snake(id).stepped_at == world.tick)
                found.push_back(static_cast<int>((snake(id).due_at - world.tick).count()));
        }
        return found;
    }
};

std::set<PickupKind> kinds_that_appear(Mode mode, bool shared_screen) {
    std::set<PickupKind> kinds;
    const std::vector<Command> commands(shared_screen ? 1 : 0, command::ScreenIsShared{});
    BotGame game{{.mode = mode, .seats = 4, .pickups = true}, 1};
    for (int tick = 0; tick < 6000; ++tick) {
        game.tick(commands);
        for (const Pickup& pickup : game.world.pickups) kinds.insert(pickup.kind);
    }
    return kinds;
}

}  // namespace

TEST_CASE("overclock speeds its taker up at once for 4 s, though never under an interval of 3") {
    Race race;
    const Tick taken = race.take(overclock);
    CHECK(race.world.pickups.empty());
    CHECK(race.snake(a).effects == Effects{{overclock, taken, taken + Ticks{120}}});
    CHECK(race.snake(b).effects.empty());
    CHECK(race.snake(a).length == 8);
    std::vector<int> expected(23, 5);
    expected.push_back(8);
    CHECK(race.intervals(a, 121) == expected);
    CHECK(interval_under(Effects{{overclock, {}, taken}}, 4, {}) == 3);
    CHECK(interval_under(Effects{{overclock, {}, taken}}, 3, {}) == 3);
}

TEST_CASE("throttle slows rivals down from a second after it is taken") {
    Race race;
    race.take(throttle);
    CHECK(race.intervals(b, 170) == std::vector{8, 8, 8, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 8, 8});
    CHECK(race.snake(b).effects.empty());
}

TEST_CASE("throttle, mirror and static hit rivals, and spare the taker and its teammates") {
    for (const PickupKind kind : {throttle, mirror, static_noise}) {
        Race race;
        race.world.setup.teams = 2;
        race.seat(b).team = 1;
        const Tick taken = race.take(kind);
        CHECK(race.snake(b).effects == Effects{{kind, taken + Ticks{30}, taken + Ticks{150}}});
        CHECK(race.snake(a).effects.empty());
        CHECK(race.snake(c).effects.empty());
    }
}

TEST_CASE("taking a kind again extends it, up to 12 s, and changes nothing within the next second") {
    Race race;
    const Tick first = race.take(mirror);
    SUBCASE("early") {
        race.take(mirror);
        CHECK(race.snake(b).effects == Effects{{mirror, first + Ticks{30}, first + Ticks{270}}});
        race.take(mirror);
        const Tick last = race.take(mirror);
        CHECK(race.snake(b).effects == Effects{{mirror, first + Ticks{30}, last + Ticks{390}}});
    }
    SUBCASE("in its last second") {
        race.intervals(a, 128);
        const Tick second = race.take(mirror);
        CHECK(race.snake(b).effects == Effects{{mirror, first + Ticks{30}, first + Ticks{150}},
                                               {mirror, second + Ticks{30}, second + Ticks{150}}});
    }
}

TEST_CASE("effects end with the life") {
    Race race;
    race.take(mirror);
    race.tick({command::Forfeit{b, a}});
    while (!race.alive(b)) race.tick();
    CHECK(race.snake(b).effects.empty());
}

TEST_CASE("wipe cuts every trail to 5 cells a second later, once, and takes no distance away") {
    Race race{Mode::tron};
    for_each_snake(race.world, [](SeatId /*id*/, Snake& snake) { snake.pace = {3, true}; });
    race.take(wipe);
    race.take(wipe);
    race.tick({command::Suspend{c}});
    race.tick({command::Suspend{c}});
    race.tick({command::Suspend{c}});
    race.intervals(a, 23);
    CHECK(race.snake(b).length == 18);
    race.tick();
    for (const SeatId id : {a, b, c}) CHECK(race.snake(id).length == 5);
    CHECK(race.seat(b).score == 11);
    race.intervals(a, 30);
    CHECK(race.snake(b).length == 15);
    CHECK(restore(keyframe_of(race.world)) == race.world);
}

TEST_CASE("a wipe does not free a snake that has only waited in a box") {
    Sketch game{{"..###", ">>>B#", "..###", ".....", ">>>A."}, Mode::tron};
    game.world.setup.pickups = true;
    game.snake(a).steps = Step{10};
    game.snake(a).effects = {{wipe, next(game.world.tick), next(game.world.tick)}};
    game.tick({command::Wait{b}});
    CHECK_FALSE(game.alive(b));
}

TEST_CASE("a pickup goes to the snake that survives on its cell, and vanishes if left") {
    Sketch game{{">>>A.B<<", "........"}};
    game.world.setup.pickups = true;
    game.world.pickups = {{mirror, {14, 10}, next(game.world.tick)}, {throttle, {14, 11}, game.world.tick + Ticks{2}}};
    game.tick();
    CHECK(game.seen<event::PickupTaken>() == std::vector<event::PickupTaken>{{a, mirror, {14, 10}, Ticks{120}}});
    CHECK(pickup_at(game.world.pickups, {14, 11}) != nullptr);
    game.tick();
    CHECK(pickup_at(game.world.pickups, {14, 11}) == nullptr);
}

TEST_CASE("tron has no pickup that changes speed, only tron has wipe, and a shared screen has no static") {
    CHECK(kinds_that_appear(Mode::arena, false) == std::set{overclock, throttle, mirror, static_noise});
    CHECK(kinds_that_appear(Mode::tron, false) == std::set{mirror, static_noise, wipe});
    CHECK(kinds_that_appear(Mode::survival, true) == std::set{overclock, throttle, mirror});
    CHECK(kinds_that_appear(Mode::daily, false).empty());

    Race race;
    race.lay(static_noise);
    race.tick({command::ScreenIsShared{}});
    CHECK(race.world.pickups.empty());
    CHECK(race.snake(b).effects.empty());
}

TEST_CASE("nothing else lies on a pickup's cell, and bots of every strength take most of them") {
    for (const Strength strength : {Strength::easy, Strength::normal, Strength::hard, Strength::gentle}) {
        for (const Mode mode : {Mode::arena, Mode::tron}) {
            BotGame game{
                {.mode = mode, .width = 32, .height = 24, .seats = 4, .pickups = true}, 1, std::vector(4, strength)};
            int taken = 0;
            int left = 0;
            int covered = 0;
            for (int tick = 0; tick < 5000; ++tick) {
                for (const Event& event : game.tick().events) {
                    taken += std::holds_alternative<event::PickupTaken>(event) ? 1 : 0;
                    left += std::holds_alternative<event::PickupVanished>(event) ? 1 : 0;
                }
                for (const Pickup& pickup : game.world.pickups)
                    covered += game.world.board.at(pickup.cell).empty() ? 0 : 1;
            }
            INFO(name_of(strength), " in ", name_of(mode));
            CHECK(taken > std::max(8, 2 * left));
            CHECK(covered == 0);
        }
    }
}

TEST_CASE("mirror and static make the server's bots err, and no other seat's") {
    const auto errors = [](PickupKind kind, bool servers_own) {
        Sketch game{{"....#####.", ">>>A.....#", "...######."}};
        game.world.walls.clear();  // so that they stand for trails, which no bot knows by heart
        game.seat(a).bot = servers_own;
        game.snake(a).effects = {{kind, {}, Tick{1000}}};
        int count = 0;
        for (int choice = 0; choice < 100; ++choice)
            count += Bot{}.choose(game.world, a, game.snake(a), Strength::hard, game.rng) != Direction::up ? 1 : 0;
        return count;
    };
    for (const PickupKind kind : {mirror, static_noise}) {
        CHECK(errors(kind, true) > 10);
        CHECK(errors(kind, false) == 0);
    }
}

TEST_CASE("pickups and effects are in the hash and the keyframe, with teams or without") {
    for (const int teams : {0, 3}) {
        Race race;
        race.world.setup.teams = static_cast<std::uint8_t>(teams);
        race.seat(c).team = static_cast<std::uint8_t>(teams / 2);
        race.take(mirror);
        race.lay(throttle);
        CHECK(restore(decode<Keyframe>(encode(keyframe_of(race.world)))) == race.world);

        std::set hashes{hash_of(race.world)};
        race.world.pickups.at(0).kind = mirror;
        hashes.insert(hash_of(race.world));
        ++race.snake(c).effects.at(0).until.value;
        hashes.insert(hash_of(race.world));
        CHECK(hashes.size() == 3);
    }
}

TEST_CASE("a keyframe with an extension that is empty or unknown is refused, and so is a pickup in a room without") {
    World world{Setup{}};
    for (const int opening : {0, 16}) {
        Bytes bytes = encode(keyframe_of(world));
        bytes.push_back(static_cast<std::uint8_t>(opening));
        CHECK_THROWS_AS(decode<Keyframe>(bytes), Malformed);
    }
    CHECK_THROWS_AS(apply(world, {.events = {event::PickupAppeared{mirror, {9, 9}, Ticks{9}}}}), InvalidState);
}

}  // namespace snake
