// Raw bytes, owned and borrowed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace snake {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

}  // namespace snake
