// Lets a thread sleep until it has input, or until another thread wakes it.
#pragma once

#include <vector>

#include "shared/platform/descriptor.hpp"

namespace snake {

class Waker {
public:
    Waker();

    // From any thread: ends the wait in progress, or else the next one.
    void wake() const;

    // Returns when it is woken, or one of the descriptors is readable.
    void wait(const std::vector<int>& descriptors) const;

    // For a thread that sleeps elsewhere: the descriptor is readable from `wake` until `reset`.
    [[nodiscard]] int descriptor() const { return event_.number(); }
    void reset() const;

private:
    Socket event_;
};

}  // namespace snake
