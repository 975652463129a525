// The scores that earn the daily's medals. Bots set them, by seeded games, so they are the same for everyone.
#pragma once

#include "client/profile/player_history.hpp"

namespace snake::view {

struct MedalScores {
    explicit MedalScores(Day board);

    [[nodiscard]] Medal earned_by(std::uint32_t score) const {
        return static_cast<Medal>(std::ranges::upper_bound(least, score) - least.begin());
    }

    std::array<std::uint32_t, 3> least{};  // for bronze, silver and gold
};

}  // namespace snake::view
