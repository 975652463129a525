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

}  // namespace
}  // namespace snake

int main() {
    using namespace snake;
    constexpr std::uint64_t pinned = 0xeed0124beb220c8e;
    std::uint64_t hash = 0;
    for (const auto& file : replay_files(SNAKE_SOURCE_DIR "/tests/fixtures/rules-1")) {
        with_replay_file(file, [&](ByteView bytes) { play_commands(bytes, hash); });
    }
    std::cout << std::hex << "0x" << hash << (hash == pinned ? " as pinned\n" : " is not the pinned hash\n");
    return hash == pinned ? 0 : 1;
}
