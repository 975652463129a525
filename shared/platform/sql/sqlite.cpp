#include <algorithm>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include "shared/base/overloaded.hpp"
#include "shared/platform/sql/sql.hpp"
#include "shared/platform/sql/sqlite_file.hpp"

namespace snake {
namespace {

SqlValue value_of(const SQLite::Column& column) {
    if (column.isNull()) return {};
    if (column.isInteger()) return column.getInt64();
    if (!column.isBlob()) return column.getString();
    const auto* first = static_cast<const std::uint8_t*>(column.getBlob());
    return Bytes(first, first + column.size());
}

class Sqlite final : public Sql {
public:
    Sqlite(const std::filesystem::path& file, std::chrono::milliseconds patience)
        : database_{open_database(file, true)} {
        database_->setBusyTimeout(static_cast<int>(patience.count()));
    }

    SqlRows query(const std::string& statement, const SqlRow& values) override {
        std::string numbered = statement;
        std::ranges::replace(numbered, '$', '?');  // SQLite would number $1 and $2 in the order in which they appear
        SQLite::Statement prepared{*database_, numbered};
        for (int index = 0; const SqlValue& parameter : values) {
            ++index;
            const auto bind_blob = [&](const Bytes& blob) {  // a null pointer would make an empty blob null
                prepared.bindNoCopy(index, blob.empty() ? static_cast<const void*>("") : blob.data(),
                                    static_cast<int>(blob.size()));
            };
            std::visit(Overloaded{[](std::monostate) {}, [&](std::int64_t number) { prepared.bind(index, number); },
                                  [&](const std::string& text) { prepared.bindNoCopy(index, text); }, bind_blob},
                       parameter.value);
        }
        SqlRows rows;
        while (prepared.executeStep()) {
            SqlRow& row = rows.emplace_back();
            for (int at = 0; at < prepared.getColumnCount(); ++at) row.push_back(value_of(prepared.getColumn(at)));
        }
        return rows;
    }

    void script(const std::string& statements) override { database_->exec(statements); }
    [[nodiscard]] bool is_postgres() const override { return false; }

    [[nodiscard]] bool replaced() const override {
        int moved = 0;
        sqlite3_file_control(database_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
        return moved != 0;
    }

private:
    std::unique_ptr<SQLite::Database> database_;
};

}  // namespace

std::unique_ptr<Sql> open_sqlite(const std::filesystem::path& file, std::chrono::seconds patience) {
    return std::make_unique<Sqlite>(file, patience);
}

}  // namespace snake
