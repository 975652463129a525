#include "server/records/replay_file.hpp"

#include <fmt/chrono.h>
#include <cerrno>

#include "shared/replay/replay.hpp"

namespace snake {
namespace {

std::filesystem::path new_replay_path(const std::filesystem::path& folder, Mode mode, std::chrono::sys_seconds time) {
    std::filesystem::create_directories(folder);
    return folder / fmt::format("{:%Y%m%d-%H%M%S}-{}-{:08x}{}", fmt::gmtime(time.time_since_epoch().count()),
                                name_of(mode), static_cast<std::uint32_t>(random_number()), replay_extension);
}

LockedFile create_locked(const std::filesystem::path& path) {
    std::optional<LockedFile> file = LockedFile::open(path, LockedFile::Access::create_new);
    if (!file) throw std::runtime_error{"cannot lock " + path.string()};
    return std::move(*file);
}

// Zero if another server has just pruned it.
std::uint64_t size_on_disk(const std::filesystem::path& file) {
    std::error_code gone;
    const std::uintmax_t size = std::filesystem::file_size(file, gone);
    return gone ? 0 : size;
}

}  // namespace

ReplayFile::ReplayFile(const std::filesystem::path& folder, Mode mode, std::chrono::sys_seconds began_at)
    : file_{create_locked(new_replay_path(folder, mode, began_at))} {}

// On a full disk each round would otherwise leave an empty file behind.
ReplayFile::~ReplayFile() {
    std::error_code ignored;
    if (!begun_) std::filesystem::remove(file_.path(), ignored);
}

void ReplayFile::append(ByteView bytes) {
    if (bytes.empty()) return;
    file_.append(bytes);
    begun_ = true;
}

void prune_replays(const std::filesystem::path& folder, std::uint64_t limit,
                   const std::function<bool(const std::string&)>& kept) {
    std::vector<std::filesystem::path> files = replay_files(folder);
    std::uint64_t total = 0;
    for (const std::filesystem::path& file : files) total += size_on_disk(file);
    for (; !files.empty() && total > limit; files.pop_back()) {
        const std::filesystem::path& oldest = files.back();
        const std::uint64_t size = size_on_disk(oldest);
        if (size == 0 || !inspect_replay(oldest).info) continue;
        // Its writer lets go only after entering its scores, so `kept` is asked with the lock in hand.
        const auto lock = LockedFile::open(oldest, LockedFile::Access::read);
        if (!lock || kept(oldest.filename().string())) continue;
        std::filesystem::remove(oldest);
        total -= std::min(total, size);
    }
}

}  // namespace snake
