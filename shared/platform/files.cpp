#include "shared/platform/files.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

namespace snake {
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail_on(std::string_view action, const std::filesystem::path& path, int error = errno) {
    throw std::system_error{error, std::generic_category(), "cannot " + std::string{action} + " " + path.string()};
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
    const OpenFile file{std::fopen(path.c_str(), "rbe")};
    if (!file) fail_on("read", path);
    std::string content;
    std::array<char, 16'384> block{};
    while (std::feof(file.get()) == 0) {
        content.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        if (std::ferror(file.get()) != 0) fail_on("read", path);
        if (content.size() > limit) fail_on("read more than " + std::to_string(limit) + " bytes of", path, EFBIG);
    }
    return content;
}

void write_file_atomically(const std::filesystem::path& path, std::string_view content) {
    std::string draft = path.string() + ".XXXXXX";
    const int descriptor = ::mkstemp(draft.data());
    if (descriptor < 0) fail_on("write", path);
    const OpenFile file{::fdopen(descriptor, "wb")};
    const bool written = file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
                         std::fflush(file.get()) == 0 && ::fsync(::fileno(file.get())) == 0 &&
                         std::rename(draft.c_str(), path.c_str()) == 0;
    if (written) return;
    const int error = errno;
    ::unlink(draft.c_str());
    fail_on("write", path, error);
}

std::filesystem::path user_config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
std::filesystem::path user_data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

}  // namespace snake
