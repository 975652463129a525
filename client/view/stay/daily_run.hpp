// Follows the player's rounds of `daily`, and keeps the day's record in the profile. A round counts from its start, so
// one that is left counts too.
#pragma once

#include "client/profile/profile.hpp"
#include "shared/game/world.hpp"

namespace snake::view {

class DailyRun {
public:
    // A disk may block, so only an `eager` one saves while the snake moves.
    DailyRun(Profile& profile, bool eager) : profile_{&profile}, eager_{eager} {}
    DailyRun(const DailyRun&) = delete;
    DailyRun& operator=(const DailyRun&) = delete;
    ~DailyRun() { save(); }

    void follow(const World& world, SeatId own);

    // From a round's start until `finish`.
    [[nodiscard]] bool under_way() const { return board_.has_value(); }

    // Returns the round's score.
    std::uint32_t finish();

private:
    void save();

    Profile* profile_;
    bool eager_;
    std::optional<Day> board_;
    std::uint32_t score_ = 0;
};

}  // namespace snake::view
