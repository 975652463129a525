// A running dedicated server, as the admin, the HTTP routes and Agones see it. Any thread may call it.
#pragma once

#include "server/dedicated/bans.hpp"
#include "server/dedicated/config.hpp"
#include "server/dedicated/log.hpp"
#include "server/runtime/game_thread.hpp"
#include "server/runtime/storage.hpp"

namespace snake {

class DedicatedServer {
public:
    // `config` is what `sources` gave. `on_end` is called when the game thread ends.
    DedicatedServer(ConfigSources sources, const Config& config, Transport& transport,
                    const std::filesystem::path& data_folder, Log& log, std::function<void()> on_end);

    GameThread& game() { return game_; }
    Records& records() { return services_.records(); }
    Log& log() { return *log_; }
    [[nodiscard]] const PublicKey& public_key() const { return services_.identity().public_key; }
    [[nodiscard]] const std::filesystem::path& data_folder() const { return data_folder_; }
    [[nodiscard]] ServerSettings settings() const;

    // Reads the sources again, logs the outcome and returns it. After an error, which it throws, nothing has changed.
    std::string reload();

    // Those that have ended too.
    std::vector<Ban> bans();

    // If the list cannot be saved this throws, and the list holds until the server stops.
    void set_bans(const std::vector<Ban>& bans);

private:
    class BanningServices final : public Storage {
    public:
        BanningServices(const std::filesystem::path& data_folder, Log& log, const Config& config);
        std::optional<Notice> ban_on(const PublicKey& identity, Ip ip) override;

        std::vector<Ban> bans;  // only the game thread touches them
    };

    std::string apply(const Config& wanted);

    ConfigSources sources_;
    std::mutex reloading_;
    mutable std::mutex config_guard_;
    Config config_;
    std::filesystem::path data_folder_;
    Log* log_;
    BanningServices services_;
    GameThread game_;
};

}  // namespace snake
