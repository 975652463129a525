// The view's Platform on a desktop: real sockets, threads for what blocks, and the embedded server.
#pragma once

#include <filesystem>

#include "client/view/device/platform.hpp"

namespace snake::view {

// `games_folder` is the data folder of solo and hosted games.
Platform desktop_platform(const std::filesystem::path& games_folder,
                          const std::vector<std::string>& system_languages = {});

}  // namespace snake::view
