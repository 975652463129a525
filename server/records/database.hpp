// A connection to the store whose schema has been checked, and whose failures name the file or PostgreSQL.
#pragma once

#include "shared/platform/sql/sql.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {

// Of one SQLite file in the data folder. PostgreSQL holds the tables of all such files, in their latest form.
struct Schema {
    const char* file;
    const char* contents;  // completes "it is not ..."
    int application_id;
    std::span<const char* const> migrations;  // entry n takes `user_version` from n to n + 1
};

extern const Schema scores_schema;
extern const Schema bans_schema;

class Database {
public:
    enum class Access : std::uint8_t {
        read,   // takes the schema as it is, since an older server may be using it
        write,  // creates the tables or brings them up to date
    };

    // Enough for PostgreSQL to trim the history or take a long replay.
    static constexpr std::chrono::seconds usual_patience{10};

    // A store that is newer, or not ours, is refused untouched.
    Database(const StoreAddress& store, const Schema& schema, Access access = Access::write,
             std::chrono::seconds patience = usual_patience);

    // 0 if no server has yet made the tables, which then cannot be queried.
    [[nodiscard]] std::size_t version() const { return version_; }
    [[nodiscard]] bool replaced() const { return sql_ && sql_->replaced(); }

    SqlRows query(const std::string& statement, const SqlRow& values = {});
    void read(const std::function<void(Sql&)>& work);

    // In one transaction. See Sql::transaction for the lock.
    void write(const std::function<void(Sql&)>& work, std::string_view lock = {});

private:
    void named(const char* action, const std::function<void()>& work) const;
    std::size_t stored_version();
    void migrate();

    std::string name_;
    const Schema* schema_;
    std::unique_ptr<Sql> sql_;
    std::size_t version_ = 0;
};

// The data folder's path, or words for PostgreSQL that hold nothing of its URL.
std::string name_of(const StoreAddress& store);

// `INSERT INTO target VALUES rows... ending`, in a few statements. Returns what `ending` asks for.
SqlRows insert_rows(Sql& sql, const std::string& target, const SqlRows& rows, const std::string& ending = "");

// The key of all servers on a PostgreSQL. The first brings its data folder's, or makes one.
KeyPair shared_identity(const StoreAddress& store);

}  // namespace snake
