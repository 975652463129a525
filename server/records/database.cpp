#include "server/records/database.hpp"

#include <utility>

#include <fmt/core.h>

#include "server/records/schemas.hpp"
#include "shared/platform/key_file.hpp"

namespace snake {

const Schema scores_schema{"scores.db", "a leaderboard", 0x534E414B, scores_migrations};  // "SNAK"
const Schema bans_schema{"bans.db", "a list of bans", 0, bans_migrations};

Database::Database(const StoreAddress& store, const Schema& schema, Access access, std::chrono::seconds patience)
    : name_{store.shared() ? name_of(store) : (store.data_folder / schema.file).string()}, schema_{&schema} {
    if (access == Access::read && !store.shared() && !std::filesystem::exists(store.data_folder / schema.file)) return;
    named("open", [&] {
        sql_ = Sql::open(store, schema.file, patience);
        version_ = stored_version();
        // Schemas 1 to 3 of the scores came with a write-ahead log, which this folds into the file.
        if (!store.shared())
            sql_->script(access == Access::write ? "PRAGMA journal_mode = DELETE" : "PRAGMA query_only = ON");
    });
    if (access == Access::read || version_ == schema.migrations.size()) return;
    named("write", [&] { sql_->transaction([&] { migrate(); }, "schema"); });
    version_ = schema.migrations.size();
}

std::size_t Database::stored_version() {
    const auto unless_newer = [](const SqlValue& version, std::size_t latest) {
        if (std::cmp_less_equal(version.integer(), latest)) return static_cast<std::size_t>(version.integer());
        throw std::runtime_error{
            fmt::format("it is from a newer version: it has schema {}, and this version reads up to {}",
                        version.integer(), latest)};
    };
    if (sql_->is_postgres()) {
        constexpr auto exists = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'store'";
        if (sql_->query(exists).empty()) return 0;
        unless_newer(sql_->query("SELECT coalesce(max(version), 0) FROM store")[0][0], postgres_version);
        return schema_->migrations.size();
    }
    // One statement, so that another server's migration cannot fall between the three.
    const SqlRow header = sql_->query(R"(SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
                                         FROM pragma_application_id, pragma_user_version)")[0];
    const bool blank = header[0] == 0 && header[2] == 0;
    if (!blank && (header[1] != schema_->application_id || header[0].integer() < 0))
        throw std::runtime_error{std::string{"it is not "} + schema_->contents};
    return unless_newer(header[0], schema_->migrations.size());
}

void Database::migrate() {
    const std::size_t version = stored_version();
    if (sql_->is_postgres()) {
        if (version == 0) sql_->script(postgres_tables);
        return;
    }
    sql_->script(fmt::format("PRAGMA user_version = {}; PRAGMA application_id = {}", schema_->migrations.size(),
                             schema_->application_id));
    for (const char* migration : schema_->migrations.subspan(version)) sql_->script(migration);
}

void Database::named(const char* action, const std::function<void()>& work) const {
    try {
        work();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format("cannot {} {}: {}", action, name_, error.what())};
    }
}

SqlRows Database::query(const std::string& statement, const SqlRow& values) {
    SqlRows rows;
    read([&](Sql& sql) { rows = sql.query(statement, values); });
    return rows;
}

void Database::read(const std::function<void(Sql&)>& work) {
    named("read", [&] { work(*sql_); });
}

void Database::write(const std::function<void(Sql&)>& work, std::string_view lock) {
    const auto checked_work = [&] {
        if (!sql_->is_postgres()) {
            if (stored_version() != version_) throw std::runtime_error{"an older copy has been written over it"};
            // This puts page 1 first in the journal, by which `open_database` tells whose journal it is.
            sql_->script(fmt::format("PRAGMA user_version = {}", version_));
        }
        work(*sql_);
    };
    named("write", [&] { sql_->transaction(checked_work, lock); });
}

std::string name_of(const StoreAddress& store) {
    return store.shared() ? "the PostgreSQL of store.url" : store.data_folder.string();
}

SqlRows insert_rows(Sql& sql, const std::string& target, const SqlRows& rows, const std::string& ending) {
    constexpr std::size_t rows_a_statement = 100;
    SqlRows returned;
    for (std::size_t first = 0; first < rows.size(); first += rows_a_statement) {
        std::string lists;
        SqlRow values;
        for (const SqlRow& row : std::span{rows}.subspan(first, std::min(rows_a_statement, rows.size() - first))) {
            for (const char* before = values.empty() ? "($" : "), ($"; const SqlValue& value : row) {
                values.push_back(value);
                lists += std::exchange(before, ", $") + std::to_string(values.size());
            }
        }
        std::ranges::move(sql.query(fmt::format("INSERT INTO {} VALUES {}) {}", target, lists, ending), values),
                          std::back_inserter(returned));
    }
    return returned;
}

KeyPair shared_identity(const StoreAddress& store) {
    const std::filesystem::path own = store.data_folder / "server.key";
    SecretKey secret =
        std::filesystem::exists(own) ? load_or_create_identity(own).secret_key : random_bytes<SecretKey>();
    Database{store, scores_schema}.write([&](Sql& sql) {
        const SqlRows kept = sql.query("UPDATE store SET key = coalesce(key, $1) RETURNING key", {to_hex(secret)});
        if (kept.size() != 1 || !from_hex(kept[0][0].text(), secret)) throw std::runtime_error{"its key is damaged"};
    });
    return KeyPair::from_secret(secret);
}

}  // namespace snake
