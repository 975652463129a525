// Keeps the first player's hi-score in the mode being played, and their record of `daily`, in the profile. A round of
// `daily` counts from its start, so one that is left counts too.
#pragma once

#include "client/view/device/device.hpp"
#include "client/view/stay/medals.hpp"
#include "shared/game/world.hpp"

namespace snake::view {

class PersonalBests {
public:
    explicit PersonalBests(Device& device) : device_{&device} {}
    PersonalBests(const PersonalBests&) = delete;
    PersonalBests& operator=(const PersonalBests&) = delete;
    ~PersonalBests() { save(); }

    // True at the moment when the seat beats an earlier hi-score.
    bool follow(const World& world, SeatId own);

    [[nodiscard]] std::uint32_t hi_score(Mode mode) const {
        return std::max(device_->profile().history().hi_score(mode), mode == mode_ ? best_ : 0);
    }

private:
    void save();

    Device* device_;
    Mode mode_ = Mode::arena;
    std::uint32_t score_ = 0;
    std::uint32_t best_ = 0;
    bool celebrated_ = false;
    bool unsaved_ = false;
    std::optional<Day> daily_board_;
    std::optional<MedalScores> medals_;  // of that board
};

}  // namespace snake::view
