// Lets a thread sleep until it has input, or until another thread wakes it.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "shared/platform/descriptor.hpp"

namespace snake {

class Waker {
public:
    Waker();

    // From any thread: ends the wait in progress, or else the next one.
    void wake() const;

    // Returns when it is woken, one of the descriptors is readable, or the time is up.
    void wait(const std::vector<int>& descriptors, std::optional<std::chrono::milliseconds> most = {}) const;

    // For a thread that sleeps elsewhere: the descriptor is readable from `wake` until `reset`.
    [[nodiscard]] int descriptor() const { return event_.number(); }
    void reset() const;

private:
    Socket event_;
};

}  // namespace snake
