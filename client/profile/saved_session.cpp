#include "client/profile/saved_session.hpp"

#include <algorithm>
#include <fstream>
#include <system_error>

namespace snake {
namespace {

// A file is empty, or has a line of this word, the token in hex, the SessionId's two numbers, and the room. Older
// files go on to list the other players at the screen, whom the server now hands back itself.
constexpr std::string_view session_format = "seat-1";

}  // namespace

SavedSession::SavedSession(const std::filesystem::path& folder, Address server, const std::string& room) {
    std::filesystem::create_directories(folder);
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
    std::string stem = to_string(server.ip) + "-" + std::to_string(server.port) + ".";
    std::ranges::replace(stem, ':', '_');  // which Windows refuses in a name
    for (int number = 1; number <= most_windows; ++number) {
        const auto path = folder / (stem + std::to_string(number));
        if (file_ && !std::filesystem::exists(path)) return;
        std::optional<LockedFile> file = LockedFile::open(path, LockedFile::Access::append, Readers::owner);
        if (!file) continue;
        const bool adopted = adopt(path, room);
        if (adopted || !file_) file_ = std::move(file);
        if (adopted) return;
    }
    if (!file_) throw std::runtime_error{std::to_string(most_windows) + " windows are on this server already."};
}

bool SavedSession::adopt(const std::filesystem::path& path, const std::string& room) {
    std::ifstream in{path};
    std::string format;
    std::string hex;
    SessionId session_id;
    std::string saved_room;
    std::getline(in >> format >> hex >> session_id.run >> session_id.number >> std::ws, saved_room);

    Token token{};
    if (!in || format != session_format || !from_hex(hex, token)) return false;
    if (!room.empty() && fold_text(room) != fold_text(saved_room)) return false;
    token_ = token;
    earlier_session_ = session_id;
    return true;
}

bool SavedSession::save(SessionId session, const std::string& room) {
    return store(std::string{session_format} + " " + to_hex(token_) + " " + std::to_string(session.run) + " " +
                 std::to_string(session.number) + " " + room + "\n");
}

bool SavedSession::store(const std::string& line) {
    try {
        file_->overwrite(line);
        return true;
    } catch (const std::system_error&) {
        return false;
    }
}

}  // namespace snake
