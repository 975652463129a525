// A running dedicated server, as the admin, the HTTP routes and Agones see it. Any thread may call it.
#pragma once

#include "server/dedicated/config.hpp"
#include "server/dedicated/log.hpp"
#include "server/dedicated/sanctions.hpp"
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
    [[nodiscard]] const StoreAddress& store() const { return store_; }
    SanctionList& sanctions() { return sanctions_; }
    [[nodiscard]] ServerSettings settings() const;

    // Reads the sources again, logs the outcome and returns it. After an error, which it throws, nothing has changed.
    std::string reload();

private:
    class BanningServices final : public Storage {
    public:
        BanningServices(const StoreAddress& store, Log& log, const Config& config, std::vector<Ban> first_bans);
        std::optional<Notice> ban_on(const PublicKey& identity, Ip ip) override;

        std::vector<Ban> bans;  // only the game thread touches them
    };

    std::string apply(const Config& wanted);
    void enforce(Sanctions sanctions);

    ConfigSources sources_;
    std::mutex reloading_;
    mutable std::mutex config_guard_;
    Config config_;
    StoreAddress store_;
    Log* log_;
    SanctionList sanctions_{store_};
    BanningServices services_;
    GameThread game_;
    std::jthread sanctions_watcher_;
};

}  // namespace snake
