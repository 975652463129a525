// One life. The last snake wins, or at the bell the longest.
#include "shared/base/sentence.hpp"
#include "shared/game/modes/judging.hpp"

namespace snake {
namespace {

// The living by length, and then the dead, the latest first.
Rank rank_by_survival(const World& /*world*/, const Seat& seat) {
    if (seat.snake) return {true, seat.snake->length};
    return {false, seat.played ? seat.died_at.value : 0};
}

std::optional<std::uint32_t> living_length(const Seat& seat) {
    return seat.snake ? std::optional{seat.snake->length} : std::nullopt;
}

}  // namespace

constinit const ModeTraits survival_mode{.name = "survival",
                                         .goal = N_("One life. The last snake wins."),
                                         .strict_suspension = true,
                                         .is_over = one_side_is_left,
                                         .winner = longest_survivor,
                                         .rank = rank_by_survival,
                                         .figure = living_length};

}  // namespace snake
