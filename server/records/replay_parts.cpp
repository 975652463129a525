#include "server/records/replay_parts.hpp"

#include "shared/platform/files.hpp"
#include "shared/replay/format.hpp"

namespace snake {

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
        // An unlisted room's name is all that keeps strangers out of it.
        if (std::ranges::count(listed_rooms, RecordReader{file}.header().room) == 0) file = without_room_name(file);
        const ByteView rest = ByteView{file}.subspan(std::min<std::size_t>(asked.offset, file.size()));
        const ByteView part = rest.first(std::min(rest.size(), replay_part_bytes));
        return {asked, ReplayPart::Status::found, static_cast<std::uint32_t>(file.size()), {part.begin(), part.end()}};
    } catch (const std::runtime_error&) {
        return {asked, ReplayPart::Status::gone};
    }
}

}  // namespace snake
