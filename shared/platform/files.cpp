#include "shared/platform/files.hpp"

#include <array>

#include "shared/platform/file_calls.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {
namespace {

using Access = LockedFile::Access;

[[noreturn]] void fail_on(std::string_view action, const std::filesystem::path& path,
                          std::error_code error = last_system_error()) {
    throw std::system_error{error, "cannot " + std::string{action} + " " + path.string()};
}

Descriptor open_file(const std::filesystem::path& path, Access access, Readers readers = Readers::anyone) {
    const int number = file_calls::open(path, access, readers);
    if (number < 0) fail_on(access == Access::read ? "read" : "write", path);
    return {number, {}};
}

void write_all(const Descriptor& file, std::span<const std::byte> bytes, const std::filesystem::path& path) {
    while (!bytes.empty()) {
        const std::ptrdiff_t written = file_calls::append(file, bytes);
        if (written < 0) fail_on("write", path);
        bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
}

void write_to_disk(const Descriptor& file, std::string_view content, const std::filesystem::path& path) {
    write_all(file, std::as_bytes(std::span{content}), path);
    if (!file_calls::flush_to_disk(file)) fail_on("write", path);
}

// Unlike `canonical`, this also follows a link whose target does not exist yet.
std::filesystem::path link_target(std::filesystem::path path) {
    constexpr int most_links = 40;
    for (int links = 0; std::filesystem::is_symlink(path); ++links) {
        if (links == most_links) fail_on("write", path, make_error_code(std::errc::too_many_symbolic_link_levels));
        path = path.parent_path() / std::filesystem::read_symlink(path);
    }
    return path;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
    const Descriptor file = open_file(path, Access::read);
    std::string content;
    std::array<char, 16'384> block{};
    while (const std::ptrdiff_t size = file_calls::read(file, block)) {
        if (size < 0) fail_on("read", path);
        content.append(block.data(), static_cast<std::size_t>(size));
        if (content.size() > limit)
            fail_on("read more than " + std::to_string(limit) + " bytes of", path,
                    make_error_code(std::errc::file_too_large));
    }
    return content;
}

bool is_stream(const std::filesystem::path& path) {
    std::error_code unreachable;
    return std::filesystem::is_other(path, unreachable);
}

void write_file_atomically(const std::filesystem::path& path, std::string_view content) {
    const std::filesystem::path target = link_target(path);
    std::filesystem::path draft = target;
    draft += "." + std::to_string(static_cast<std::uint32_t>(random_number()));
    const std::string failure = "cannot write " + path.string();
    const Descriptor file{file_calls::open(draft, Access::create_new, Readers::owner), failure};
    try {
        write_to_disk(file, content, path);
        if (!file_calls::replace(draft, target)) fail_on("write", path);
    } catch (const std::system_error&) {
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        throw;
    }
}

// A lock, since FAT and other file systems have no hard links with which to publish a finished file.
void write_file_once(const std::filesystem::path& path, std::string_view content) {
    const auto has_content = [&] { return std::filesystem::exists(path) && !std::filesystem::is_empty(path); };
    if (has_content()) return;  // without opening it for writing, which a read-only disk would refuse
    const Descriptor file = open_file(path, Access::append, Readers::owner);
    file_calls::lock(file, true);
    if (has_content()) return;
    try {
        write_to_disk(file, content, path);
    } catch (const std::system_error&) {
        std::filesystem::remove(link_target(path));
        throw;
    }
}

std::optional<LockedFile> LockedFile::open(const std::filesystem::path& path, Access access, Readers readers) {
    Descriptor file = open_file(path, access, readers);
    if (!file_calls::lock(file, false)) return std::nullopt;
    return LockedFile{path, std::move(file)};
}

void LockedFile::append(ByteView bytes) { write_all(descriptor_, std::as_bytes(bytes), path_); }

void LockedFile::overwrite(std::string_view content) {
    if (!file_calls::make_empty(descriptor_)) fail_on("write", path_);
    write_all(descriptor_, std::as_bytes(std::span{content}), path_);
}

}  // namespace snake
