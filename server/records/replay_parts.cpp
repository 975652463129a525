#include "server/records/replay_parts.hpp"

#include "server/records/replay_table.hpp"
#include "shared/platform/files.hpp"
#include "shared/replay/replay.hpp"

namespace snake {
namespace {

// With the answers of `download_replay`.
std::optional<Bytes> read_finished_replay(const std::filesystem::path& path) {
    if (std::filesystem::file_size(path) > max_fetched_replay_bytes) return Bytes{};
    const std::string content = read_file(path, max_fetched_replay_bytes);
    Bytes file{content.begin(), content.end()};
    // Without its footer, another server that shares the folder may still be playing it.
    const bool finished = find_footer(ByteView{file}.last(std::min<std::size_t>(file.size(), 1024))) ||
                          LockedFile::open(path, LockedFile::Access::read);
    return finished && !file.empty() ? std::optional{std::move(file)} : std::nullopt;
}

}  // namespace

ReplayPart read_replay_part(const StoreAddress& store, Database& database, const AskReplay& asked,
                            const std::vector<std::string>& listed_rooms) {
    try {
        std::optional<Bytes> file = store.shared()
                                        ? download_replay(database, asked.name, max_fetched_replay_bytes)
                                        : read_finished_replay(replay_folder(store.data_folder) / asked.name);
        if (!file) return {asked};
        if (file->empty()) return {asked, ReplayPart::Status::too_large};
        // An unlisted room's name is all that keeps strangers out of it.
        if (std::ranges::count(listed_rooms, RecordReader{*file}.header().room) == 0) file = without_room_name(*file);
        const ByteView rest = ByteView{*file}.subspan(std::min<std::size_t>(asked.offset, file->size()));
        const ByteView part = rest.first(std::min(rest.size(), replay_part_bytes));
        return {asked, ReplayPart::Status::found, static_cast<std::uint32_t>(file->size()), {part.begin(), part.end()}};
    } catch (const std::runtime_error&) {
        return {asked, ReplayPart::Status::gone};
    }
}

}  // namespace snake
