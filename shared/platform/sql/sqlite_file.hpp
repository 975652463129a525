// Opens the data folder's SQLite files so that hosts can copy them: there is no write-ahead log, so between two writes
// a file is whole by itself.
#pragma once

#include <filesystem>
#include <memory>

namespace SQLite {
class Database;
}

namespace snake {

// Writable where the disk allows, so that SQLite can undo a write that a crash cut short. If another file has been
// copied into its place since that crash, the undoing is skipped. That check needs every transaction to begin by
// setting `user_version`. Throws SQLite::Exception.
std::unique_ptr<SQLite::Database> open_database(const std::filesystem::path& file, bool create = false);

}  // namespace snake
