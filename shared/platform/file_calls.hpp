// The calls to the system from which files.cpp is made. After a failure, `last_system_error` has the cause.
#pragma once

#include <span>

#include "shared/platform/files.hpp"

namespace snake::file_calls {

// These three return a negative number if they fail. Others may read, replace and delete a file while it is open.
int open(const std::filesystem::path& path, LockedFile::Access access, Readers readers);
std::ptrdiff_t read(const Descriptor& file, std::span<char> buffer);
std::ptrdiff_t append(const Descriptor& file, std::span<const std::byte> bytes);

bool make_empty(const Descriptor& file);
bool flush_to_disk(const Descriptor& file);
bool replace(const std::filesystem::path& from, const std::filesystem::path& to);

// False only if another holds the lock. It keeps nobody from reading or writing.
bool lock(const Descriptor& file, bool wait);

}  // namespace snake::file_calls
