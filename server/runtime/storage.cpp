#include "server/runtime/storage.hpp"

#include "server/records/database.hpp"
#include "server/records/room_thread.hpp"
#include "shared/platform/key_file.hpp"
#include "shared/platform/wall_clock.hpp"

namespace snake {
namespace {

KeyPair server_identity(const StoreAddress& store, const LogLine& log) {
    const std::filesystem::path file = make_data_folder(store.data_folder) / "server.key";
    if (store.shared()) return shared_identity(store);
    try {
        return load_or_create_identity(file);
    } catch (const std::system_error& error) {
        // On a full or read-only disk, play with a temporary key. But never replace one that players may already trust.
        if (std::filesystem::exists(file)) throw;
        log(Severity::warning, std::string{error.what()} + "; the server has a new key for this run only");
        return KeyPair::generate();
    }
}

}  // namespace

std::filesystem::path make_data_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw std::system_error{error, "cannot make the data folder " + folder.string()};
    return folder;
}

Storage::Storage(const StoreAddress& store, LogLine log, std::uint64_t replay_bytes, std::optional<FleetServer> home)
    : log_{std::move(log)},
      home_{home && store.shared() ? *home : FleetServer{}},
      identity_{server_identity(store, log_)},
      records_{store, [this](const std::string& line) { log_(Severity::warning, line); }, replay_bytes} {
    if (home) rooms_ = open_room_store(store, home_, std::bind_front(log_, Severity::warning));
}

Day Storage::today() const { return utc_today(); }

}  // namespace snake
