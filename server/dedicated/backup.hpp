// `snake-server backup` and `restore`. A backup is one SQLite file that holds the key, scores, bans and replays.
// Failures throw std::runtime_error with a sentence for the host.
#pragma once

#include "shared/platform/sql/sql.hpp"

namespace snake {

// A server may be running. An earlier backup at `file` is replaced once the new one is whole, and any other file is
// refused. Returns a line that says what was saved.
std::string write_backup(const StoreAddress& store, const std::filesystem::path& file);

// Refuses while a server runs. What the folder held is moved into a folder of its own, which the returned text names.
// PostgreSQL must be empty instead.
std::string restore_backup(const StoreAddress& store, const std::filesystem::path& file);

// Completes a restore that was killed after it had unpacked the backup. The caller must hold the folder's lock.
// Returns where the earlier data went, or an empty path if there was none.
std::filesystem::path finish_restore(const std::filesystem::path& data_folder);

}  // namespace snake
