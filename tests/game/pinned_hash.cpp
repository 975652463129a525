// Plays seeded games of every mode, and fails unless their worlds come to the pinned hash.
// A change to the bot needs only a new hash here. A change to the rules also needs a new rules_version.
#include <iostream>

#include "tests/game/bot_game.hpp"

int main() {
    using namespace snake;
    constexpr std::uint64_t pinned = 0xfb07b62c12fc6276;

    std::uint64_t hash = 0;
    for (const Mode mode : all_modes) {
        BotGame game{{.mode = mode, .round_length = Ticks{2400}, .portal_percent = 50}, seed_of(Day{})};
        game.mischief_percent = 10;
        for (int tick = 0; tick < 3000; ++tick) {
            game.tick();
            hash = scramble(hash ^ hash_of(game.world));
        }
    }
    std::cout << std::hex << "0x" << hash << (hash == pinned ? " as pinned\n" : " is not the pinned hash\n");
    return hash == pinned ? 0 : 1;
}
