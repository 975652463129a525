// One window's session token for one server, kept in a file. The window locks the file, and the system frees the lock
// when the process dies. So a restarted client finds its token and resumes, and a second live window does not.
#pragma once

#include <filesystem>
#include <memory>

#include "shared/net/address.hpp"
#include "shared/platform/files.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

class SavedSession {
public:
    static constexpr int most_windows = 64;  // on one server

    // Prefers a file left by a dead window that was in `room`, or in any room if that is empty. Throws
    // std::runtime_error.
    SavedSession(const std::filesystem::path& folder, Address server, const std::string& room);

    [[nodiscard]] const Token& token() const { return token_; }
    [[nodiscard]] std::optional<SessionId> earlier_session() const { return earlier_session_; }

    // False if the disk would not take it.
    bool save(SessionId session, const std::string& room);

    // For when the seat is given up.
    bool clear() { return store(""); }

private:
    bool adopt(const std::filesystem::path& path, const std::string& room);
    bool store(const std::string& line);

    std::optional<LockedFile> file_;
    Token token_ = random_bytes<Token>();
    std::optional<SessionId> earlier_session_;
};

}  // namespace snake
