#include "server/records/replay_parts.hpp"

#include "shared/platform/files.hpp"
#include "shared/protocol/codec.hpp"
#include "shared/replay/format.hpp"

namespace snake {
namespace {

Bytes frame_of(const record::Header& header) {
    Bytes frame;
    append_frame(encode(Record{header}), frame);
    return frame;
}

// An unlisted room's name is all that keeps strangers out of it.
void blank_unlisted_room(Bytes& file, const std::vector<std::string>& listed_rooms) {
    record::Header header = RecordReader{file}.header();
    if (std::ranges::find(listed_rooms, header.room) != listed_rooms.end()) return;
    const auto first_frame = file.begin() + signature_bytes;
    const auto rest = file.erase(first_frame, first_frame + std::ssize(frame_of(header)));
    header.room.clear();
    const Bytes blanked = frame_of(header);
    file.insert(rest, blanked.begin(), blanked.end());
}

}  // namespace

ReplayPart read_replay_part(const std::filesystem::path& folder, const AskReplay& asked,
                            const std::vector<std::string>& listed_rooms) {
    try {
        const std::filesystem::path path = folder / asked.name;
        if (std::filesystem::file_size(path) > max_fetched_replay_bytes) return {asked, ReplayPart::Status::too_large};
        const std::string content = read_file(path, max_fetched_replay_bytes);
        Bytes file{content.begin(), content.end()};
        const ByteView tail = ByteView{file}.last(std::min<std::size_t>(file.size(), 1024));
        if (!find_footer(tail) && !LockedFile::open(path, LockedFile::Access::read))
            return {asked};  // another server that shares the folder is still playing it
        blank_unlisted_room(file, listed_rooms);
        const ByteView rest = ByteView{file}.subspan(std::min<std::size_t>(asked.offset, file.size()));
        const ByteView part = rest.first(std::min(rest.size(), replay_part_bytes));
        return {asked, ReplayPart::Status::found, static_cast<std::uint32_t>(file.size()), {part.begin(), part.end()}};
    } catch (const std::runtime_error&) {
        return {asked, ReplayPart::Status::gone};
    }
}

}  // namespace snake
