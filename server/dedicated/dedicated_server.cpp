#include "server/dedicated/dedicated_server.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/platform/files.hpp"
#include "shared/platform/network.hpp"

namespace snake {
namespace {

std::string describe_reload(const Reloaded& reloaded) {
    std::string text = reloaded.applied.empty()
                           ? "settings reloaded: nothing changed"
                           : fmt::format("settings reloaded: changed {}", fmt::join(reloaded.applied, ", "));
    if (std::ranges::any_of(reloaded.applied, [](const std::string& key) { return key.starts_with("room"); })) {
        text += "; open rooms keep their settings until they close";
    }
    if (!reloaded.need_restart.empty()) {
        text += fmt::format("; a restart is needed to change {}", fmt::join(reloaded.need_restart, ", "));
    }
    return text;
}

// The default name is the host's, up to its first dot and in the letters that a name may have.
FleetServer named(FleetServer fleet) {
    if (!fleet.name.empty()) return fleet;
    const std::string host = fold_text(host_name());
    fleet.name = host.substr(0, std::min(host.find('.'), max_fleet_name));
    std::ranges::replace_if(fleet.name, [](char letter) { return !is_fleet_name({&letter, 1}); }, '-');
    return fleet;
}

}  // namespace

DedicatedServer::BanningServices::BanningServices(const StoreAddress& store, Log& log, const Config& config,
                                                  std::vector<Ban> first_bans)
    : Storage{store, std::bind_front(&Log::write, &log), config.replay_bytes, named(config.fleet)},
      bans{std::move(first_bans)} {}

std::optional<Notice> DedicatedServer::BanningServices::ban_on(const PublicKey& identity, Ip ip) {
    const auto now = wall_clock();
    const auto ban =
        std::ranges::find_if(bans, [&](const Ban& one) { return one.covers(identity, ip) && !one.over(now); });
    return ban != bans.end() ? std::optional{ban->notice(now)} : std::nullopt;
}

DedicatedServer::DedicatedServer(ConfigSources sources, const Config& config, Transport& transport,
                                 const std::filesystem::path& data_folder, Log& log, std::function<void()> on_end)
    : sources_{std::move(sources)},
      config_{config},
      store_{data_folder, config.store_url},
      log_{&log},
      services_{store_, log, config, sanctions_.current().bans},
      game_{config.server, services_.identity(), transport, services_, std::move(on_end)},
      sanctions_watcher_{
          sanctions_.watch(std::bind_front(&DedicatedServer::enforce, this), std::bind_front(&Log::warn, &log))} {}

ServerSettings DedicatedServer::settings() const {
    const std::scoped_lock lock{config_guard_};
    return config_.server;
}

std::string DedicatedServer::reload() {
    const std::scoped_lock lock{reloading_};
    try {
        if (sources_.file && is_stream(*sources_.file)) {
            throw ConfigError{sources_.file->string() + " is a pipe or a device, which cannot be read again"};
        }
        return apply(load_config(sources_));
    } catch (const std::runtime_error& error) {
        const std::string text = fmt::format("{}\nreload failed: the old settings stay", error.what());
        std::istringstream lines{text};
        for (std::string line; std::getline(lines, line);) log_->warn(line);
        throw ConfigError{text};
    }
}

std::string DedicatedServer::apply(const Config& wanted) {
    const Reloaded reloaded = merge_reload(config_, wanted);
    game_.call([&](Server& server) { server.reconfigure(reloaded.config.server); });
    services_.records().limit_replays(reloaded.config.replay_bytes);
    std::string outcome = describe_reload(reloaded);
    log_->set_level(reloaded.config.log_level);
    log_->write(reloaded.need_restart.empty() ? Severity::info : Severity::warning, outcome);

    const std::scoped_lock lock{config_guard_};
    config_ = reloaded.config;
    return outcome;
}

void DedicatedServer::enforce(Sanctions sanctions) {
    game_.call([&](Server& server) {
        services_.bans.swap(sanctions.bans);
        server.mutes().swap(sanctions.mutes);
        for (const PlayerReport& player : server.players()) {
            if (const auto notice = services_.ban_on(player.identity, player.address.ip))
                server.dismiss(player.id, *notice);
        }
    });
}

}  // namespace snake
