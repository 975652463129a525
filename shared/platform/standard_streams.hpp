// Standard input and output for a program that must never block on them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace snake {

// What has come, which may be nothing. None at the end of the input.
std::optional<std::string> read_ready_input();

// Writes as much as the reader has room for, and returns how much that was. None if the reader has gone.
std::optional<std::size_t> write_ready_output(std::string_view text);

}  // namespace snake
