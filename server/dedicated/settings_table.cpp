#include "server/dedicated/settings_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/dedicated/word_file.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/http/message.hpp"
#include "shared/platform/network.hpp"
#include "shared/protocol/party.hpp"

namespace snake {
namespace {

constexpr Bounds any_port{0, 65'535};
constexpr std::int64_t seconds_a_day = 86'400;
constexpr std::size_t max_url_bytes = 300;

template <class Length>
Setting seconds_setting(const std::string& key, Length& field, Bounds bounds) {
    return number_setting(
        key, bounds, [&field](std::int64_t number) { field = std::chrono::seconds{number}; },
        [&field] { return std::chrono::floor<std::chrono::seconds>(field).count(); });
}

Setting megabytes_setting(const std::string& key, std::uint64_t& bytes, Bounds bounds) {
    constexpr std::uint64_t megabyte = std::uint64_t{1} << 20U;
    return number_setting(
        key, bounds, [&bytes](std::int64_t number) { bytes = static_cast<std::uint64_t>(number) * megabyte; },
        [&bytes] { return static_cast<std::int64_t>(bytes / megabyte); });
}

// A number, or a word that stands for the field's empty value.
template <class Field>
Setting whole_or(const std::string& word, const std::string& key, Field& field, Bounds bounds) {
    Setting setting = whole(key, field, bounds);
    setting.allowed += fmt::format(R"(, or "{}")", word);
    setting.get = [&field, word, get = setting.get] { return field == Field{} ? SettingValue{.text = word} : get(); };
    setting.set = [&field, word, set = setting.set](const SettingValue& value) {
        if (fold_text(value.text.value_or("")) != word) return set(value);
        field = Field{};
        return true;
    };
    return setting;
}

Setting ip_setting(const std::string& key, Ip& field) {
    return text_setting(key, R"(an IPv4 address such as "127.0.0.1", or "0.0.0.0" for all)", field, parse_ipv4,
                        [](Ip ip) { return to_string(ip); });
}

// A text that is kept as it is written. It may always be empty.
Setting string_setting(const std::string& key, std::string& field, const std::string& allowed,
                       bool (*is_sound)(std::string_view)) {
    const auto parse = [is_sound](const std::string& text) {
        return text.empty() || is_sound(text) ? std::optional{text} : std::nullopt;
    };
    return text_setting(key, allowed, field, parse, std::identity{});
}

bool is_password(std::string_view text) { return text.size() <= max_password_bytes; }

bool is_link(std::string_view text) {
    const std::string url = ascii_lower(text);
    const std::size_t host = url.starts_with("https://") ? 8 : 7;
    return (host == 8 || url.starts_with("http://")) && url.size() > host && url[host] != '/' &&
           url.size() <= max_url_bytes &&
           std::ranges::all_of(url, [](char letter) { return letter > ' ' && letter <= '~'; });
}

bool is_store_url(std::string_view text) {
    if (const auto flaw = flaw_of_store_url(std::string{text})) throw ConfigError{*flaw};
    return true;
}

bool is_host_and_port(std::string_view text) try {
    const ServerAddress address = parse_address(text);
    return fold_text(text) == fmt::format("{}:{}", fold_text(address.host), address.port);
} catch (const std::invalid_argument&) {
    return false;
}

bool holds_path(const SettingValue& value) { return value.text && value.text->find('\0') == std::string::npos; }

Setting folder_setting(const std::string& key, std::string& field) {
    const auto set = [&field](const SettingValue& value) {
        if (holds_path(value)) field = value.text == "" ? "" : (value.folder / value.text.value_or("")).string();
        return holds_path(value);
    };
    return {key, "the quoted path of a folder", set, [&field] { return SettingValue{.text = field}; }};
}

Setting words_setting(const std::string& key, WordList& field, std::string& file) {
    const auto set = [&field, &file](const SettingValue& value) {
        if (!holds_path(value)) return false;
        const bool none = value.text == "" || fold_text(*value.text) == "none";
        file = none ? "" : (value.folder / *value.text).string();
        field = none ? WordList{} : read_word_file(file);
        return true;
    };
    const auto get = [&field, &file] { return SettingValue{.text = file.empty() ? "none" : file, .words = field}; };
    return {key, R"(the quoted path of a text file, or "none")", set, get};
}

// Parties choose a map by its name, so files of one name in different folders are numbered.
std::string name_for_map(const std::filesystem::path& path, std::span<const MapFile> earlier) {
    const auto same = std::ranges::find(earlier, path.string(), &MapFile::path);
    if (same != earlier.end()) return same->map.name;
    std::string name = clean_text(path.stem().string(), max_room_characters);
    const auto has_name = [&](const MapFile& file) { return fold_text(file.map.name) == fold_text(name); };
    for (int number = 2; std::ranges::any_of(earlier, has_name); ++number) {
        const std::string suffix = fmt::format(" {}", number);
        name = clean_text(path.stem().string(), max_room_characters - suffix.size()) + suffix;
    }
    return name;
}

MapFile read_map_file(const std::filesystem::path& path, std::span<const MapFile> earlier) {
    if (is_stream(path)) throw ConfigError{path.string() + " is a pipe or a device, and a map must be a file"};
    try {
        return {path.string(), read_map(name_for_map(path, earlier), read_file(path, max_map_bytes))};
    } catch (const MapError& error) {
        constexpr std::string_view line = "line ";
        const std::string cause = error.what();
        throw ConfigError{path.string() + ":" + (cause.starts_with(line) ? cause.substr(line.size()) : " " + cause)};
    } catch (const std::system_error& error) {
        std::vector<std::string> names;
        for (const Map& map : built_in_maps()) names.push_back(quote(map.name));
        throw ConfigError{fmt::format("{}; the built-in maps are {}", error.what(), fmt::join(names, ", "))};
    }
}

// `text` is a built-in map's name, a path from `folder`, or "none".
std::optional<Map> find_map(const std::string& text, const std::filesystem::path& folder, std::vector<MapFile>& files) {
    if (text.empty() || fold_text(text) == "none") return std::nullopt;
    if (const Map* built_in = map_named(built_in_maps(), text)) return *built_in;
    return files.emplace_back(read_map_file(folder / text, files)).map;
}

std::string source_of(const Map& map, const std::vector<MapFile>& files) {
    const auto file = std::ranges::find(files, map, &MapFile::map);
    return file != files.end() ? file->path : map.name;
}

Setting map_setting(const std::string& key, std::optional<Map>& field, std::vector<MapFile>& files) {
    const auto set = [&field, &files](const SettingValue& value) {
        if (!holds_path(value)) return false;
        field = find_map(value.text.value_or(""), value.folder, files);
        return true;
    };
    const auto get = [&field, &files] {
        return field ? SettingValue{.text = source_of(*field, files), .maps = {*field}} : SettingValue{.text = "none"};
    };
    return {key, R"(the quoted name of a built-in map, the path of a file, or "none")", set, get};
}

// A list, or one text with commas, which is easier on a command line.
std::optional<std::vector<std::string>> items_of(const SettingValue& value) {
    if (value.list || !value.text) return value.list;
    std::vector<std::string> items;
    for (std::string_view rest = *value.text; !rest.empty();) items.emplace_back(take_item(rest, ','));
    return items;
}

Setting rotation_setting(const std::string& key, std::vector<RotationEntry>& field, std::vector<MapFile>& files) {
    const auto set = [&field, &files](const SettingValue& value) {
        const auto items = items_of(value);
        if (!items || std::ssize(*items) > max_rounds) return false;
        std::vector<RotationEntry> rotation;
        for (std::string_view item : *items) {
            const std::string_view name = take_item(item, ':');
            const std::optional<Mode> mode = mode_named(name);
            if (!mode || traits_of(*mode).solo()) {
                throw ConfigError{quote(name) + " cannot be in a rotation; write " + group_mode_names()};
            }
            item.remove_prefix(std::min(item.size(), item.find_first_not_of(' ')));
            if (item.find('\0') != std::string_view::npos) return false;
            rotation.push_back({*mode, find_map(std::string{item}, value.folder, files)});
        }
        field = rotation;
        return true;
    };
    const auto get = [&field, &files] {
        SettingValue value{.list = std::vector<std::string>{}};
        for (const RotationEntry& entry : field) {
            value.list->push_back(std::string{name_of(entry.mode)} +
                                  (entry.map ? ":" + source_of(*entry.map, files) : ""));
            if (entry.map) value.maps.push_back(*entry.map);
        }
        return value;
    };
    constexpr auto allowed =
        R"(a list of at most {} modes, each with or without a map, such as ["arena", "tron:yard"])";
    return {key, fmt::format(allowed, max_rounds), set, get};
}

Setting teams_setting(const std::string& key, std::uint8_t& field) {
    Setting setting = whole(key, field, {0, max_teams});
    setting.allowed = fmt::format("0 for none, or a whole number from 2 to {}", max_teams);
    setting.set = [set = setting.set](const SettingValue& value) { return value.number != 1 && set(value); };
    return setting;
}

Setting subnets_setting(const std::string& key, std::vector<Subnet>& field) {
    const auto set = [&field](const SettingValue& value) {
        const auto items = items_of(value);
        if (!items) return false;
        const std::string joined = fmt::to_string(fmt::join(*items, ","));
        std::vector<Subnet> subnets;
        for (std::string_view rest = joined; !rest.empty();) {
            const std::optional<Subnet> subnet = parse_subnet(take_item(rest, ','));
            if (!subnet) return false;
            subnets.push_back(*subnet);
        }
        field = subnets;
        return true;
    };
    const auto get = [&field] {
        std::vector<std::string> texts(field.size());
        std::ranges::transform(field, texts.begin(), [](Subnet subnet) { return to_string(subnet); });
        return SettingValue{.list = texts};
    };
    return {key, R"(a list of addresses or ranges, such as ["127.0.0.1", "10.0.0.0/8"])", set, get};
}

Setting secret(Setting setting) {
    setting.secret = true;
    return setting;
}

Setting at_start(Setting setting) {
    setting.needs_restart = true;
    return setting;
}

}  // namespace

std::vector<Setting> settings_of(RoomSettings& room, const std::string& table, std::vector<MapFile>& map_files) {
    Setup& setup = room.setup;
    return {
        choice(table + ".mode", setup.mode, all_modes),
        whole(table + ".seats", setup.seats, {1, max_seats}),
        whole(table + ".bots", room.bots, {0, max_seats}),
        choice(table + ".bot_strength", room.bot_strength, all_strengths),
        whole_or("auto", table + ".width", setup.width, {min_side, max_side}),
        whole_or("auto", table + ".height", setup.height, {min_side, max_side}),
        map_setting(table + ".map", room.map, map_files),
        choice(table + ".speed", room.speed, all_speeds),
        teams_setting(table + ".teams", setup.teams),
        flag_setting(table + ".pickups", setup.pickups),
        whole(table + ".min_players", room.min_players, {1, max_seats}),
        whole(table + ".wins", room.wins, {0, max_wins}),
        whole(table + ".rounds", room.rounds, {0, max_rounds}),
        rotation_setting(table + ".rotation", room.rotation, map_files),
        flag_setting(table + ".ranked", room.ranked),
        seconds_setting(table + ".round_seconds", setup.round_length, {0, seconds_a_day}),
        seconds_setting(table + ".hunger_seconds", setup.hunger, {0, 3600}),
        seconds_setting(table + ".respawn_seconds", setup.respawn_delay, {0, 600}),
        whole(table + ".bug_percent", setup.bug_percent, {0, 100}),
        whole(table + ".portal_percent", setup.portal_percent, {0, 100}),
        whole_or("random", table + ".seed", room.seed, {0, std::numeric_limits<std::int64_t>::max()}),
    };
}

std::vector<Setting> settings_of(Config& config) {
    const auto password = fmt::format("a quoted text of at most {} bytes", max_password_bytes);
    const auto link =
        fmt::format(R"(a link such as "https://snake.example.org/", of at most {} ASCII characters)", max_url_bytes);
    const auto store_url = R"(a quoted postgresql:// URL, or "" for SQLite)";
    const auto fleet_name = fmt::format("a quoted name of at most {} lower-case letters, digits and -", max_fleet_name);
    const auto host_and_port = R"(a host and a port, such as "snake.example.org:7334", or "")";

    ServerSettings& server = config.server;
    std::vector<Setting> settings{
        line_setting("server.name", server.name, 1, max_server_name_characters),
        secret(string_setting("server.password", server.password, password, is_password)),
        at_start(ip_setting("server.bind", config.bind.ip)),
        at_start(whole("server.port", config.bind.port, any_port)),
        whole("server.max_players", server.max_players, {1, most_players}),
        whole("server.per_address", server.per_address, {1, most_players}),
        whole("server.max_rooms", server.max_rooms, {1, most_players}),
        flag_setting("server.parties", server.parties),
        choice("server.chat", server.chat, all_chat_modes),
        words_setting("server.blocked_words", server.blocked_words, config.word_file),
        at_start(flag_setting("server.upnp", config.upnp)),
        at_start(flag_setting("web.enabled", config.web.enabled)),
        at_start(folder_setting("web.root", config.web.root)),
        at_start(string_setting("web.public_url", config.web.public_url, link, is_link)),
        at_start(subnets_setting("web.trusted_proxies", config.web.trusted_proxies)),
        whole("lag.wait_ticks", server.lag.wait_ticks, {0, 300}),
        whole("lag.suspensions", server.lag.suspensions, {0, 100}),
        seconds_setting("lag.seat_seconds", server.lag.seat_time, {0, 3600}),
        flag_setting("lag.last_look", server.lag.last_look),
        at_start(ip_setting("http.bind", config.http_ip)),
        at_start(whole_or("off", "http.port", config.http_port, any_port)),
        choice("log.level", config.log_level, std::array{Severity::info, Severity::warning},
               [](Severity level) { return level == Severity::info ? "info" : "warning"; }),
        megabytes_setting("replays.max_megabytes", config.replay_bytes, {0, 1'000'000}),
        flag_setting("replays.public", server.public_replays),
        at_start(secret(string_setting("store.url", config.store_url, store_url, is_store_url))),
        at_start(string_setting("fleet.name", config.fleet.name, fleet_name, is_fleet_name)),
        at_start(string_setting("fleet.address", config.fleet.address, host_and_port, is_host_and_port)),
        at_start(seconds_setting("agones.empty_seconds", config.agones_empty_time, {0, seconds_a_day})),
    };
    std::ranges::move(settings_of(server.room, "room", config.map_files), std::back_inserter(settings));
    for (auto& [name, room] : server.rooms) {
        std::ranges::move(settings_of(room, "rooms." + name, config.map_files), std::back_inserter(settings));
    }
    return settings;
}

}  // namespace snake
