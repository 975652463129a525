// The host's list of blocked words, as a text file.
#pragma once

#include <filesystem>

#include "shared/base/word_list.hpp"

namespace snake {

inline constexpr std::size_t max_word_file_bytes = std::size_t{4} << 20U;

// A word or a phrase on each line, in UTF-8. Blank lines, comments after #, a list's numbers or bullets, and
// columns of numbers are skipped. Throws std::runtime_error, naming the file and any line.
WordList read_word_file(const std::filesystem::path& path);

}  // namespace snake
