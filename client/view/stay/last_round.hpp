// Keeps the last round that this screen played in, from what its client received, so that it can be watched at once.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/device/device.hpp"

namespace snake::view {

class RoundRecorder {
public:
    // A round that outgrows either is kept from there on.
    static constexpr std::size_t most_bytes = std::size_t{8} << 20U;
    static constexpr Ticks longest = std::chrono::hours{1};

    explicit RoundRecorder(std::optional<Footage>& last_round) : last_round_{&last_round} {}
    RoundRecorder(const RoundRecorder&) = delete;
    RoundRecorder& operator=(const RoundRecorder&) = delete;
    ~RoundRecorder() { keep(false); }

    void on_keyframe(const World& world);
    void on_tick(const World& world, const Delta& delta);

    // Tells who plays.
    void on_frame(const Frame& frame);

private:
    void keep(bool finished);

    std::optional<Footage>* last_round_;
    std::optional<Footage> current_;
};

}  // namespace snake::view
