// Runs the frozen replays' commands and a scripted cup through the rules, and fails unless they give the pinned hashes.
// The hash of a released version of the rules never changes, on any compiler or platform.
#include <cstdlib>
#include <iostream>

#include "shared/game/apply.hpp"
#include "shared/game/map.hpp"
#include "shared/game/rules.hpp"
#include "shared/replay/old_formats.hpp"
#include "shared/replay/replay.hpp"

namespace snake {
namespace {

// Mixes the world of every tick into `hash`.
void play_commands(ByteView file, std::uint64_t& hash) {
    RecordReader reader{file};
    World world = restore(reader.header().world);
    Rng rng{reader.header().seed};
    Rules rules{reader.header().rules};
    HouseRules house;
    std::vector<Command> commands;
    while (std::optional<Record> found = reader.next()) {
        if (const auto* chosen = std::get_if<HouseRules>(&*found)) house = *chosen;
        auto* block = std::get_if<record::TickBlock>(&*found);
        while (block != nullptr && !block->commands.empty()) {
            read_commands(block->commands, commands);
            apply(world, rules.decide(world, commands, rng, house));
            hash = scramble(hash ^ old_hash_of(world));
        }
    }
}

// Toward the hill or the first pickup or food. It is not the bot, which is free to change.
Direction scripted_way(const World& world, const Snake& snake) {
    const Cell food = world.food.empty() ? snake.head : world.food.front();
    const Cell goal = world.hill.value_or(world.pickups.empty() ? food : world.pickups.front().cell);
    return std::ranges::min(all_directions, {}, [&](Direction way) {
        const Cell cell = world.board.neighbour(snake.head, way);
        return std::pair{world.board.at(cell).solid(), std::abs(cell.x - goal.x) + std::abs(cell.y - goal.y)};
    });
}

// Timed rounds with pickups, each in a new world of another mode.
std::uint64_t hash_of_scripted_cup(std::uint32_t version, const std::vector<Mode>& modes,
                                   std::uint64_t (*hash_world)(const World&)) {
    const Map& map = *map_named(built_in_maps(), "court");
    Rules rules{version};
    std::uint64_t hash = 0;
    for (std::uint32_t round = 0; round < 30; ++round) {
        World world{complete({.mode = modes[round % modes.size()],
                              .width = map.width,
                              .height = map.height,
                              .seats = 4,
                              .round_length = Ticks{900},
                              .pickups = true},
                             true)};
        world.round.number = round;
        const HouseRules house{.walls = map.walls, .start_shift = round / 3};
        Rng rng{round};
        std::vector<Command> commands;
        for (SeatId id; id.value < world.setup.seats; ++id.value) commands.emplace_back(command::Join{id, "player"});
        do {
            for_each_snake(world, [&](SeatId id, const Snake& snake) {
                commands.emplace_back(Turn{id, scripted_way(world, snake)});
            });
            apply(world, rules.decide(world, commands, rng, house));
            hash = scramble(hash ^ hash_world(world));
            commands.assign(round % 2, command::ScreenIsShared{});
        } while (world.round.phase == Phase::playing);
    }
    return hash;
}

std::uint64_t hash_of_replays(int rules) {
    std::uint64_t hash = 0;
    for (const auto& file : replay_files(SNAKE_SOURCE_DIR "/tests/fixtures/rules-" + std::to_string(rules))) {
        with_replay_file(file, [&](ByteView bytes) { play_commands(bytes, hash); });
    }
    return hash;
}

bool holds(int rules, std::uint64_t hash, std::uint64_t pinned) {
    std::cout << "rules " << rules << ": 0x" << std::hex << hash << std::dec
              << (hash == pinned ? " as pinned\n" : " is not the pinned hash\n");
    return hash == pinned;
}

}  // namespace
}  // namespace snake

int main() {
    using namespace snake;
    static_assert(newest_rules == 4, "pin the new version's hash");
    const bool all_hold =
        holds(1, hash_of_replays(1), 0xeed0124beb220c8e) && holds(2, hash_of_replays(2), 0xbce1949b6b6c3f37) &&
        holds(3, hash_of_scripted_cup(3, {Mode::arena, Mode::survival, Mode::tron}, old_hash_of), 0x2162712493f6f569) &&
        holds(4, hash_of_scripted_cup(4, {Mode::arena, Mode::survival, Mode::tron, Mode::paint, Mode::hill}, hash_of),
              0x25e89988e5d48441);
    return all_hold ? 0 : 1;
}
