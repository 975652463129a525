#include "shared/platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace snake {
namespace {

constexpr mode_t owner_only = 0600;

[[noreturn]] void fail_on(std::string_view action, const std::filesystem::path& path, int error = errno) {
    throw std::system_error{error, std::generic_category(), "cannot " + std::string{action} + " " + path.string()};
}

Descriptor open_file(const std::filesystem::path& path, int flags, mode_t permissions = 0666) {
    const int number = ::open(path.c_str(), flags | O_CLOEXEC, permissions);
    if (number < 0) fail_on(flags == O_RDONLY ? "read" : "write", path);
    return {number, {}};
}

template <class Byte>
void write_all(const Descriptor& file, std::span<const Byte> bytes, const std::filesystem::path& path) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file.number(), bytes.data(), bytes.size());
        if (written < 0) fail_on("write", path);
        bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
}

void write_to_disk(const Descriptor& file, std::string_view content, const std::filesystem::path& path) {
    write_all(file, std::span{content}, path);
    if (::fsync(file.number()) != 0) fail_on("write", path);
}

// Unlike `canonical`, this also follows a link whose target does not exist yet.
std::filesystem::path link_target(std::filesystem::path path) {
    constexpr int most_links = 40;
    for (int links = 0; std::filesystem::is_symlink(path); ++links) {
        if (links == most_links) fail_on("write", path, ELOOP);
        path = path.parent_path() / std::filesystem::read_symlink(path);
    }
    return path;
}

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
    const char* base = std::getenv(variable);
    if (base != nullptr && *base == '/') return std::filesystem::path{base} / "glitch-snake";
    const char* home = std::getenv("HOME");
    if (home == nullptr) fail_on("find a folder for the game without", "$HOME", ENOENT);
    return std::filesystem::path{home} / under_home / "glitch-snake";
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
    const Descriptor file = open_file(path, O_RDONLY);
    std::string content;
    std::array<char, 16'384> block{};
    while (const ssize_t size = ::read(file.number(), block.data(), block.size())) {
        if (size < 0) fail_on("read", path);
        content.append(block.data(), static_cast<std::size_t>(size));
        if (content.size() > limit) fail_on("read more than " + std::to_string(limit) + " bytes of", path, EFBIG);
    }
    return content;
}

bool is_stream(const std::filesystem::path& path) {
    std::error_code unreachable;
    return std::filesystem::is_other(path, unreachable);
}

void write_file_atomically(const std::filesystem::path& path, std::string_view content) {
    const std::filesystem::path target = link_target(path);
    std::string draft = target.string() + ".XXXXXX";
    const std::string failure = "cannot write " + path.string();
    const Descriptor file{::mkstemp(draft.data()), failure};
    try {
        write_to_disk(file, content, path);
        if (std::rename(draft.c_str(), target.c_str()) != 0) fail_on("write", path);
    } catch (const std::system_error&) {
        ::unlink(draft.c_str());
        throw;
    }
}

// A lock, since FAT and other file systems have no hard links with which to publish a finished file.
void write_file_once(const std::filesystem::path& path, std::string_view content) {
    const auto has_content = [&] { return std::filesystem::exists(path) && !std::filesystem::is_empty(path); };
    if (has_content()) return;  // without opening it for writing, which a read-only disk would refuse
    const Descriptor file = open_file(path, O_WRONLY | O_CREAT, owner_only);
    ::flock(file.number(), LOCK_EX);
    if (has_content()) return;
    try {
        write_to_disk(file, content, path);
    } catch (const std::system_error&) {
        std::filesystem::remove(link_target(path));
        throw;
    }
}

// Some file systems count no blocks until the data has left the cache.
std::uint64_t disk_usage(const std::filesystem::path& path) {
    constexpr int block_bytes = 512;  // the unit of st_blocks
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return 0;
    return static_cast<std::uint64_t>(std::max<off_t>(status.st_size, off_t{status.st_blocks} * block_bytes));
}

std::optional<LockedFile> LockedFile::open(const std::filesystem::path& path, Access access) {
    constexpr std::array flags{O_RDONLY, O_WRONLY | O_APPEND | O_CREAT, O_WRONLY | O_APPEND | O_CREAT | O_EXCL};
    Descriptor file = open_file(path, flags[static_cast<std::size_t>(access)]);
    if (::flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
    return LockedFile{path, std::move(file)};
}

void LockedFile::append(ByteView bytes) { write_all(descriptor_, bytes, path_); }

void LockedFile::overwrite(std::string_view content) {
    if (::ftruncate(descriptor_.number(), 0) != 0) fail_on("write", path_);
    write_all(descriptor_, std::span{content}, path_);
}

std::size_t raise_open_file_limit() {
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    const rlimit raised{files.rlim_max, files.rlim_max};
    return static_cast<std::size_t>(::setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur);
}

std::filesystem::path program_folder() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

std::filesystem::path user_config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

std::filesystem::path user_data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

}  // namespace snake
