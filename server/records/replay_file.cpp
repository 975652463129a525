#include "server/records/replay_file.hpp"

#include <fmt/chrono.h>

#include "shared/replay/replay.hpp"

namespace snake {
namespace {

std::filesystem::path new_replay_path(const std::filesystem::path& folder, Mode mode, std::chrono::sys_seconds time) {
    std::filesystem::create_directories(folder);
    return folder / fmt::format("{:%Y%m%d-%H%M%S}-{}-{:08x}{}", fmt::gmtime(time.time_since_epoch().count()),
                                name_of(mode), static_cast<std::uint32_t>(random_number()), replay_extension);
}

LockedFile open_locked(const std::filesystem::path& path, LockedFile::Access access) {
    std::optional<LockedFile> file = LockedFile::open(path, access);
    if (!file) throw std::runtime_error{"cannot lock " + path.string()};
    return std::move(*file);
}

// Names, since a path takes several times the memory and a folder may hold very many.
std::vector<std::string> replay_names(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator{folder, missing}) {
        if (entry.path().extension() == replay_extension) names.push_back(entry.path().filename().string());
    }
    return names;
}

}  // namespace

ReplayFile::ReplayFile(const std::filesystem::path& folder, Mode mode, std::chrono::sys_seconds began_at)
    : path_{new_replay_path(folder, mode, began_at)}, file_{open_locked(path_, LockedFile::Access::create_new)} {}

// On a full disk each round would otherwise leave an empty file behind.
ReplayFile::~ReplayFile() {
    std::error_code ignored;
    if (!begun_) std::filesystem::remove(path_, ignored);
}

void ReplayFile::append(ByteView bytes) {
    if (bytes.empty()) return;
    if (!file_) {
        if (!std::filesystem::exists(path_)) throw std::runtime_error{path_.string() + " has been deleted"};
        file_ = open_locked(path_, LockedFile::Access::append);
    }
    file_->append(bytes);
    begun_ = true;
}

std::vector<std::string> prune_replays(const std::filesystem::path& folder, std::uint64_t limit,
                                       const ReplayFilter& favoured, const ReplayFilter& kept) {
    std::vector<std::string> names = replay_names(folder);
    const auto rest = std::ranges::partition(names, std::not_fn(favoured));
    std::sort(names.begin(), rest.begin());  // a name begins with its round's time
    std::ranges::sort(rest);
    std::vector<std::string> removed;
    std::uint64_t total = 0;
    for (const std::string& name : names) total += disk_usage(folder / name);
    std::optional<std::system_error> failure;
    for (const std::string& name : names) {
        if (total <= limit) break;
        const std::filesystem::path oldest = folder / name;
        const std::uint64_t size = disk_usage(oldest);
        if (size == 0 || !inspect_replay(oldest).info) continue;
        // Its writer unlocks it only after saving its scores, so `kept` is asked while we hold the lock.
        const auto lock = LockedFile::open(oldest, LockedFile::Access::read);
        if (!lock || kept(name)) continue;
        std::error_code error;
        if (std::filesystem::remove(oldest, error)) {
            total -= std::min(total, size);
            removed.push_back(name);
        }
        if (error && !failure) failure.emplace(error, "cannot delete " + oldest.string());
    }
    if (failure) throw std::system_error{*failure};
    return removed;
}

}  // namespace snake
