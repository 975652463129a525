// The outcome of asking the router to forward the game's ports.
#pragma once

#include "shared/net/address.hpp"

namespace snake {

struct PortMapping {
    enum class State : std::uint8_t { off, asking, open, failed };

    State state = State::off;
    Address address{};      // the public one, if open
    std::string problem{};  // sentences for the host, if failed

    bool operator==(const PortMapping&) const = default;
};

}  // namespace snake
