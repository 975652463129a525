#include "server/records/leaderboard.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

namespace snake {
namespace {

constexpr int application_id = 0x534E414B;  // "SNAK"
constexpr int busy_milliseconds = 5000;     // the wait for another server that shares the file
constexpr const char* all_time = "all";

// Entry n takes the schema from version n to n + 1. Released files depend on these: add only at the end.
constexpr std::array migrations{
    R"(CREATE TABLE entries (
           id       INTEGER PRIMARY KEY, -- rises with each new best, so the earlier of equals ranks first
           mode     TEXT NOT NULL,
           board    TEXT NOT NULL,       -- 'all', or a UTC date as YYYY-MM-DD
           identity TEXT NOT NULL,       -- the player's public key in hex
           name     TEXT NOT NULL,
           score    INTEGER NOT NULL,
           day      INTEGER NOT NULL,    -- of the round, in days since 1970
           replay   TEXT NOT NULL,
           UNIQUE (mode, board, identity));
       CREATE INDEX entries_by_rank ON entries (mode, board, score DESC, id);
       CREATE INDEX entries_by_replay ON entries (replay);)",
};

std::size_t schema_version(SQLite::Database& database) {
    // One statement, so that another server's migration cannot fall between the three.
    SQLite::Statement header{database,
                             "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                             "FROM pragma_application_id, pragma_user_version"};
    header.executeStep();
    const std::size_t version = header.getColumn(1).getUInt();
    if (version > migrations.size()) {
        throw std::runtime_error{
            fmt::format("it is from a newer version: it has schema {}, and this version reads "
                        "up to {}",
                        version, migrations.size())};
    }
    const bool blank = version == 0 && header.getColumn(2).getInt() == 0;
    if (!blank && header.getColumn(0).getInt() != application_id) throw std::runtime_error{"it is not a leaderboard"};
    return version;
}

void migrate(SQLite::Database& database) {
    if (schema_version(database) == migrations.size()) return;
    database.exec("PRAGMA journal_mode = WAL");
    SQLite::Transaction transaction{database, SQLite::TransactionBehavior::IMMEDIATE};
    for (const char* migration : std::span{migrations}.subspan(schema_version(database))) database.exec(migration);
    database.exec(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, migrations.size()));
    transaction.commit();
}

void keep_if_best(SQLite::Statement& upsert, const Entry& entry, const std::string& board) {
    upsert.reset();
    upsert.bind(1, std::string{name_of(entry.mode)});
    upsert.bind(2, board);
    upsert.bind(3, to_hex(entry.identity));
    upsert.bind(4, entry.name);
    upsert.bind(5, entry.score);
    upsert.bind(6, std::int64_t{entry.day.time_since_epoch().count()});
    upsert.bind(7, entry.replay);
    upsert.exec();
}

// Cuts the boards from `first` to `last`, in the order of their names, down to `places`.
void trim_boards(SQLite::Database& database, const std::string& first, const std::string& last, int places) {
    SQLite::Statement trim{database, R"(
        DELETE FROM entries WHERE id IN (
            SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY mode, board ORDER BY score DESC, id) AS place
                            FROM entries WHERE board BETWEEN ? AND ?)
            WHERE place > ?))"};
    trim.bind(1, first);
    trim.bind(2, last);
    trim.bind(3, places);
    trim.exec();
}

}  // namespace

std::string format_day(Day day) {
    const std::chrono::year_month_day date{day};
    return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

auto Leaderboard::guarded(const char* action, auto&& work) {
    try {
        return work();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format("cannot {} {}: {}", action, file_.string(), error.what())};
    }
}

Leaderboard::Leaderboard(std::filesystem::path file) : file_{std::move(file)} {
    guarded("open", [&] {
        database_ = std::make_unique<SQLite::Database>(std::filesystem::absolute(file_).string(),
                                                       SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_milliseconds);
        migrate(*database_);
        // With a write-ahead log, a commit then outlives the process without waiting for the disk.
        database_->exec("PRAGMA synchronous = NORMAL");
    });
}

Leaderboard::~Leaderboard() = default;

void Leaderboard::add(std::span<const Entry> entries) {
    guarded("write", [&] {
        SQLite::Transaction transaction{*database_, SQLite::TransactionBehavior::IMMEDIATE};
        SQLite::Statement upsert{*database_, R"(
            REPLACE INTO entries (mode, board, identity, name, score, day, replay)
            SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
            WHERE NOT EXISTS (SELECT 1 FROM entries WHERE mode = ?1 AND board = ?2 AND identity = ?3 AND score >= ?5))"};
        std::set<Day> days;
        for (const Entry& entry : entries) {
            keep_if_best(upsert, entry, all_time);
            keep_if_best(upsert, entry, format_day(entry.day));
            days.insert(entry.day);
        }
        trim_boards(*database_, all_time, all_time, board_places);
        for (const Day day : days) {
            trim_boards(*database_, format_day(day), format_day(day), board_places);
            trim_boards(*database_, "", format_day(day - recent_days), places_of_old_days);
        }
        transaction.commit();
    });
}

std::vector<Entry> Leaderboard::board(Mode mode, std::optional<Day> day, int places) {
    return guarded("read", [&] {
        SQLite::Statement query{*database_,
                                "SELECT identity, name, score, day, replay FROM entries WHERE mode = ? AND board = ? "
                                "ORDER BY score DESC, id LIMIT ?"};
        query.bind(1, std::string{name_of(mode)});
        query.bind(2, day ? format_day(*day) : all_time);
        query.bind(3, places);
        std::vector<Entry> entries;
        while (query.executeStep()) {
            Entry entry{.mode = mode,
                        .day = Day{std::chrono::days{query.getColumn(3).getInt()}},
                        .name = clean_text(query.getColumn(1).getString(), max_name_characters),
                        .score = query.getColumn(2).getUInt(),
                        .replay = query.getColumn(4).getString()};
            if (!from_hex(query.getColumn(0).getString(), entry.identity)) {
                throw std::runtime_error{"an identity in it is damaged"};
            }
            entries.push_back(std::move(entry));
        }
        return entries;
    });
}

std::set<std::string> Leaderboard::replays() {
    return guarded("read", [&] {
        std::set<std::string> names;
        SQLite::Statement query{*database_, "SELECT DISTINCT replay FROM entries"};
        while (query.executeStep()) names.insert(query.getColumn(0).getString());
        return names;
    });
}

bool Leaderboard::names_replay(const std::string& replay) {
    return guarded("read", [&] {
        SQLite::Statement query{*database_, "SELECT 1 FROM entries WHERE replay = ?"};
        query.bind(1, replay);
        return query.executeStep();
    });
}

}  // namespace snake
