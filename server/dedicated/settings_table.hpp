// The one list of settings: each one's key, what it allows, and the field that holds it.
#pragma once

#include <functional>

#include "server/dedicated/config.hpp"

namespace snake {

// On the command line a value has no type, so `123` is both a number and a text. Any other TOML type is none of these.
struct SettingValue {
    std::optional<std::int64_t> number;
    std::optional<std::string> text;
    std::optional<bool> flag;
    std::optional<std::vector<std::string>> list;  // of texts
    std::vector<Map> maps;                         // what the maps' files held, so that a reload sees them change
    WordList words{};                              // likewise
    std::filesystem::path folder;                  // where a relative path starts: at the settings file

    bool operator==(const SettingValue&) const = default;
};

// It refers to its field, so it must not outlive the settings it was made from.
struct Setting {
    std::string key;
    std::string allowed;                           // completes "KEY must be ..."
    std::function<bool(const SettingValue&)> set;  // false if not allowed; throws ConfigError for a bad file
    std::function<SettingValue()> get;
    bool needs_restart = false;
    bool secret = false;
};

// With those of each listed room that `config` holds.
std::vector<Setting> settings_of(Config& config);

// `table` is "room" or "rooms.NAME".
std::vector<Setting> settings_of(RoomSettings& room, const std::string& table, std::vector<MapFile>& map_files);

}  // namespace snake
