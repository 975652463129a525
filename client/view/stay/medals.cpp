#include "client/view/stay/medals.hpp"

#include "shared/game/apply.hpp"
#include "shared/game/bot.hpp"
#include "shared/game/rules.hpp"

namespace snake::view {
namespace {

std::uint32_t score_of_bot(Day board, Strength strength, Ticks length, Rng whims) {
    World world{complete({.mode = Mode::daily})};
    Rules rules{newest_rules};
    Rng rng{seed_of(board)};
    Bot bot;
    std::vector<Command> commands{command::Join{SeatId{}, "bot", true}};
    do {
        if (const Snake* snake = world.snake_of({}); snake != nullptr && is_due(*snake, next(world.tick)))
            commands.emplace_back(Turn{{}, bot.choose(world, {}, *snake, strength, whims)});
        apply(world, rules.decide(world, commands, rng));
        commands.clear();
    } while (world.round.phase == Phase::playing && world.tick - world.round.began_at < length);
    return world.seats[0].score;
}

}  // namespace

// The easy bot plays for one minute, the normal one for two and the hard one for three. Each counts the middle of three
// games, and a medal costs at least half as much again as the one below.
MedalScores::MedalScores(Day board) {
    std::uint32_t below = 2;
    for (std::size_t medal = 0; medal < least.size(); ++medal) {
        std::array<std::uint32_t, 3> scores{};
        for (std::size_t game = 0; game < scores.size(); ++game)
            scores[game] = score_of_bot(board, all_strengths[medal], std::chrono::minutes{medal + 1}, Rng{game});
        std::ranges::sort(scores);
        below = least[medal] = std::max(scores[1], below * 3 / 2);
    }
}

}  // namespace snake::view
