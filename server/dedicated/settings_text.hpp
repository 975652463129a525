// Settings as the host wrote them, in TOML or as KEY=VALUE, before anything is known of their meaning.
#pragma once

#include "server/dedicated/settings_table.hpp"

namespace snake {

inline constexpr std::size_t max_settings_bytes = std::size_t{1} << 20U;

struct WrittenSetting {
    std::string where;              // FILE:LINE, or the flag
    std::vector<std::string> path;  // the key's parts
    SettingValue value;
    std::string shown;         // the value, for an error
    bool empty_table = false;  // such as a [rooms.NAME] that overrides nothing

    [[nodiscard]] std::string key() const;
};

// In the order of the file's lines. `known` only serves to explain a line that is not TOML. Both throw ConfigError.
std::vector<WrittenSetting> read_settings_file(const std::filesystem::path& file, std::span<const Setting> known);
WrittenSetting read_override(std::string_view assignment);

}  // namespace snake
