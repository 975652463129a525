// An identity on disk: its secret key as 64 hex digits, in a file that only its owner can read.
#pragma once

#include <filesystem>

#include "shared/protocol/keys.hpp"

namespace snake {

// Makes the file if there is none. A damaged one is left as it is, and the exception names it.
KeyPair load_or_create_identity(const std::filesystem::path& file);

}  // namespace snake
