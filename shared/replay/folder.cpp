// Replays as files: loading one, and listing a folder of them.
#include <fstream>

#include "shared/platform/files.hpp"
#include "shared/replay/replay.hpp"

namespace snake {
namespace {

constexpr std::size_t usual_header_bytes = 4096;  // enough for a room of some fifty snakes
constexpr std::size_t longest_header_bytes = std::size_t{1} << 20U;
constexpr std::size_t longest_footer_bytes = 256;

std::string sentence_about(const std::filesystem::path& file, const ReplayError& error) {
    return file.string() + " " + error.what();
}

Bytes read_part(std::ifstream& stream, std::uintmax_t offset, std::uintmax_t count) {
    std::string part(static_cast<std::size_t>(count), '\0');
    stream.seekg(static_cast<std::streamoff>(offset)).read(part.data(), static_cast<std::streamsize>(count));
    if (!stream) throw ReplayError{"cannot be read"};
    return {part.begin(), part.end()};
}

ReplayInfo read_header(std::ifstream& stream, std::uintmax_t size) {
    const auto within = [&](std::uintmax_t most) {
        return info_of(RecordReader{read_part(stream, 0, std::min(size, most))}.header());
    };
    try {
        return within(usual_header_bytes);
    } catch (const ReplayError&) {
        return within(longest_header_bytes);
    }
}

}  // namespace

void with_replay_file(const std::filesystem::path& file, const std::function<void(ByteView)>& use) {
    const std::string content = read_file(file, max_replay_bytes);
    try {
        use(Bytes{content.begin(), content.end()});
    } catch (const ReplayError& error) {
        throw ReplayError{sentence_about(file, error), error.english};
    }
}

Replay load_replay(const std::filesystem::path& file) {
    std::optional<Replay> replay;
    with_replay_file(file, [&](ByteView bytes) { replay.emplace(bytes); });
    return std::move(replay).value();
}

ListedReplay inspect_replay(const std::filesystem::path& file) {
    try {
        std::error_code failure;
        const std::uintmax_t size = std::filesystem::file_size(file, failure);
        if (failure) throw ReplayError{"cannot be read: " + failure.message()};
        std::ifstream stream{file, std::ios::binary};
        ReplayInfo info = read_header(stream, size);
        const std::uintmax_t tail = std::min<std::uintmax_t>(size, longest_footer_bytes);
        info.footer = find_footer(read_part(stream, size - tail, tail));
        return {.file = file, .info = std::move(info)};
    } catch (const ReplayError& error) {
        return {.file = file, .problem = sentence_about(file, error)};
    }
}

// A server names each file by when its round began, so no file need be opened to order them.
std::vector<std::filesystem::path> replay_files(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator{folder, missing}) {
        if (entry.path().extension() == replay_extension) files.push_back(entry.path());
    }
    std::ranges::sort(files, std::greater{}, &std::filesystem::path::native);
    return files;
}

std::vector<ListedReplay> list_replays(const std::filesystem::path& folder, std::size_t most) {
    std::vector<ListedReplay> listed;
    for (const std::filesystem::path& file : replay_files(folder)) {
        if (listed.size() == most) break;
        listed.push_back(inspect_replay(file));
    }
    return listed;
}

}  // namespace snake
