#include "server/records/leaderboard.hpp"

#include <set>
#include <utility>

#include <fmt/core.h>

#include "shared/base/date.hpp"

namespace snake {
namespace {

constexpr const char* all_time = "all";
constexpr int remembered_places = board_places * players_per_place;

// `row_of` and `entry_in` both take the columns in this order.
std::string entry_columns(std::size_t schema = scores_schema.migrations.size()) {
    return std::string{"mode, identity, name, score, day, replay, "} + (schema >= 3 ? "program" : "0");
}

std::int64_t number_of(Day day) { return day.time_since_epoch().count(); }

SqlRow row_of(const Entry& entry, const SqlRow& more) {
    SqlRow row{name_of(entry.mode),  to_hex(entry.identity), entry.name,   entry.score,
               number_of(entry.day), entry.replay,           entry.program};
    row.insert(row.end(), more.begin(), more.end());
    return row;
}

Entry entry_in(const SqlRow& row) {
    const std::optional<Mode> mode = mode_named(row[0].text());
    PublicKey identity{};
    if (!mode || !from_hex(row[1].text(), identity)) throw std::runtime_error{"a row in it is damaged"};
    return {.mode = *mode,
            .day = Day{std::chrono::days{row[4].integer()}},
            .identity = identity,
            .name = clean_text(row[2].text(), max_name_characters),
            .score = static_cast<std::uint32_t>(row[3].integer()),
            .replay = row[5].text(),
            .program = row[6] != 0};
}

// Cuts the boards from `first` to `last`, in the order of their names, down to `places` and their reserve.
void trim_boards(Sql& sql, Mode mode, const std::string& first, const std::string& last, int places) {
    const std::string beyond = R"(id IN (
        SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY board, program ORDER BY score DESC, id) AS place
                        FROM entries WHERE mode = $1 AND board BETWEEN $2 AND $3) AS ranking
        WHERE place > $4))";
    sql.query("UPDATE entries SET reserve = 1 WHERE reserve = 0 AND " + beyond, {name_of(mode), first, last, places});
    sql.query("DELETE FROM entries WHERE " + beyond, {name_of(mode), first, last, places * players_per_place});
}

// Links to a replay go on working once a board has shown it.
void publish_if_ranked(Sql& sql, const std::string& replay) {
    sql.query(R"(INSERT INTO replays SELECT DISTINCT replay, 1, 0 FROM entries
                 WHERE replay = $1 AND replay <> '' AND reserve = 0 ON CONFLICT (name) DO UPDATE SET ranked = 1)",
              {replay});
}

// Gives a vacant place to the best of a board's reserve. `board` is its mode, name and `program`.
void promote(Sql& sql, const SqlRow& board) {
    constexpr auto statement = R"(UPDATE entries SET reserve = 0 WHERE id = (
        SELECT id FROM entries WHERE mode = $1 AND board = $2 AND program = $3 AND reserve = 1
        ORDER BY score DESC, id LIMIT 1) RETURNING replay)";
    for (const SqlRow& best : sql.query(statement, board)) publish_if_ranked(sql, best[0].text());
}

// Age alone is no proof that a board is old: the clock may be wrong. So the newest boards stay whole at any age.
void trim_old_boards(Sql& sql, Day today) {
    const SqlRows newest_old =
        sql.query("SELECT DISTINCT board FROM entries WHERE board <> $1 ORDER BY board DESC LIMIT 1 OFFSET $2",
                  {all_time, recent_days.count()});
    if (newest_old.empty()) return;
    const std::string last = std::min(newest_old[0][0].text(), format_day(today - recent_days));
    for (const Mode mode : all_modes) trim_boards(sql, mode, "", last, places_of_old_days);
}

// The results that may get a place, each with its board. On a large site most rounds have none, and take no lock.
std::vector<std::pair<const Entry*, std::string>> contenders(Sql& sql, std::span<const Entry> entries) {
    constexpr auto last_place = R"(SELECT score FROM entries WHERE mode = $1 AND board = $2 AND program = $3
                                   ORDER BY score DESC LIMIT 1 OFFSET $4)";
    std::map<std::tuple<Mode, std::string, bool>, SqlRows> to_beat;
    std::vector<std::pair<const Entry*, std::string>> found;
    for (const Entry& entry : entries) {
        if (!entry.ranks) continue;
        for (const std::string& board : {std::string{all_time}, format_day(entry.day)}) {
            const auto [last, fresh] = to_beat.try_emplace({entry.mode, board, entry.program});
            if (fresh)
                last->second =
                    sql.query(last_place, {name_of(entry.mode), board, entry.program, remembered_places - 1});
            if (last->second.empty() || entry.score > last->second[0][0].integer()) found.emplace_back(&entry, board);
        }
    }
    return found;
}

// `swept_for` is the day as of which the old boards were last cut.
void add_to_boards(Sql& sql, std::span<const Entry> entries, std::optional<Day>& swept_for) {
    const std::string keep_if_best = "INSERT INTO entries (" + entry_columns() + R"(, board, id)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, (SELECT coalesce(max(id), 0) + 1 FROM entries))
        ON CONFLICT (mode, board, identity, program) DO UPDATE
        SET id = excluded.id, name = $3, score = $4, day = $5, replay = $6, reserve = 0 WHERE entries.score < $4
        RETURNING id)";
    const auto results = contenders(sql, entries);
    if (!results.empty()) sql.lock(boards_lock);
    std::set<std::pair<Mode, std::string>> boards;
    std::set<std::string> replays;
    for (const auto& [entry, board] : results) {
        if (sql.query(keep_if_best, row_of(*entry, {board})).empty()) continue;
        boards.emplace(entry->mode, board);
        replays.insert(entry->replay);
    }
    for (const auto& [mode, board] : boards) trim_boards(sql, mode, board, board, board_places);
    for (const std::string& replay : replays) publish_if_ranked(sql, replay);
    for (const auto& [entry, board] : results) {
        if (std::exchange(swept_for, entry->day) != entry->day) trim_old_boards(sql, entry->day);
    }
}

// True if it is the caller's turn to count the history. The ids decide, so servers that share it take turns.
bool add_to_history(Sql& sql, std::span<const Entry> entries) {
    SqlRows rows;
    std::set<std::string> social;
    for (const Entry& entry : entries) {
        rows.push_back(row_of(entry, {entry.room, entry.place, entry.social, entry.token}));
        if (entry.social && !entry.replay.empty()) social.insert(entry.replay);
    }
    const SqlRows ids = insert_rows(sql, fmt::format("history ({}, room, place, social, token)", entry_columns()), rows,
                                    "ON CONFLICT (token) DO NOTHING RETURNING id");
    for (const std::string& name : social) {
        sql.query("UPDATE history SET social = 1 WHERE replay = $1 AND place IS NULL", {name});  // its leavers
        sql.query("INSERT INTO replays VALUES ($1, 0, 1) ON CONFLICT (name) DO UPDATE SET social = 1", {name});
    }
    return std::ranges::any_of(ids, [](const SqlRow& id) { return id[0].integer() % results_between_counts == 0; });
}

int trim_history(Sql& sql) {
    const auto count = [&] { return sql.query("SELECT count(*) FROM history")[0][0].integer(); };
    const std::int64_t before = count();
    if (before < history_places) return 0;
    constexpr std::int64_t kept = history_places / 10 * 9;
    constexpr auto drop =
        "DELETE FROM history WHERE id IN (SELECT id FROM history WHERE social = $1 ORDER BY id LIMIT $2)";
    sql.query(drop, {0, before - kept});
    sql.query(drop, {1, std::max<std::int64_t>(count() - kept, 0)});
    return static_cast<int>(before - kept);
}

}  // namespace

int Leaderboard::add(std::span<const Entry> entries) {
    bool count_is_due = false;
    database_.write([&](Sql& sql) {
        count_is_due = add_to_history(sql, entries);
        add_to_boards(sql, entries, swept_for_);
    });
    int dropped = 0;
    if (count_is_due) database_.write([&](Sql& sql) { dropped = trim_history(sql); }, "history");
    return dropped;
}

std::vector<Entry> Leaderboard::entries_where(const std::string& condition, const SqlRow& values) {
    std::vector<Entry> entries;
    if (database_.version() == 0) return entries;
    database_.read([&](Sql& sql) {
        const std::string statement =
            fmt::format("SELECT {} FROM entries WHERE {}", entry_columns(database_.version()), condition);
        std::ranges::transform(sql.query(statement, values), std::back_inserter(entries), entry_in);
    });
    return entries;
}

std::vector<Entry> Leaderboard::board(Mode mode, std::optional<Day> day) {
    const char* shown = database_.version() >= 4 ? "AND reserve = 0" : "";
    return entries_where(fmt::format("mode = $1 AND board = $2 {} ORDER BY score DESC, id", shown),
                         {name_of(mode), day ? format_day(*day) : all_time});
}

std::vector<Entry> Leaderboard::people_on_board(Mode mode, std::optional<Day> day) {
    std::vector<Entry> entries = board(mode, day);
    std::erase_if(entries, [](const Entry& entry) { return entry.program; });
    entries.resize(std::min<std::size_t>(entries.size(), board_places));
    return entries;
}

// Page by page, so that neither the rows nor SQLite's lock are held for long.
void Leaderboard::history(std::optional<Mode> mode, std::optional<Day> day,
                          const std::function<void(const Entry&)>& visit) {
    if (database_.version() == 0) return;
    const char* room_and_place = database_.version() >= 2 ? "room, place" : "NULL, NULL";
    const std::string page = fmt::format(
        "SELECT {}, {}, id FROM history WHERE mode = coalesce($1, mode)"
        " AND day = coalesce($2, day) AND id > $3 ORDER BY id LIMIT 5000",
        entry_columns(database_.version()), room_and_place);
    SqlRow values{mode ? name_of(*mode) : SqlValue{}, day ? number_of(*day) : SqlValue{}, 0};
    database_.read([&](Sql& sql) {
        for (SqlRows rows; !(rows = sql.query(page, values)).empty(); values[2] = rows.back()[9]) {
            for (const SqlRow& row : rows) {
                Entry entry = entry_in(row);
                if (!row[7].null()) entry.room = row[7].text();
                if (!row[8].null()) entry.place = static_cast<std::uint16_t>(row[8].integer());
                visit(entry);
            }
        }
    });
}

std::map<PublicKey, std::string> Leaderboard::players_called(std::string_view text) {
    const std::string folded = fold_text(text);
    std::map<PublicKey, std::string> players;
    for (const Entry& entry : entries_where("true ORDER BY id", {})) {
        if (fold_text(entry.name) == folded || to_hex(entry.identity) == folded ||
            short_identity(entry.identity) == folded)
            players[entry.identity] = entry.name;
    }
    return players;
}

int Leaderboard::remove(const PublicKey& identity) {
    SqlRows held;
    const auto take_off = [&](Sql& sql) {
        held = sql.query("SELECT mode, board, program FROM entries WHERE identity = $1 AND reserve = 0",
                         {to_hex(identity)});
        sql.query("DELETE FROM entries WHERE identity = $1", {to_hex(identity)});
        for (const SqlRow& board : held) promote(sql, board);
    };
    database_.write(take_off, boards_lock);
    return static_cast<int>(held.size());
}

std::map<std::string, Keeping> Leaderboard::replays() {
    std::map<std::string, Keeping> replays;
    for (const SqlRow& row : database_.query("SELECT name, social FROM replays"))
        replays[row[0].text()] = row[1] != 0 ? Keeping::social : Keeping::brief;
    for (const SqlRow& row : database_.query("SELECT replay FROM entries WHERE reserve = 0"))
        replays[row[0].text()] = Keeping::always;
    return replays;
}

bool Leaderboard::is_behind_board(const std::string& replay) {
    return !database_.query("SELECT 1 FROM entries WHERE replay = $1 AND reserve = 0", {replay}).empty();
}

// The name is a player's, and PostgreSQL fails on bytes that are not text.
bool Leaderboard::was_behind_board(const std::string& replay) {
    return std::ranges::all_of(replay, [](char letter) { return letter > ' ' && letter <= '~'; }) &&
           !database_.query("SELECT 1 FROM replays WHERE name = $1 AND ranked = 1", {replay}).empty();
}

void Leaderboard::forget(std::span<const std::string> replays) {
    database_.write([&](Sql& sql) {
        for (const std::string& name : replays) {
            sql.query("DELETE FROM replays WHERE name = $1", {name});
            sql.query("UPDATE entries SET replay = '' WHERE replay = $1 AND reserve = 1", {name});
        }
    });
}

}  // namespace snake
