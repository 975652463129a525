// What must hold of every game. RapidCheck's seed is fixed, so a failure repeats.
#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <map>
#include <numeric>

#include "shared/game/apply.hpp"
#include "shared/game/keyframe.hpp"
#include "shared/protocol/codec.hpp"
#include "tests/game/bot_game.hpp"

namespace snake {
namespace {

void check_property(void (*property)()) {
    static std::string usual = "RC_PARAMS=seed=1 max_success=40";  // set it yourself to try other seeds, or more
    if (std::getenv("RC_PARAMS") == nullptr) ::putenv(usual.data());
    CHECK(rc::check(+property));
}

int any_between(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

// Small and crowded, with short rounds, so that much happens.
BotGame any_game() {
    const Setup setup{.mode = all_modes[static_cast<std::size_t>(any_between(0, static_cast<int>(last_of(Mode{}))))],
                      .width = static_cast<std::uint16_t>(any_between(20, 40)),
                      .height = static_cast<std::uint16_t>(any_between(20, 30)),
                      .seats = static_cast<std::uint16_t>(any_between(1, 12)),
                      .round_length = Ticks{any_between(300, 3000)},
                      .hunger = Ticks{any_between(200, 900)},
                      .bug_percent = 80,
                      .portal_percent = 50,
                      .pickups = any_between(0, 1) == 1};
    BotGame game{setup, static_cast<std::uint64_t>(any_between(0, 1'000'000)),
                 std::vector(complete(setup).seats, Strength::easy)};
    game.mischief_percent = any_between(0, 40);
    return game;
}

BotGame any_game_in_play() {
    BotGame game = any_game();
    for (int ticks = any_between(1, 1500); ticks > 0; --ticks) game.tick();
    return game;
}

SeatId renumbered(SeatId id, const std::vector<std::uint16_t>& order) { return {order[id.value]}; }

World reseated(const World& world, const std::vector<std::uint16_t>& order) {
    World other = world;
    for (SeatId id; id.value < world.setup.seats; ++id.value) other.seats[order[id.value]] = world.seats[id.value];
    for_each_snake(other, [&](SeatId id, const Snake& snake) {
        for (const Cell cell : body_of(world.board, snake)) {
            other.board.put(cell, Thing::snake, id.value, world.board.at(cell).toward_head);
        }
    });
    return other;
}

// The deaths and meals of a delta, by seat.
std::map<SeatId, Event> fates_in(const Delta& delta, const std::vector<std::uint16_t>& order) {
    std::map<SeatId, Event> fates;
    for (const Event& event : delta.events) {
        if (const auto* meal = std::get_if<event::Ate>(&event)) {
            fates[renumbered(meal->seat, order)] = event::Ate{{}, meal->points, meal->pace};
        } else if (const auto* death = std::get_if<event::Died>(&event)) {
            const auto other = death->other ? std::optional{renumbered(*death->other, order)} : std::nullopt;
            fates[renumbered(death->seat, order)] = event::Died{{}, death->cause, other, death->bounty};
        }
    }
    return fates;
}

// Short snakes, food and a bug packed into a corner of the board, with most of the snakes about to step.
World any_scrum(Rng& rng) {
    World world{Setup{.seats = 12}};
    Delta setting{
        .events = {event::RoundBegan{}, event::BugAppeared{{6, 6}, bug_lifetime}, event::FoodAppeared{{5, 4}}}};
    apply(world, setting);
    for (SeatId id; id.value < 12; ++id.value) {
        const event::Spawned spawn{id,
                                   cell_at(rng.between(4, 8), rng.between(4, 8)),
                                   all_directions[static_cast<std::size_t>(rng.below(4))],
                                   static_cast<std::uint16_t>(rng.between(2, 3)),
                                   {8, rng.chance(20)},
                                   countdown_length};
        Cell cell = spawn.head;
        bool fits = true;
        for (int laid = 0; laid < spawn.length; ++laid, cell = world.board.neighbour(cell, opposite(spawn.heading))) {
            fits = fits && world.board.at(cell).empty();
        }
        if (fits) apply(world, {.events = {event::Joined{id, "player"}, spawn}});
    }
    for_each_snake(world, [&](SeatId /*id*/, Snake& snake) {
        if (rng.chance(90)) snake.state = SnakeState::moving;
        if (rng.chance(85)) snake.due_at = next(world.tick);
    });
    return world;
}

// Returns the deaths and meals that it compared.
std::size_t play_scrum_in_two_orders(Rng& rng) {
    World world = any_scrum(rng);
    std::vector<std::uint16_t> same(world.seats.size());
    std::iota(same.begin(), same.end(), 0);
    std::vector<std::uint16_t> order = same;
    for (int place = 1; place < 12; ++place) {
        std::swap(order[static_cast<std::size_t>(place)], order[static_cast<std::size_t>(rng.below(place + 1))]);
    }
    std::vector<Command> commands;
    std::vector<Command> reordered;
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        const Direction direction = all_directions[static_cast<std::size_t>(rng.below(4))];
        const bool waits = rng.chance(10);
        const auto command_for = [&](SeatId seat) {
            return waits ? Command{command::Wait{seat}} : Turn{seat, direction};
        };
        commands.push_back(command_for(id));
        reordered.insert(reordered.begin(), command_for(renumbered(id, order)));
    }
    const Delta other = Rules{newest_rules}.decide(reseated(world, order), reordered, rng);
    const Delta delta = Rules{newest_rules}.decide(world, commands, rng);
    RC_ASSERT((fates_in(delta, order) == fates_in(other, same)));
    apply(world, delta);
    return fates_in(delta, same).size();
}

// A world is sound if its board holds just what its snakes and lists say.
bool refused_or_sound(const std::function<World()>& take) {
    std::optional<World> world;
    try {
        world = take();
    } catch (const Malformed&) {
        return true;
    } catch (const InvalidState&) {
        return true;
    }
    return restore(keyframe_of(*world)) == *world;
}

Bytes damaged(Bytes bytes, Rng& rng) {
    bytes[static_cast<std::size_t>(rng.below(static_cast<int>(bytes.size())))] =
        static_cast<std::uint8_t>(rng.below(40));
    return bytes;
}

}  // namespace

TEST_CASE("a replica fed encoded deltas equals the server at every tick") {
    check_property([] {
        BotGame game = any_game();
        World replica{game.world.setup};
        for (int tick = 0; tick < 1500; ++tick) {
            apply(replica, decode<Delta>(encode(game.tick())));
            RC_ASSERT(hash_of(replica) == hash_of(game.world));
        }
        RC_ASSERT(replica == game.world);
    });
}

TEST_CASE("a world restored from its encoded keyframe equals the server, and plays on alike") {
    check_property([] {
        BotGame game = any_game_in_play();
        World restored = restore(decode<Keyframe>(encode(keyframe_of(game.world))));
        RC_ASSERT(restored == game.world);
        Rules fresh_rules{newest_rules};
        Rng rng = game.rng;
        for (int tick = 0; tick < 300; ++tick) {
            const Delta& delta = game.tick();
            RC_ASSERT(fresh_rules.decide(restored, game.commands, rng) == delta);
            apply(restored, delta);
        }
        RC_ASSERT(hash_of(restored) == hash_of(game.world));
    });
}

TEST_CASE("seat order changes no collision and no meal") {
    check_property([] {
        Rng rng{static_cast<std::uint64_t>(any_between(0, 1'000'000))};
        std::size_t fates = 0;
        for (int scrum = 0; scrum < 100; ++scrum) fates += play_scrum_in_two_orders(rng);
        RC_ASSERT(fates > 100U);
    });
}

TEST_CASE("a damaged delta or keyframe is refused, or leaves a whole world") {
    check_property([] {
        BotGame game = any_game_in_play();
        Rng rng = game.rng;
        for (int tick = 0; tick < 60; ++tick) {
            RC_ASSERT(refused_or_sound(
                [&] { return restore(decode<Keyframe>(damaged(encode(keyframe_of(game.world)), rng))); }));
            World replica = game.world;
            const Bytes delta = damaged(encode(game.tick()), rng);
            RC_ASSERT(refused_or_sound([&] {
                apply(replica, decode<Delta>(delta));
                return replica;
            }));
        }
    });
}

}  // namespace snake
