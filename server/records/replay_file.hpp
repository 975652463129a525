// The replay folder as the server writes it: new files, and the pruning of old ones.
// A file is locked while it is written, so that no server that shares the folder prunes it.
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

    [[nodiscard]] std::string name() const { return file_.path().filename().string(); }

private:
    LockedFile file_;
    bool begun_ = false;
};

// Removes the oldest replays until the folder's take at most `limit` bytes. It spares those whose names are `kept`,
// those being written, and any file that this version cannot read.
void prune_replays(const std::filesystem::path& folder, std::uint64_t limit,
                   const std::function<bool(const std::string&)>& kept);

}  // namespace snake
