#include "server/records/replay_file.hpp"

#include <fmt/chrono.h>
#include <sys/file.h>

#include <cerrno>

#include "shared/replay/replay.hpp"

namespace snake {
namespace {

// Null if it cannot be opened, or another holds the lock. The lock goes with the handle, or with its process.
ReplayFile::Handle open_locked(const std::filesystem::path& path, const char* mode) {
    ReplayFile::Handle handle{std::fopen(path.c_str(), mode), &std::fclose};
    if (handle && ::flock(::fileno(handle.get()), LOCK_EX | LOCK_NB) != 0) handle.reset();
    return handle;
}

std::filesystem::path new_replay_path(const std::filesystem::path& folder, Mode mode, std::chrono::sys_seconds time) {
    std::filesystem::create_directories(folder);
    return folder / fmt::format("{:%Y%m%d-%H%M%S}-{}-{:08x}{}", fmt::gmtime(time.time_since_epoch().count()),
                                name_of(mode), static_cast<std::uint32_t>(random_number()), replay_extension);
}

[[noreturn]] void fail_to_write(const std::filesystem::path& path) {
    throw std::system_error{errno, std::generic_category(), "cannot write " + path.string()};
}

// Zero if another server has just pruned it.
std::uint64_t size_on_disk(const std::filesystem::path& file) {
    std::error_code gone;
    const std::uintmax_t size = std::filesystem::file_size(file, gone);
    return gone ? 0 : size;
}

}  // namespace

ReplayFile::ReplayFile(const std::filesystem::path& folder, Mode mode, std::chrono::sys_seconds began_at)
    : path_{new_replay_path(folder, mode, began_at)}, handle_{open_locked(path_, "wbxe")} {
    if (!handle_) fail_to_write(path_);
}

// On a full disk each round would otherwise leave an empty file behind.
ReplayFile::~ReplayFile() {
    std::error_code ignored;
    if (!begun_) std::filesystem::remove(path_, ignored);
}

void ReplayFile::append(ByteView bytes) {
    if (bytes.empty()) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), handle_.get()) != bytes.size() || std::fflush(handle_.get()) != 0) {
        fail_to_write(path_);
    }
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
        if (size == 0) continue;
        // Its writer lets go only after entering its scores, so `kept` is asked with the lock in hand.
        const ReplayFile::Handle lock = open_locked(oldest, "rbe");
        if (!lock || kept(oldest.filename().string()) || !inspect_replay(oldest).info) continue;
        std::filesystem::remove(oldest);
        total -= std::min(total, size);
    }
}

}  // namespace snake
