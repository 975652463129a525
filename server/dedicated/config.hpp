// Everything that a host can set, and reading it from a file and the command line.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <vector>

#include "server/core/settings.hpp"
#include "server/runtime/game_port.hpp"
#include "server/runtime/storage.hpp"

namespace snake {

// A host's own map, and where it was read from.
struct MapFile {
    std::string path;
    Map map;

    bool operator==(const MapFile&) const = default;
};

struct Config {
    ServerSettings server;
    Address bind{any_ip, default_port};
    Ip http_ip = loopback_ip;
    std::optional<std::uint16_t> http_port;  // otherwise off
    Severity log_level = Severity::info;
    std::uint64_t replay_bytes = default_replay_bytes;
    std::chrono::seconds agones_empty_time{60};  // zero for no limit
    bool upnp = false;
    WebSettings web{};  // with no root, the installed or built page is served
    std::vector<MapFile> map_files{};
    std::string word_file{};  // where `server.blocked_words` was read from
    std::string store_url{};
    FleetServer fleet{};  // with no name, the host's is taken

    bool operator==(const Config&) const = default;
};

struct ConfigSources {
    std::optional<std::filesystem::path> file;
    std::vector<std::string> overrides;  // each KEY=VALUE; they win over the file, and later ones over earlier
};

// Its text has a line for each mistake: where it is, the key, and what is allowed.
class ConfigError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Throws ConfigError.
Config load_config(const ConfigSources& sources);

// A KEY = VALUE line for every setting, with the secrets hidden.
std::string describe(Config config);

// What a reload makes of the settings that the sources now give.
struct Reloaded {
    Config config;
    std::vector<std::string> applied;       // keys
    std::vector<std::string> need_restart;  // these keep their running values in `config`
};

Reloaded merge_reload(Config running, Config wanted);

}  // namespace snake
