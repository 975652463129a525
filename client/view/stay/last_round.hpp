// Keeps the last round that this screen played in, from what its client received, so that it can be watched at once.
// The best attempt at today's daily goes into the profile, as the ghost.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/device/device.hpp"
#include "shared/replay/replay.hpp"

namespace snake::view {

class RoundRecorder {
public:
    // When a round outgrows either, its recording starts again from there.
    static constexpr std::size_t most_bytes = std::size_t{8} << 20U;
    static constexpr Ticks longest = std::chrono::hours{1};

    RoundRecorder(Device& device, bool makes_ghost) : device_{&device}, makes_ghost_{makes_ghost} {}
    RoundRecorder(const RoundRecorder&) = delete;
    RoundRecorder& operator=(const RoundRecorder&) = delete;
    ~RoundRecorder() { keep(false); }

    void on_keyframe(const World& world);
    void on_tick(const World& world, const Delta& delta);

    // Learns which seat is the first player's, and their name.
    void on_frame(const Frame& frame);

private:
    void keep(bool finished);

    Device* device_;
    bool makes_ghost_;
    std::optional<Footage> current_;
    std::optional<SeatId> own_;
    GhostRecord attempt_;  // the day and the score of `current_`
};

// Null if there is none of today's board, or another version of the game has made it.
std::shared_ptr<const Replay> todays_ghost(const PlayerHistory& history);

}  // namespace snake::view
