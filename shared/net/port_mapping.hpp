// The outcome of asking the router to forward the game's ports.
#pragma once

#include "shared/base/sentence.hpp"
#include "shared/net/address.hpp"

namespace snake {

struct PortMapping {
    enum class State : std::uint8_t { off, asking, open, failed };

    State state = State::off;
    Address address{};   // the public one, if open
    Sentence problem{};  // for the host, if failed

    bool operator==(const PortMapping&) const = default;
};

}  // namespace snake
