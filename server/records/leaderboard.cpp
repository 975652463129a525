#include "server/records/leaderboard.hpp"

#include <set>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "shared/base/date.hpp"
#include "shared/platform/sql/sqlite_file.hpp"

namespace snake {
namespace {

constexpr int application_id = 0x534E414B;  // "SNAK"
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
    R"(ALTER TABLE entries ADD COLUMN reserve INTEGER NOT NULL DEFAULT 0;
       ALTER TABLE history ADD COLUMN social INTEGER NOT NULL DEFAULT 0;
       CREATE INDEX history_of_leavers ON history (replay) WHERE place IS NULL;
       CREATE TABLE replays (
           name   TEXT PRIMARY KEY,
           ranked INTEGER NOT NULL,  -- it was once behind a board
           social INTEGER NOT NULL);
       INSERT INTO replays SELECT replay, 0, 1 FROM history
           WHERE replay <> '' AND program = 0 AND (place IS NOT NULL OR room IS NULL)
           GROUP BY replay HAVING count(DISTINCT identity) > 1;
       UPDATE history SET social = 1 WHERE replay IN (SELECT name FROM replays);
       INSERT INTO replays SELECT DISTINCT replay, 1, 0 FROM entries WHERE replay <> ''
           ON CONFLICT (name) DO UPDATE SET ranked = 1;)",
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

SQLite::Statement prepare(SQLite::Database& database, const std::string& sql, const auto&... values) {
    SQLite::Statement statement{database, sql};
    SQLite::bind(statement, values...);
    return statement;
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

// Cuts the boards from `first` to `last`, in the order of their names, down to `places` and their reserve.
void trim_boards(SQLite::Database& database, const std::string& first, const std::string& last, int places) {
    const std::string beyond = R"(id IN (
        SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY mode, board, program ORDER BY score DESC, id) AS place
                        FROM entries WHERE board BETWEEN ? AND ?) AS ranking
        WHERE place > ?))";
    prepare(database, "UPDATE entries SET reserve = 1 WHERE reserve = 0 AND " + beyond, first, last, places).exec();
    prepare(database, "DELETE FROM entries WHERE " + beyond, first, last, places * players_per_place).exec();
}

// Links to a replay go on working once a board has shown it.
void publish_if_ranked(SQLite::Database& database, const std::string& replay) {
    constexpr auto sql = R"(
        INSERT INTO replays SELECT DISTINCT replay, 1, 0 FROM entries WHERE replay = ? AND replay <> '' AND reserve = 0
        ON CONFLICT (name) DO UPDATE SET ranked = 1)";
    prepare(database, sql, replay).exec();
}

// Gives a vacant place to the best of that board's reserve.
void promote(SQLite::Database& database, const std::string& mode, const std::string& board, int program) {
    constexpr auto sql = R"(SELECT id, replay FROM entries WHERE mode = ? AND board = ? AND program = ? AND reserve = 1
                            ORDER BY score DESC, id LIMIT 1)";
    SQLite::Statement best = prepare(database, sql, mode, board, program);
    if (!best.executeStep()) return;
    const std::string replay = best.getColumn(1).getString();
    prepare(database, "UPDATE entries SET reserve = 0 WHERE id = ?", best.getColumn(0).getInt64()).exec();
    publish_if_ranked(database, replay);
}

// Age alone is no proof that a board is old: the clock may be wrong. So the newest boards stay whole at any age.
void trim_old_boards(SQLite::Database& database, Day today) {
    constexpr auto sql = "SELECT DISTINCT board FROM entries WHERE board <> ? ORDER BY board DESC LIMIT 1 OFFSET ?";
    SQLite::Statement newest_old = prepare(database, sql, all_time, static_cast<int>(recent_days.count()));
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
    if (days.empty()) return;
    trim_boards(database, all_time, all_time, board_places);
    for (const Day day : days) trim_boards(database, format_day(day), format_day(day), board_places);
    for (const Entry& entry : entries) publish_if_ranked(database, entry.replay);
}

void add_to_history(SQLite::Database& database, std::span<const Entry> entries) {
    constexpr auto sql = "INSERT INTO history ({}, room, place, social) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    SQLite::Statement insert{database, fmt::format(sql, entry_columns())};
    std::set<std::string> social;
    for (const Entry& entry : entries) {
        bind_entry(insert, entry);
        if (entry.room) insert.bind(8, *entry.room);
        if (entry.place) insert.bind(9, *entry.place);
        insert.bind(10, entry.social ? 1 : 0);
        insert.exec();
        if (entry.social && !entry.replay.empty()) social.insert(entry.replay);
    }
    for (const std::string& name : social) {
        prepare(database, "UPDATE history SET social = 1 WHERE replay = ? AND place IS NULL", name).exec();  // leavers
        prepare(database, "INSERT INTO replays VALUES (?, 0, 1) ON CONFLICT (name) DO UPDATE SET social = 1", name)
            .exec();
    }
}

}  // namespace

auto Leaderboard::guarded(const char* action, auto&& work) {
    try {
        return work();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format("cannot {} {}: {}", action, file_.string(), error.what())};
    }
}

// The file may have been overwritten by an older copy since it was opened.
int Leaderboard::write(const std::function<int()>& work) {
    return guarded("write", [&] {
        SQLite::Transaction transaction{*database_, SQLite::TransactionBehavior::IMMEDIATE};
        const std::size_t schema = schema_version(*database_);
        database_->exec(
            fmt::format("PRAGMA user_version = {}; PRAGMA application_id = {}", migrations.size(), application_id));
        for (const char* migration : std::span{migrations}.subspan(schema)) database_->exec(migration);
        const int result = work();
        transaction.commit();
        schema_ = migrations.size();
        return result;
    });
}

Leaderboard::Leaderboard(std::filesystem::path file, Access access) : file_{std::move(file)} {
    guarded("open", [&] {
        database_ = open_database(file_, access == Access::write);
        schema_ = schema_version(*database_);
        // Schemas 1 to 3 came with a write-ahead log, which this folds into the file.
        database_->exec(access == Access::write ? "PRAGMA journal_mode = DELETE" : "PRAGMA query_only = ON");
    });
    if (access == Access::write && schema_ < migrations.size()) write([] { return 0; });
}

Leaderboard::~Leaderboard() = default;

bool Leaderboard::replaced() const {
    int moved = 0;
    sqlite3_file_control(database_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

int Leaderboard::add(std::span<const Entry> entries) {
    return write([&] {
        add_to_boards(*database_, entries);
        for (const Entry& entry : entries) {
            if (entry.ranks && std::exchange(swept_for_, entry.day) != entry.day)
                trim_old_boards(*database_, entry.day);
        }
        add_to_history(*database_, entries);
        return trim_history(entries.size());
    });
}

int Leaderboard::trim_history(std::size_t added) {
    history_size_ += static_cast<std::int64_t>(added);
    if (history_size_ <= history_places) return 0;
    history_size_ = database_->execAndGet("SELECT count(*) FROM history").getInt64();
    if (history_size_ <= history_places) return 0;
    constexpr auto sql =
        "DELETE FROM history WHERE id IN (SELECT id FROM history WHERE social = ? ORDER BY id LIMIT ?)";
    const std::int64_t excess = history_size_ - (history_places / 10 * 9);
    int dropped = 0;
    for (const int social : {0, 1}) dropped += prepare(*database_, sql, social, excess - dropped).exec();
    history_size_ -= dropped;
    return dropped;
}

std::vector<Entry> Leaderboard::board(Mode mode, std::optional<Day> day) {
    return guarded("read", [&] {
        constexpr auto sql = "SELECT {} FROM entries WHERE mode = ? AND board = ? {} ORDER BY score DESC, id";
        SQLite::Statement query =
            prepare(*database_, fmt::format(sql, entry_columns(schema_), schema_ >= 4 ? "AND reserve = 0" : ""),
                    std::string{name_of(mode)}, day ? format_day(*day) : all_time);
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
    return write([&] {
        const std::string key = to_hex(identity);
        constexpr auto sql = "SELECT mode, board, program FROM entries WHERE identity = ? AND reserve = 0";
        int boards = 0;
        for (SQLite::Statement held = prepare(*database_, sql, key); held.executeStep(); ++boards)
            promote(*database_, held.getColumn(0).getString(), held.getColumn(1).getString(),
                    held.getColumn(2).getInt());
        prepare(*database_, "DELETE FROM entries WHERE identity = ?", key).exec();
        return boards;
    });
}

std::map<std::string, Keeping> Leaderboard::replays() {
    return guarded("read", [&] {
        std::map<std::string, Keeping> replays;
        for (SQLite::Statement query{*database_, "SELECT name, social FROM replays"}; query.executeStep();)
            replays[query.getColumn(0).getString()] =
                query.getColumn(1).getInt() != 0 ? Keeping::social : Keeping::brief;
        for (SQLite::Statement query{*database_, "SELECT replay FROM entries WHERE reserve = 0"}; query.executeStep();)
            replays[query.getColumn(0).getString()] = Keeping::always;
        return replays;
    });
}

bool Leaderboard::is_behind_board(const std::string& replay) {
    constexpr auto sql = "SELECT 1 FROM entries WHERE replay = ? AND reserve = 0";
    return guarded("read", [&] { return prepare(*database_, sql, replay).executeStep(); });
}

bool Leaderboard::was_behind_board(const std::string& replay) {
    constexpr auto sql = "SELECT 1 FROM replays WHERE name = ? AND ranked = 1";
    return guarded("read", [&] { return prepare(*database_, sql, replay).executeStep(); });
}

void Leaderboard::forget(std::span<const std::string> replays) {
    write([&] {
        for (const std::string& name : replays) {
            prepare(*database_, "DELETE FROM replays WHERE name = ?", name).exec();
            prepare(*database_, "UPDATE entries SET replay = '' WHERE replay = ? AND reserve = 1", name).exec();
        }
        return 0;
    });
}

}  // namespace snake
