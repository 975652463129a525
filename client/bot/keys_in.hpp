// Key presses read from standard input, one word a line.
#pragma once

#include <string>
#include <vector>

#include "shared/game/types.hpp"

namespace snake {

class KeysIn {
public:
    static constexpr std::size_t longest_line = 256;

    // The keys that have come, without blocking. Any other line is reported on standard error and skipped.
    std::vector<Direction> read();

private:
    void end_line(std::vector<Direction>& keys);

    std::string line_;
    bool ended_ = false;
};

}  // namespace snake
