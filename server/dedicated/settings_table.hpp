// The one list of a server's settings: each one's key, what it allows, and the field that holds it.
#pragma once

#include "server/dedicated/config.hpp"
#include "shared/platform/setting.hpp"

namespace snake {

// With those of each listed room that `config` holds.
std::vector<Setting> settings_of(Config& config);

// `table` is "room" or "rooms.NAME".
std::vector<Setting> settings_of(RoomSettings& room, const std::string& table, std::vector<MapFile>& map_files);

}  // namespace snake
