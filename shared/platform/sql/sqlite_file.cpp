#include "shared/platform/sql/sqlite_file.hpp"

#include <array>
#include <fstream>
#include <optional>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

namespace snake {
namespace {

constexpr int busy_milliseconds = 5000;  // the wait for another connection to the file

// From https://sqlite.org/fileformat.html. Its numbers are big-endian words.
using Word = std::array<char, 4>;
constexpr int write_version_offset = 18;   // in page 1; 2 for a file that has a write-ahead log
constexpr int change_counter_offset = 24;  // in page 1
constexpr int header_size_offset = 20;     // in a journal, where each page then follows its number

std::uint32_t number_in(const Word& word) {
    std::uint32_t number = 0;
    for (const char byte : word) number = (number << 8U) | static_cast<unsigned char>(byte);
    return number;
}

// Through SQLite's own descriptor, since closing another would drop all this process's locks on the file.
std::uint32_t change_counter(const SQLite::Database& database) {
    sqlite3_file* file = nullptr;
    sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    Word word{};
    file->pMethods->xRead(file, word.data(), sizeof word, change_counter_offset);
    return number_in(word);
}

// The counter that the file had before the journal's transaction. None unless the journal begins with page 1.
std::optional<std::uint32_t> change_counter(const std::filesystem::path& journal) {
    std::ifstream stream{journal, std::ios::binary};
    const auto number_at = [&](std::streamoff offset) {
        Word word{};
        stream.seekg(offset).read(word.data(), sizeof word);
        return number_in(word);
    };
    const std::streamoff first_record = number_at(header_size_offset);
    const std::uint32_t page = number_at(first_record);
    const std::uint32_t counter = number_at(first_record + 4 + change_counter_offset);
    return stream && page == 1 ? std::optional{counter} : std::nullopt;
}

// SQLite rolls a journal back into whatever file it finds, which would corrupt a backup that was copied there.
void drop_foreign_journal(const SQLite::Database& database) {
    const std::filesystem::path journal = sqlite3_filename_journal(sqlite3_db_filename(database.getHandle(), "main"));
    const std::uint32_t now = change_counter(database);
    const std::optional<std::uint32_t> before = change_counter(journal);
    const bool foreign = before && now != *before && now != *before + 1;
    if (foreign && now == change_counter(database)) std::filesystem::remove(journal);  // else a live writer moved on
}

// A crash of release 3 or earlier leaves a write-ahead log, which SQLite would fold into a backup that was copied
// there. A file that uses no log cannot be its own. For any other there is no telling, so a copy of the file is kept.
void guard_against_old_log(const std::filesystem::path& file) {
    const std::filesystem::path log = file.string() + "-wal";
    if (!std::filesystem::exists(file) || !std::filesystem::exists(log) || std::filesystem::is_empty(log)) return;
    if (std::ifstream{file, std::ios::binary}.seekg(write_version_offset).get() == 1) {
        std::filesystem::rename(log, log.string() + ".unused");
    } else {
        std::filesystem::copy_file(file, file.string() + ".before-wal", std::filesystem::copy_options::skip_existing);
    }
}

}  // namespace

std::unique_ptr<SQLite::Database> open_database(const std::filesystem::path& file, bool create) {
    guard_against_old_log(file);
    auto database = std::make_unique<SQLite::Database>(std::filesystem::absolute(file).string(),
                                                       SQLite::OPEN_READWRITE | (create ? SQLite::OPEN_CREATE : 0),
                                                       busy_milliseconds);
    drop_foreign_journal(*database);
    database->exec("PRAGMA temp_store = MEMORY");  // a container may have no folder for temporary files
    database->exec("PRAGMA cache_size = -256");    // KiB; the default 2 MB fills so slowly that it looks like a leak
    return database;
}

}  // namespace snake
