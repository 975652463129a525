// Counts heap allocations. A program that links allocations.cpp gets its operator new.
#pragma once

#include <cstdint>

namespace snake {

std::uint64_t allocations_by_this_thread();

}  // namespace snake
