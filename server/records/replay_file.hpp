// The replay folder as the server writes it: new files, and the pruning of old ones.
// A file is locked while it is open, so that no server that shares the folder prunes it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "shared/base/bytes.hpp"
#include "shared/game/setup.hpp"
#include "shared/platform/files.hpp"

namespace snake {

// Failures throw std::system_error naming the path.
class ReplayFile {
public:
    // The name is made of the time, the mode and a random number: never of a user's text.
    ReplayFile(const std::filesystem::path& folder, Mode mode, std::chrono::sys_seconds began_at);
    ~ReplayFile();

    void append(ByteView bytes);

    // Gives up the descriptor and the lock until the next `append`.
    void close() { file_.reset(); }

    [[nodiscard]] bool is_open() const { return file_.has_value(); }
    [[nodiscard]] std::string name() const { return path_.filename().string(); }

private:
    std::filesystem::path path_;
    std::optional<LockedFile> file_;
    bool begun_ = false;
};

// Removes replays until they take at most `limit` bytes of the disk: the oldest first, and those that are `favoured`
// only after all others. It spares those that are `kept`, those that are locked, and any file that this version cannot
// read. One that cannot be deleted is passed over, and thrown at the end. Returns the names of those that it removed.
using ReplayFilter = std::function<bool(const std::string& name)>;
std::vector<std::string> prune_replays(const std::filesystem::path& folder, std::uint64_t limit,
                                       const ReplayFilter& favoured, const ReplayFilter& kept);

}  // namespace snake
