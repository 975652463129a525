// Finished replays in PostgreSQL, where every server can read them.
#pragma once

#include "server/records/database.hpp"

namespace snake {

// Under the file's name. A second time does nothing.
void upload_replay(Sql& sql, const std::filesystem::path& file);

// None if there is no such replay, and empty if it has more than `limit` bytes.
std::optional<Bytes> download_replay(Database& database, const std::string& name, std::size_t limit);

// As `prune_replays` and `Leaderboard::forget` do for a folder.
void prune_replay_table(Database& database, std::uint64_t limit);

}  // namespace snake
