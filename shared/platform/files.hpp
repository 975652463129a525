// The few things that both programs do with files. Failures throw std::system_error naming the path.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace snake {

// Throws if the file holds more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

// After a crash the file holds its old content or the new, never a mix. Only its owner can read it.
void write_file_atomically(const std::filesystem::path& path, std::string_view content);

// The game's folders under the XDG base folders. They may not exist yet.
std::filesystem::path user_config_folder();
std::filesystem::path user_data_folder();

}  // namespace snake
