#include "server/records/replay_table.hpp"

#include "server/records/leaderboard.hpp"
#include "shared/platform/files.hpp"
#include "shared/replay/format.hpp"

namespace snake {

void upload_replay(Sql& sql, const std::filesystem::path& file) {
    const std::string content = read_file(file, max_replay_bytes);
    sql.query("INSERT INTO replay_files VALUES ($1, $2) ON CONFLICT DO NOTHING",
              {file.filename().string(), Bytes{content.begin(), content.end()}});
}

std::optional<Bytes> download_replay(Database& database, const std::string& name, std::size_t limit) {
    const SqlRows found = database.query(
        "SELECT CASE WHEN length(content) <= $2 THEN content ELSE '' END FROM replay_files WHERE name = $1",
        {name, limit});
    return found.empty() ? std::nullopt : std::optional{found[0][0].blob()};
}

void prune_replay_table(Database& database, std::uint64_t limit) {
    constexpr auto statement = R"(
        WITH files AS (SELECT name, length(content) AS size, coalesce(social, 0) AS social,
                              name IN (SELECT replay FROM entries WHERE reserve = 0) AS kept
                       FROM replay_files LEFT JOIN replays USING (name)),
             sums AS (SELECT name, kept, sum(size) OVER (ORDER BY kept DESC, social DESC, name DESC) AS total FROM files),
             gone AS (DELETE FROM replay_files WHERE name IN (SELECT name FROM sums WHERE total > $1 AND NOT kept)
                      RETURNING name),
             forgotten AS (DELETE FROM replays WHERE name IN (SELECT name FROM gone))
        UPDATE entries SET replay = '' WHERE replay IN (SELECT name FROM gone))";
    database.write([&](Sql& sql) { sql.query(statement, {limit}); }, boards_lock);
}

}  // namespace snake
