// Drop in at any time, and come back after each death. The top score at the bell wins.
#include "shared/base/sentence.hpp"
#include "shared/game/modes/judging.hpp"

namespace snake {

constinit const ModeTraits arena_mode{
    .name = "arena", .goal = N_("Eat and kill. The top score wins."), .drop_in = true, .ranked_by_score = true};

}  // namespace snake
