// The server's figures in Prometheus's text format.
#pragma once

#include "server/runtime/game_thread.hpp"

namespace snake {

std::string metrics_text(const ServerStats& stats, std::uint64_t dropped_log_lines);

}  // namespace snake
