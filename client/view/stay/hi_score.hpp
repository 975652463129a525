// The first player's best score in the mode being played, kept in the profile.
#pragma once

#include "client/profile/profile.hpp"
#include "shared/game/world.hpp"

namespace snake::view {

class HiScore {
public:
    // A disk may block, so only an `eager` one saves while the snake lives.
    explicit HiScore(Profile& profile, bool eager = false) : profile_{&profile}, eager_{eager} {}
    HiScore(const HiScore&) = delete;
    HiScore& operator=(const HiScore&) = delete;
    ~HiScore() { save(); }

    // True at the moment when the seat beats an earlier best.
    bool follow(const World& world, SeatId own);

    [[nodiscard]] std::uint32_t best() const { return best_; }

private:
    void save();

    Profile* profile_;
    bool eager_;
    Mode mode_ = Mode::arena;
    std::uint32_t best_ = 0;
    bool celebrated_ = false;
};

}  // namespace snake::view
