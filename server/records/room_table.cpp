#include "server/records/room_table.hpp"

#include <fmt/core.h>

#include "shared/protocol/codec.hpp"

namespace snake {

RoomTable::RoomTable(const StoreAddress& store, FleetServer home, std::int64_t holder)
    : sql_{Sql::open(store, rooms_file_name)}, home_{std::move(home)}, holder_{holder} {
    const std::string schema = fmt::format(
        "CREATE TABLE IF NOT EXISTS servers (holder BIGINT PRIMARY KEY, name TEXT NOT NULL, address TEXT NOT NULL,"
        " lease_end BIGINT NOT NULL);"
        "CREATE TABLE IF NOT EXISTS rooms (key TEXT PRIMARY KEY, holder BIGINT NOT NULL, saved_at BIGINT NOT NULL,"
        " state {} NOT NULL);"
        "CREATE INDEX IF NOT EXISTS rooms_by_holder ON rooms (holder)",
        sql_->is_postgres() ? "BYTEA" : "BLOB");
    sql_->transaction([&] { sql_->script(schema); }, "schema");
}

void RoomTable::succeed_namesake() { sql_->query("DELETE FROM servers WHERE name = $1", {home_.name}); }

bool RoomTable::renew_lease() {
    const auto length = std::chrono::floor<std::chrono::milliseconds>(RoomStore::lease).count();
    const SqlRows namesakes = sql_->query(
        fmt::format("INSERT INTO servers VALUES ($1, $2, $3, {0} + $4)"
                    " ON CONFLICT (holder) DO UPDATE SET lease_end = excluded.lease_end"
                    " RETURNING (SELECT count(*) FROM servers WHERE name = $2 AND holder <> $1 AND lease_end > {0})",
                    now_),
        {holder_, home_.name, home_.address, length});
    return namesakes.at(0).at(0).integer() == 0;
}

void RoomTable::end_lease() { sql_->query("DELETE FROM servers WHERE holder = $1", {holder_}); }

std::set<std::string> RoomTable::held() {
    std::set<std::string> keys;
    for (const SqlRow& row : sql_->query("SELECT key FROM rooms WHERE holder = $1", {holder_}))
        keys.insert(row.at(0).text());
    return keys;
}

RoomStore::Answer RoomTable::take(const std::string& key, bool trusts_expiry, const std::optional<std::string>& tried) {
    using Kind = RoomStore::Answer::Kind;
    const std::string still_held = fmt::format(
        "servers.holder = rooms.holder AND rooms.holder <> $2 AND (lease_end > {} OR name <> COALESCE($3, name))",
        trusts_expiry ? now_ : "0");

    // Most callers are guests of a party elsewhere. Reading first spares them a write, and a wait for its holder's.
    const SqlRows holders =
        sql_->query("SELECT name, address FROM rooms, servers WHERE key = $1 AND " + still_held, {key, holder_, tried});
    if (!holders.empty()) return {key, Kind::elsewhere, {}, {holders[0].at(0).text(), holders[0].at(1).text()}};

    // Of several servers that race for a row, this lets one win. The others' callers come again.
    const SqlRows taken =
        sql_->query(fmt::format("INSERT INTO rooms VALUES ($1, $2, {}, $4) ON CONFLICT (key) DO UPDATE SET holder = $2"
                                " WHERE NOT EXISTS (SELECT 1 FROM servers WHERE {}) RETURNING state",
                                now_, still_held),
                    {key, holder_, tried, Bytes{}});
    if (taken.empty()) return {key, Kind::elsewhere};
    try {
        return {key, Kind::taken, read_saved_room(taken[0].at(0).blob())};
    } catch (const Malformed&) {
        release(key);
        return {key, Kind::unreadable};
    }
}

void RoomTable::save(const std::string& key, const Bytes& state) {
    sql_->query(fmt::format("UPDATE rooms SET state = $3, saved_at = {} WHERE key = $1 AND holder = $2", now_),
                {key, holder_, state});
}

void RoomTable::release(const std::string& key) {
    sql_->query(fmt::format("UPDATE rooms SET holder = 0, saved_at = {} WHERE key = $1 AND holder = $2", now_),
                {key, holder_});
}

void RoomTable::erase(const std::string& key) {
    sql_->query("DELETE FROM rooms WHERE key = $1 AND holder = $2", {key, holder_});
}

void RoomTable::sweep() {
    const std::string day_ago = now_ + " - 86400000";
    sql_->query("UPDATE rooms SET saved_at = " + now_ + " WHERE holder = $1", {holder_});
    sql_->query("DELETE FROM servers WHERE lease_end < " + day_ago);
    sql_->query(
        "DELETE FROM rooms WHERE holder <> $1 AND holder NOT IN (SELECT holder FROM servers) AND saved_at < " + day_ago,
        {holder_});
}

}  // namespace snake
