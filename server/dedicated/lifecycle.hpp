// The life of the dedicated server's process: start, signals and stop.
#pragma once

#include "server/dedicated/config.hpp"

namespace snake {

// Returns after SIGINT, SIGTERM or a drain. Call it before any other thread exists, since it takes the signals over.
// Throws ConfigError for bad settings, and std::runtime_error for what else stops the start.
// With `invite` it prints the link to the page, and its QR code.
void run_dedicated(const ConfigSources& sources, const std::filesystem::path& data_folder, bool invite);

}  // namespace snake
