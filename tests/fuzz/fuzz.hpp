// What the fuzzers share. Each defines `fuzz` and `seeds`; fuzz.cpp hands them to libFuzzer.
#pragma once

#include <stdexcept>

#include "shared/base/bytes.hpp"

namespace snake {

// An input is a list of pieces with a marker between them, which survives mutation as a length would not.
using Pieces = std::vector<Bytes>;

// An exception that escapes is a finding.
void fuzz(const Pieces& pieces);

// Valid inputs to start from, made by the game's own code so that they never go stale.
std::vector<Pieces> seeds();

inline void insist(bool holds, const char* promise) {
    if (!holds) throw std::logic_error{promise};
}

}  // namespace snake
