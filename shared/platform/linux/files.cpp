#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "shared/platform/file_calls.hpp"

namespace snake {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
    const char* base = std::getenv(variable);
    if (base != nullptr && *base == '/') return std::filesystem::path{base} / "glitch-snake";
    const char* home = std::getenv("HOME");
    if (home == nullptr)
        throw std::system_error{ENOENT, std::generic_category(), "cannot find a folder for the game without $HOME"};
    return std::filesystem::path{home} / under_home / "glitch-snake";
}

}  // namespace

std::error_code last_system_error() { return {errno, std::generic_category()}; }
void close_descriptor(int number) { ::close(number); }

int file_calls::open(const std::filesystem::path& path, LockedFile::Access access, Readers readers) {
    constexpr std::array flags{O_RDONLY, O_WRONLY | O_APPEND | O_CREAT, O_WRONLY | O_APPEND | O_CREAT | O_EXCL};
    const mode_t mode = readers == Readers::owner ? 0600 : 0666;
    return ::open(path.c_str(), flags[static_cast<std::size_t>(access)] | O_CLOEXEC, mode);
}

std::ptrdiff_t file_calls::read(const Descriptor& file, std::span<char> buffer) {
    return ::read(file.number(), buffer.data(), buffer.size());
}

std::ptrdiff_t file_calls::append(const Descriptor& file, std::span<const std::byte> bytes) {
    return ::write(file.number(), bytes.data(), bytes.size());
}

bool file_calls::make_empty(const Descriptor& file) { return ::ftruncate(file.number(), 0) == 0; }
bool file_calls::flush_to_disk(const Descriptor& file) { return ::fsync(file.number()) == 0; }

bool file_calls::replace(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

bool file_calls::lock(const Descriptor& file, bool wait) {
    return ::flock(file.number(), LOCK_EX | (wait ? 0 : LOCK_NB)) == 0 || errno != EWOULDBLOCK;
}

std::optional<LockedFile> lock_folder(const std::filesystem::path& folder) {
    return LockedFile::open(folder, LockedFile::Access::read);
}

// Some file systems count no blocks until the data has left the cache.
std::uint64_t disk_usage(const std::filesystem::path& path) {
    constexpr int block_bytes = 512;  // the unit of st_blocks
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return 0;
    return static_cast<std::uint64_t>(std::max<off_t>(status.st_size, off_t{status.st_blocks} * block_bytes));
}

void give_to_owner_of(const std::filesystem::path& folder, const std::filesystem::path& inner) {
    struct stat status{};
    if (::stat(folder.c_str(), &status) != 0) return;
    const auto give = [&](const std::filesystem::path& path) {
        return ::lchown(path.c_str(), status.st_uid, status.st_gid) == 0;
    };
    std::ranges::for_each(std::filesystem::recursive_directory_iterator{inner}, give);
    give(inner);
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
