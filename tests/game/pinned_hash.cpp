// Runs the commands of the frozen replays through the rules, and fails unless the worlds come to the pinned hash.
// The hash of a released version of the rules never changes, on any compiler or platform.
#include <iostream>

#include "shared/game/apply.hpp"
#include "shared/game/rules.hpp"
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
            hash = scramble(hash ^ hash_of(world));
        }
    }
}

bool holds(int rules, std::uint64_t pinned) {
    std::uint64_t hash = 0;
    for (const auto& file : replay_files(SNAKE_SOURCE_DIR "/tests/fixtures/rules-" + std::to_string(rules))) {
        with_replay_file(file, [&](ByteView bytes) { play_commands(bytes, hash); });
    }
    std::cout << "rules " << rules << ": 0x" << std::hex << hash << std::dec
              << (hash == pinned ? " as pinned\n" : " is not the pinned hash\n");
    return hash == pinned;
}

}  // namespace
}  // namespace snake

int main() { return snake::holds(1, 0xeed0124beb220c8e) && snake::holds(2, 0xbce1949b6b6c3f37) ? 0 : 1; }
