#include "client/profile/saved_session.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <system_error>

namespace snake {
namespace {

// A slot is empty, or one line: this word, the token in hex, the two numbers of the stay, and the room.
constexpr std::string_view slot_format = "seat-1";

}  // namespace

SavedSession::SavedSession(const std::filesystem::path& folder, Address server, const std::string& room) {
    std::filesystem::create_directories(folder);
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
    for (int number = 1; number <= most_windows; ++number) {
        const auto path =
            folder / (to_string(server.ip) + "-" + std::to_string(server.port) + "." + std::to_string(number));
        if (file_ && !std::filesystem::exists(path)) return;
        File file = lock(path);
        if (!file) continue;
        const bool adopted = adopt(path, room);
        if (adopted || !file_) file_ = std::move(file);
        if (adopted) return;
    }
    if (!file_) throw std::runtime_error{std::to_string(most_windows) + " windows are on this server already."};
}

SavedSession::File SavedSession::lock(const std::filesystem::path& path) {
    File file{std::fopen(path.c_str(), "ae")};
    if (!file) throw std::system_error{errno, std::generic_category(), "cannot write " + path.string()};
    if (::flock(::fileno(file.get()), LOCK_EX | LOCK_NB) != 0) file.reset();
    return file;
}

bool SavedSession::adopt(const std::filesystem::path& path, const std::string& room) {
    std::ifstream in{path};
    std::string format;
    std::string hex;
    SessionId session_id;
    std::string saved_room;
    std::getline(in >> format >> hex >> session_id.run >> session_id.player >> std::ws, saved_room);

    Token token{};
    if (!in || format != slot_format || !from_hex(hex, token)) return false;
    if (!room.empty() && fold_text(room) != fold_text(saved_room)) return false;
    token_ = token;
    earlier_session_ = session_id;
    return true;
}

bool SavedSession::save(const Welcome& welcome) {
    return store(std::string{slot_format} + " " + to_hex(token_) + " " + std::to_string(welcome.session_id.run) + " " +
                 std::to_string(welcome.session_id.player) + " " + welcome.room + "\n");
}

// In place, because a renamed file would not carry the lock.
bool SavedSession::store(const std::string& line) {
    return ::ftruncate(::fileno(file_.get()), 0) == 0 && std::fputs(line.c_str(), file_.get()) >= 0 &&
           std::fflush(file_.get()) == 0;
}

}  // namespace snake
