#include "server/dedicated/store_copy.hpp"

#include <fmt/core.h>

#include "server/dedicated/sanctions.hpp"
#include "server/records/replay_table.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/key_file.hpp"
#include "shared/replay/replay.hpp"

namespace snake {
namespace {

constexpr std::chrono::minutes copy_patience{2};

struct CopiedTable {
    const Schema* schema;
    std::string name;
    std::string order;  // a unique column
    std::string columns;
};

std::array<CopiedTable, 5> copied_tables() {
    const std::string result = "mode, identity, name, score, day, replay, program";
    return {{{&scores_schema, "entries", "id", result + ", board, reserve, id"},
             {&scores_schema, "history", "id", result + ", room, place, social, token"},
             {&scores_schema, "replays", "name", "name, ranked, social"},
             {&bans_schema, "bans", "rowid", "target, name, reason, until"},
             {&bans_schema, "mutes", "rowid", "identity, name"}}};
}

void copy_rows(const CopiedTable& table, Sql& from, Sql& to) {
    const auto page = [&](const std::string& condition, const SqlRow& values) {
        return from.query(fmt::format("SELECT {0}, {1} FROM {2} {3} ORDER BY {2}.{1} LIMIT 5000", table.columns,
                                      table.order, table.name, condition),
                          values);
    };
    for (SqlRows rows = page("", {}); !rows.empty();) {
        const SqlValue last = rows.back().back();
        for (SqlRow& row : rows) row.pop_back();
        insert_rows(to, fmt::format("{} ({})", table.name, table.columns), rows);
        rows = page(fmt::format("WHERE {} > $1", table.order), {last});
    }
}

void export_files(Database& database, const std::filesystem::path& folder) {
    for (const SqlRow& row : database.query("SELECT key FROM store WHERE key IS NOT NULL"))
        write_file_atomically(folder / "server.key", row[0].text() + "\n");
    std::filesystem::create_directory(replay_folder(folder));
    for (const SqlRow& row : database.query("SELECT name FROM replay_files")) {
        const std::filesystem::path name = row[0].text();
        if (name != name.filename()) throw std::runtime_error{"a replay's name in it is damaged"};
        LockedFile::open(replay_folder(folder) / name, LockedFile::Access::create_new)
            .value()
            .append(download_replay(database, name.string(), max_replay_bytes).value());
    }
}

void refuse_unless_unused(Sql& sql) {
    try {
        sql.script("SET LOCAL lock_timeout = '2s'");  // PostgreSQL may not yet have seen that a server has stopped
        sql.lock(running_lock);
    } catch (const std::runtime_error&) {
        throw std::runtime_error{"a server is using it; stop them all first"};
    }
    for (const std::string table : {"entries", "history", "replay_files", "bans", "mutes"}) {
        if (!sql.query("SELECT 1 FROM " + table + " LIMIT 1").empty())
            throw std::runtime_error{"it already holds scores, replays or bans; restore into a new database"};
    }
}

}  // namespace

void export_store(const StoreAddress& postgres, const std::filesystem::path& folder) {
    Database database{postgres, scores_schema, Database::Access::read, copy_patience};
    if (database.version() == 0) throw std::runtime_error{"there is no server's data in " + name_of(postgres)};
    database.read([&](Sql& from) {
        from.snapshot([&] {
            for (const CopiedTable& table : copied_tables())
                Database{{folder}, *table.schema}.write([&](Sql& to) { copy_rows(table, from, to); });
            export_files(database, folder);
        });
    });
}

void import_store(const std::filesystem::path& folder, const StoreAddress& postgres) {
    Database{postgres, scores_schema, Database::Access::write, copy_patience}.write([&](Sql& to) {
        refuse_unless_unused(to);
        // First, since the lock on that row keeps a server that starts meanwhile from taking another key.
        if (std::filesystem::exists(folder / "server.key"))
            to.query("UPDATE store SET key = $1", {to_hex(load_or_create_identity(folder / "server.key").secret_key)});
        to.script("UPDATE store SET sanctions_revision = sanctions_revision + 1; DELETE FROM replays");
        for (const CopiedTable& table : copied_tables())
            Database{{folder}, *table.schema}.read([&](Sql& from) { copy_rows(table, from, to); });
        for (const std::filesystem::path& file : replay_files(replay_folder(folder))) upload_replay(to, file);
    });
}

}  // namespace snake
