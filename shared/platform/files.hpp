// Reading, saving and locking files. Failures throw std::system_error naming the path.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/platform/descriptor.hpp"

namespace snake {

// Throws if the file holds more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

// True of a pipe, a socket or a device. Reading one may wait for ever, and gives something else the next time.
bool is_stream(const std::filesystem::path& path);

// After a crash the file holds its old content or the new, never a mix. Only its owner can read it. A symbolic link
// stays a link, and its target is written.
void write_file_atomically(const std::filesystem::path& path, std::string_view content);

// Writes a file that is missing or empty, and leaves any other alone. Of several programs that try at once, one
// writes and the rest wait for it. Only its owner can read it.
void write_file_once(const std::filesystem::path& path, std::string_view content);

// The bytes that the file takes on its disk, in whole blocks. Zero if it is gone.
std::uint64_t disk_usage(const std::filesystem::path& path);

// Gives all in `inner` to the owner of `folder`, if this user may. So what root restores is the server's to read.
void give_to_owner_of(const std::filesystem::path& folder, const std::filesystem::path& inner);

// Who may read a file that is being made.
enum class Readers : std::uint8_t { anyone, owner };

// An open file that no other LockedFile holds, in any process. The lock ends with this or with the process.
class LockedFile {
public:
    enum class Access : std::uint8_t { read, append, create_new };

    // None if another holds the lock. `append` makes the file if there is none.
    static std::optional<LockedFile> open(const std::filesystem::path& path, Access access,
                                          Readers readers = Readers::anyone);

    void append(ByteView bytes);

    // In place, since a file renamed over this one would not carry the lock.
    void overwrite(std::string_view content);

private:
    LockedFile(std::filesystem::path path, Descriptor descriptor)
        : path_{std::move(path)}, descriptor_{std::move(descriptor)} {}

    std::filesystem::path path_;
    Descriptor descriptor_;
};

// None if another holds the lock. Windows cannot lock a folder, so there this leaves an empty file in it.
std::optional<LockedFile> lock_folder(const std::filesystem::path& folder);

// Raises the process's limit on open files as far as it may go, and returns it. The usual 1,024 is a courtesy to
// programs that call `select`.
std::size_t raise_open_file_limit();

// The folder that holds the running program; empty if the system does not tell.
std::filesystem::path program_folder();

// The game's folders under the XDG base folders, or under AppData. They may not exist yet.
std::filesystem::path user_config_folder();
std::filesystem::path user_data_folder();

}  // namespace snake
