#include "server/dedicated/config.hpp"

#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/dedicated/settings_text.hpp"
#include "shared/platform/toml.hpp"
#include "shared/protocol/party.hpp"

namespace snake {
namespace {

constexpr std::size_t longest_key_shown = 80;
constexpr std::size_t most_mistakes_shown = 20;

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = row[at];
            row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

// For "did you mean". A key's last part counts most, since the right name in the wrong table is as common as a typo.
std::string nearest_key(std::string_view written, std::span<const Setting> settings) {
    const std::string key = fold_text(written);
    const auto last_part = [](std::string_view whole) { return whole.substr(whole.rfind('.') + 1); };
    const auto distance = [&](const Setting& setting) {
        return edit_distance(key, setting.key) + (2 * edit_distance(last_part(key), last_part(setting.key)));
    };
    return std::ranges::min_element(settings, {}, distance)->key;
}

bool names_room(const WrittenSetting& written) {
    return written.path[0] == "rooms" && written.path.size() >= (written.empty_table ? 2 : 3);
}

// Builds a Config, and collects every mistake, so that a host mends them all in one go.
class ConfigBuilder {
public:
    // A listed room starts from [room], wherever that stands.
    Config build(std::span<const WrittenSetting> all) {
        const std::vector<Setting> general = settings_of(config_);
        for (const WrittenSetting& written : all) {
            if (!names_room(written)) assign(written, general);
        }
        for (const WrittenSetting& written : all) {
            if (names_room(written)) assign_to_room(written);
        }

        check_room("room", config_.server.room, all);
        for (const auto& [name, room] : config_.server.rooms) check_room("rooms." + name, room, all);
        config_.server.public_url = config_.web.public_url;
        if (!mistakes_.empty()) throw ConfigError{fmt::to_string(fmt::join(mistakes_, "\n"))};
        return config_;
    }

private:
    void assign(const WrittenSetting& written, std::span<const Setting> settings) {
        const std::string key = written.key();
        const auto setting = std::ranges::find(settings, key, &Setting::key);
        const auto in_table = [&](const Setting& one) { return one.key.starts_with(key + "."); };
        if (setting != settings.end()) {
            assign(written, *setting);
        } else if (written.path[0] == "rooms" && !names_room(written) && !written.empty_table) {
            reject(written, "a listed room is a table of its own, as in [rooms.NAME]; the defaults go in [room]");
        } else if (!written.empty_table || (key != "rooms" && std::ranges::none_of(settings, in_table))) {
            reject_unknown(written, settings);
        }
    }

    void assign(const WrittenSetting& written, const Setting& setting) {
        try {
            if (setting.set(written.value)) return;
            reject(written, fmt::format("{} must be {}{}", setting.key, setting.allowed,
                                        setting.secret ? "" : ", not " + written.shown));
        } catch (const std::runtime_error& error) {
            reject(written, fmt::format("{}: {}", setting.key, error.what()));
        }
    }

    void reject_unknown(const WrittenSetting& written, std::span<const Setting> settings) {
        const std::string key = written.key().substr(0, longest_key_shown);
        if (!written.empty_table) {
            reject(written,
                   fmt::format("unknown setting {}; did you mean {}?", quote(key), nearest_key(key, settings)));
            return;
        }
        std::vector<Setting> tables;
        for (const Setting& setting : settings) tables.push_back({setting.key.substr(0, setting.key.rfind('.'))});
        reject(written, fmt::format("unknown table {}; did you mean [{}]?", quote(key), nearest_key(key, tables)));
    }

    void assign_to_room(const WrittenSetting& written) {
        const std::string& name = written.path[1];
        auto& rooms = config_.server.rooms;
        if (const auto flaw = rooms.contains(name) ? std::nullopt : flaw_of_new_room(name)) {
            reject(written, fmt::format("the room {} {}", quote(name), *flaw));
        } else {
            RoomSettings& room = rooms.try_emplace(name, config_.server.room).first->second;
            assign(written, settings_of(room, "rooms." + name, config_.map_files));
        }
    }

    [[nodiscard]] std::optional<std::string> flaw_of_new_room(const std::string& name) const {
        if (name.empty() || name.size() > max_room_bytes ||
            fold_text(clean_text(name, max_room_characters)) != fold_text(name)) {
            return fmt::format("must have a name of 1 to {} visible characters, and at most {} bytes",
                               max_room_characters, max_room_bytes);
        }
        for (const auto& [other, room] : config_.server.rooms) {
            if (fold_text(other) == fold_text(name)) return "must differ by more than case from " + quote(other);
        }
        if (fold_text(name).starts_with(party_prefix)) return "must not begin with " + quote(party_prefix);
        if (config_.server.rooms.size() < max_listed_rooms) return std::nullopt;
        return fmt::format("is one too many: at most {} can be listed", max_listed_rooms);
    }

    void check_room(const std::string& table, const RoomSettings& room, std::span<const WrittenSetting> all) {
        // With none of the keys in this table, the mistake comes from [room], and is reported there.
        const auto blame = [&](std::initializer_list<std::string_view> keys, const std::string& why) {
            const auto culprit = std::ranges::find_if(all, [&](const WrittenSetting& written) {
                return std::ranges::any_of(keys,
                                           [&](auto key) { return written.key() == fmt::format("{}.{}", table, key); });
            });
            if (culprit != all.end()) reject(*culprit, fmt::format("{}.{}", table, why));
        };
        Setup setup = as_played(room).setup;
        if (traits_of(setup.mode).solo()) return;
        if (room.rounds > 0 && room.wins > 0) {
            blame({"rounds", "wins"},
                  "rounds and wins cannot both be set: a match is a cup or a first-to-N, so make one of them 0");
        }
        const auto check_map = [&](Mode mode, const std::optional<Map>& map) {
            if (!map || std::max(map->width, map->height) <= traits_of(mode).longest_side) return;
            blame({"map", "mode", "rotation"},
                  fmt::format("map is too large for {}, whose board has at most {} cells a side", name_of(mode),
                              traits_of(mode).longest_side));
        };
        if (room.rotation.empty()) check_map(room.setup.mode, room.map);
        for (const RotationEntry& entry : room.rotation) check_map(entry.mode, entry.map);
        const auto is_open = [](const RotationEntry& entry) { return !entry.map; };
        const bool open_board = room.rotation.empty() ? !room.map : std::ranges::any_of(room.rotation, is_open);
        if (!room.rotation.empty()) setup = complete(room.setup);
        for (const RotationEntry& entry : room.rotation) {
            if (entry.map) setup.seats = static_cast<std::uint16_t>(std::min<int>(setup.seats, entry.map->starts));
        }
        if (const int most = most_seats_on(setup.width, setup.height); open_board && setup.seats > most) {
            blame({"seats", "width", "height", "map", "mode", "rotation"},
                  fmt::format("seats must be at most {} on a board of {}x{}, not {}", most, setup.width, setup.height,
                              setup.seats));
        }
        for (const auto& [key, count] : {std::pair{"min_players", room.min_players}, {"teams", room.setup.teams}}) {
            if (count <= setup.seats) continue;
            blame({key, "seats", "map", "mode", "rotation"},
                  fmt::format("{} must be at most the room's {}, not {}", key, count_of(setup.seats, "seat"), count));
        }
    }

    void reject(const WrittenSetting& written, std::string_view why) {
        if (mistakes_.size() < most_mistakes_shown) mistakes_.push_back(fmt::format("{}: {}", written.where, why));
    }

    Config config_;
    std::vector<std::string> mistakes_;
};

}  // namespace

Config load_config(const ConfigSources& sources) {
    Config defaults;
    std::vector<WrittenSetting> written;
    if (sources.file) written = read_settings_file(*sources.file, settings_of(defaults));
    std::ranges::transform(sources.overrides, std::back_inserter(written), read_override);
    return ConfigBuilder{}.build(written);
}

std::string describe(Config config) {
    std::string lines;
    for (const Setting& setting : settings_of(config)) {
        const SettingValue value = setting.get();
        const std::string shown = to_toml(value);
        lines += fmt::format("{} = {}\n", setting.key, setting.secret && value.text != "" ? "(hidden)" : shown);
    }
    return lines;
}

Reloaded merge_reload(Config running, Config wanted) {
    Reloaded result;
    const std::vector<Setting> before = settings_of(running);
    for (const Setting& setting : settings_of(wanted)) {
        const auto old = std::ranges::find(before, setting.key, &Setting::key);
        if (old == before.end() || old->get() == setting.get()) continue;
        if (setting.needs_restart) {
            setting.set(old->get());
            result.need_restart.push_back(setting.key);
        } else {
            result.applied.push_back(setting.key);
        }
    }
    const auto note_rooms_only_in = [&](const Config& one, const Config& other) {
        for (const auto& [name, room] : one.server.rooms) {
            if (!other.server.rooms.contains(name)) result.applied.push_back("rooms." + name);
        }
    };
    note_rooms_only_in(wanted, running);
    note_rooms_only_in(running, wanted);
    wanted.server.public_url = running.server.public_url;  // it follows web.public_url, which needs a restart
    result.config = std::move(wanted);
    return result;
}

}  // namespace snake
