#include "server/records/leaderboard.hpp"
#include "shared/base/date.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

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
       CREATE INDEX entries_by_replay ON entries (replay);
       CREATE TABLE history (
           id       INTEGER PRIMARY KEY, -- rises by one with each result
           mode     TEXT NOT NULL,
           identity TEXT NOT NULL,
           name     TEXT NOT NULL,
           score    INTEGER NOT NULL,
           day      INTEGER NOT NULL,
           replay   TEXT NOT NULL);)",
    R"(ALTER TABLE history ADD COLUMN room TEXT;
       ALTER TABLE history ADD COLUMN place INTEGER;)",
    // A constraint cannot be altered, so the table is made anew.
    R"(ALTER TABLE history ADD COLUMN program INTEGER NOT NULL DEFAULT 0;
       ALTER TABLE entries RENAME TO entries_2;
       CREATE TABLE entries (
           id       INTEGER PRIMARY KEY, -- rises with each new best, so the earlier of equals ranks first
           mode     TEXT NOT NULL,
           board    TEXT NOT NULL,       -- 'all', or a UTC date as YYYY-MM-DD
           identity TEXT NOT NULL,       -- the player's public key in hex
           name     TEXT NOT NULL,
           score    INTEGER NOT NULL,
           day      INTEGER NOT NULL,    -- of the round, in days since 1970
           replay   TEXT NOT NULL,
           program  INTEGER NOT NULL DEFAULT 0,
           UNIQUE (mode, board, identity, program));
       INSERT INTO entries SELECT *, 0 FROM entries_2;
       DROP TABLE entries_2;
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

// A read-only connection makes a write-ahead log if there is none, and then cannot remove it. A writable one can.
int open_flags(const std::filesystem::path& file, Leaderboard::Access access) {
    if (access == Leaderboard::Access::write) return SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE;
    return std::filesystem::exists(file.string() + "-wal") ? SQLite::OPEN_READONLY : SQLite::OPEN_READWRITE;
}

// `bind_entry` and `read_entry` both take the columns in this order.
std::string entry_columns(std::size_t schema = migrations.size()) {
    return std::string{"mode, identity, name, score, day, replay, "} + (schema >= 3 ? "program" : "0");
}

std::int64_t number_of(Day day) { return day.time_since_epoch().count(); }

void bind_entry(SQLite::Statement& statement, const Entry& entry) {
    statement.reset();
    statement.clearBindings();
    statement.bind(1, std::string{name_of(entry.mode)});
    statement.bind(2, to_hex(entry.identity));
    statement.bind(3, entry.name);
    statement.bind(4, entry.score);
    statement.bind(5, number_of(entry.day));
    statement.bind(6, entry.replay);
    statement.bind(7, entry.program ? 1 : 0);
}

Entry read_entry(const SQLite::Statement& row) {
    const std::optional<Mode> mode = mode_named(row.getColumn(0).getString());
    PublicKey identity{};
    if (!mode || !from_hex(row.getColumn(1).getString(), identity)) throw std::runtime_error{"a row in it is damaged"};
    return {.mode = *mode,
            .day = Day{std::chrono::days{row.getColumn(4).getInt()}},
            .identity = identity,
            .name = clean_text(row.getColumn(2).getString(), max_name_characters),
            .score = row.getColumn(3).getUInt(),
            .replay = row.getColumn(5).getString(),
            .program = row.getColumn(6).getInt() != 0};
}

// Cuts the boards from `first` to `last`, in the order of their names, down to `places`.
void trim_boards(SQLite::Database& database, const std::string& first, const std::string& last, int places) {
    SQLite::Statement trim{database, R"(
        DELETE FROM entries WHERE id IN (
            SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY mode, board, program
                                                          ORDER BY score DESC, id) AS place
                            FROM entries WHERE board BETWEEN ? AND ?)
            WHERE place > ?))"};
    trim.bind(1, first);
    trim.bind(2, last);
    trim.bind(3, places);
    trim.exec();
}

// Age alone is no proof that a board is old: the clock may be wrong. So the newest boards stay whole at any age.
void trim_old_boards(SQLite::Database& database, Day today) {
    SQLite::Statement newest_old{
        database, "SELECT DISTINCT board FROM entries WHERE board <> ? ORDER BY board DESC LIMIT 1 OFFSET ?"};
    newest_old.bind(1, all_time);
    newest_old.bind(2, static_cast<int>(recent_days.count()));
    if (!newest_old.executeStep()) return;
    const std::string last = std::min(newest_old.getColumn(0).getString(), format_day(today - recent_days));
    newest_old.reset();
    trim_boards(database, "", last, places_of_old_days);
}

void add_to_boards(SQLite::Database& database, std::span<const Entry> entries) {
    SQLite::Statement keep_if_best{database, fmt::format(R"(
        REPLACE INTO entries ({}, board) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
        WHERE NOT EXISTS (SELECT 1 FROM entries WHERE mode = ?1 AND board = ?8 AND identity = ?2 AND program = ?7
                                                AND score >= ?4))",
                                                         entry_columns())};
    std::set<Day> days;
    for (const Entry& entry : entries) {
        if (!entry.ranks) continue;
        for (const std::string& board : {std::string{all_time}, format_day(entry.day)}) {
            bind_entry(keep_if_best, entry);
            keep_if_best.bind(8, board);
            keep_if_best.exec();
        }
        days.insert(entry.day);
    }
    trim_boards(database, all_time, all_time, board_places);
    for (const Day day : days) {
        trim_boards(database, format_day(day), format_day(day), board_places);
        trim_old_boards(database, day);
    }
}

// Returns how many old results it dropped.
int add_to_history(SQLite::Database& database, std::span<const Entry> entries) {
    SQLite::Statement insert{
        database,
        fmt::format("INSERT INTO history ({}, room, place) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", entry_columns())};
    for (const Entry& entry : entries) {
        bind_entry(insert, entry);
        if (entry.room) insert.bind(8, *entry.room);
        if (entry.place) insert.bind(9, *entry.place);
        insert.exec();
    }
    const std::int64_t oldest = database.execAndGet("SELECT min(id) FROM history").getInt64();
    const std::int64_t newest = database.execAndGet("SELECT max(id) FROM history").getInt64();
    if (newest - oldest < history_places) return 0;
    return database.exec(fmt::format("DELETE FROM history WHERE id <= {}", newest - (history_places / 10 * 9)));
}

}  // namespace

auto Leaderboard::guarded(const char* action, auto&& work) {
    try {
        return work();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format("cannot {} {}: {}", action, file_.string(), error.what())};
    }
}

Leaderboard::Leaderboard(std::filesystem::path file, Access access) : file_{std::move(file)} {
    guarded("open", [&] {
        database_ = std::make_unique<SQLite::Database>(std::filesystem::absolute(file_).string(),
                                                       open_flags(file_, access), busy_milliseconds);
        if (access == Access::write) {
            migrate(*database_);
        } else {
            database_->exec("PRAGMA query_only = ON");
        }
        schema_ = schema_version(*database_);
        // With a write-ahead log, a commit then outlives the process without waiting for the disk.
        database_->exec("PRAGMA synchronous = NORMAL");
        database_->exec("PRAGMA cache_size = -256");  // KiB; the default 2 MB fills so slowly that it looks like a leak
    });
}

// SQLite leaves the write-ahead log of a replaced file behind, and would apply it to the file now at that path.
Leaderboard::~Leaderboard() {
    if (replaced()) database_->tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
}

bool Leaderboard::replaced() const {
    int moved = 0;
    sqlite3_file_control(database_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

int Leaderboard::add(std::span<const Entry> entries) {
    return guarded("write", [&] {
        SQLite::Transaction transaction{*database_, SQLite::TransactionBehavior::IMMEDIATE};
        add_to_boards(*database_, entries);
        const int dropped = add_to_history(*database_, entries);
        transaction.commit();
        return dropped;
    });
}

std::vector<Entry> Leaderboard::board(Mode mode, std::optional<Day> day, int places) {
    return guarded("read", [&] {
        constexpr auto sql = "SELECT {} FROM entries WHERE mode = ? AND board = ? ORDER BY score DESC, id LIMIT ?";
        SQLite::Statement query{*database_, fmt::format(sql, entry_columns(schema_))};
        query.bind(1, std::string{name_of(mode)});
        query.bind(2, day ? format_day(*day) : all_time);
        query.bind(3, places);
        std::vector<Entry> entries;
        while (query.executeStep()) entries.push_back(read_entry(query));
        return entries;
    });
}

std::vector<Entry> Leaderboard::people_on_board(Mode mode, std::optional<Day> day) {
    std::vector<Entry> entries = board(mode, day);
    std::erase_if(entries, [](const Entry& entry) { return entry.program; });
    entries.resize(std::min<std::size_t>(entries.size(), board_places));
    return entries;
}

void Leaderboard::history(std::optional<Mode> mode, std::optional<Day> day,
                          const std::function<void(const Entry&)>& visit) {
    guarded("read", [&] {
        constexpr auto sql =
            "SELECT {}, {} FROM history WHERE mode = ifnull(?, mode) AND day = ifnull(?, day) ORDER BY id";
        const char* room_and_place = schema_ >= 2 ? "room, place" : "NULL, NULL";
        SQLite::Statement query{*database_, fmt::format(sql, entry_columns(schema_), room_and_place)};
        if (mode) query.bind(1, std::string{name_of(*mode)});
        if (day) query.bind(2, number_of(*day));
        while (query.executeStep()) {
            Entry entry = read_entry(query);
            if (!query.isColumnNull(7)) entry.room = query.getColumn(7).getString();
            if (!query.isColumnNull(8)) entry.place = static_cast<std::uint16_t>(query.getColumn(8).getUInt());
            visit(entry);
        }
    });
}

std::map<PublicKey, std::string> Leaderboard::players_called(std::string_view text) {
    return guarded("read", [&] {
        const std::string folded = fold_text(text);
        std::map<PublicKey, std::string> players;
        SQLite::Statement query{*database_, fmt::format("SELECT {} FROM entries ORDER BY id", entry_columns(schema_))};
        while (query.executeStep()) {
            const Entry entry = read_entry(query);
            if (fold_text(entry.name) == folded || to_hex(entry.identity) == folded ||
                short_identity(entry.identity) == folded) {
                players[entry.identity] = entry.name;
            }
        }
        return players;
    });
}

int Leaderboard::remove(const PublicKey& identity) {
    return guarded("write", [&] {
        SQLite::Statement statement{*database_, "DELETE FROM entries WHERE identity = ?"};
        statement.bind(1, to_hex(identity));
        return statement.exec();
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
