// One connection to the store, which is a file of SQLite or a PostgreSQL database. A statement is written once, in the
// SQL that both know. Every call blocks, and fails with a std::runtime_error that holds no password.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "shared/base/bytes.hpp"

namespace snake {

struct StoreAddress {
    std::filesystem::path data_folder;
    std::string url{};  // of PostgreSQL, and secret; empty for SQLite in the data folder

    // True of PostgreSQL, which other servers may be using too.
    [[nodiscard]] bool shared() const { return !url.empty(); }
};

// Why this build cannot use that URL, in words that quote none of it.
std::optional<std::string> flaw_of_store_url(const std::string& url);

// Null, an integer, a text or a blob. A bool is an integer.
class SqlValue {
public:
    // NOLINTBEGIN(*-explicit-*): values stand in a list of parameters as they are
    SqlValue() = default;
    SqlValue(std::integral auto number) : value{static_cast<std::int64_t>(number)} {}
    SqlValue(std::string text) : value{std::move(text)} {}
    SqlValue(std::string_view text) : value{std::string{text}} {}
    SqlValue(const char* text) : value{std::string{text}} {}
    SqlValue(Bytes blob) : value{std::move(blob)} {}
    template <class Value>
    SqlValue(const std::optional<Value>& maybe) : SqlValue{maybe ? SqlValue{*maybe} : SqlValue{}} {}
    // NOLINTEND(*-explicit-*)

    [[nodiscard]] bool null() const { return value.index() == 0; }

    // These throw for a value of another type.
    [[nodiscard]] std::int64_t integer() const { return as<std::int64_t>(); }
    [[nodiscard]] const std::string& text() const { return as<std::string>(); }
    [[nodiscard]] const Bytes& blob() const { return as<Bytes>(); }

    bool operator==(const SqlValue&) const = default;

    std::variant<std::monostate, std::int64_t, std::string, Bytes> value;

private:
    template <class Type>
    [[nodiscard]] const Type& as() const {
        if (const Type* held = std::get_if<Type>(&value)) return *held;
        throw std::runtime_error{"a row in it is damaged"};
    }
};

using SqlRow = std::vector<SqlValue>;
using SqlRows = std::vector<SqlRow>;

// For one thread at a time. After a lost connection, the next call outside a transaction connects again.
class Sql {
public:
    // How long a statement may run or wait for a lock. PostgreSQL also ends a transaction that is left idle this long,
    // so that a frozen server holds up no other. One that does not answer at all costs a second more.
    static constexpr std::chrono::seconds usual_patience{3};

    // `file_name` is that of SQLite's file in the data folder, which is made if there is none.
    static std::unique_ptr<Sql> open(const StoreAddress& store, std::string_view file_name,
                                     std::chrono::seconds patience = usual_patience);
    virtual ~Sql() = default;

    // One statement, with $1, $2... for the values. It may hold no other $.
    virtual SqlRows query(const std::string& statement, const SqlRow& values) = 0;
    SqlRows query(const std::string& statement) { return query(statement, {}); }

    // Any number of statements, with no parameters.
    virtual void script(const std::string& statements) = 0;

    // All or nothing; but if it throws, the commit may have succeeded and only its answer been lost. Transactions that
    // name the same `lock` run one at a time on all servers, as creating tables must. On SQLite they all do.
    void transaction(const std::function<void()>& work, std::string_view lock = {});

    // Takes that lock later, for the rest of the transaction.
    void lock(std::string_view name);

    // `work` only reads, and sees the store as of one moment.
    void snapshot(const std::function<void()>& work);

    // For what the two must say differently, such as a schema.
    [[nodiscard]] virtual bool is_postgres() const = 0;

    // An expression for the database's clock, in milliseconds since 1970.
    [[nodiscard]] std::string now_ms() const;

    // True if SQLite's file is no longer the one at its path.
    [[nodiscard]] virtual bool replaced() const { return false; }

protected:
    [[nodiscard]] bool in_transaction() const { return in_transaction_; }

private:
    void run_between(const std::string& begin, const std::function<void()>& work);

    bool in_transaction_ = false;
};

std::unique_ptr<Sql> open_sqlite(const std::filesystem::path& file, std::chrono::seconds patience);
std::unique_ptr<Sql> open_postgres(const std::string& url, std::chrono::seconds patience);

}  // namespace snake
