#include "shared/platform/sql/sql.hpp"

namespace snake {

std::unique_ptr<Sql> Sql::open(const StoreAddress& store, std::string_view file_name, std::chrono::seconds patience) {
    return store.shared() ? open_postgres(store.url, patience) : open_sqlite(store.data_folder / file_name, patience);
}

void Sql::transaction(const std::function<void()>& work, std::string_view lock) {
    run_between(is_postgres() ? "BEGIN" : "BEGIN IMMEDIATE", [&] {
        if (!lock.empty()) this->lock(lock);
        work();
    });
}

void Sql::lock(std::string_view name) {
    if (is_postgres()) query("SELECT pg_advisory_xact_lock(hashtext($1))", {name});
}

void Sql::snapshot(const std::function<void()>& work) {
    run_between(is_postgres() ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" : "BEGIN", work);
}

void Sql::run_between(const std::string& begin, const std::function<void()>& work) {
    script(begin);
    in_transaction_ = true;
    try {
        work();
        script("COMMIT");
        in_transaction_ = false;
    } catch (...) {
        try {
            script("ROLLBACK");
        } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the first error has rolled it back
        }
        in_transaction_ = false;
        throw;
    }
}

std::string Sql::now_ms() const {
    return is_postgres() ? "CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)"
                         : "CAST(round((julianday('now') - 2440587.5) * 86400000) AS BIGINT)";
}

}  // namespace snake
