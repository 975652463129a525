// libpq without blocking, since its blocking calls wait for ever on a PostgreSQL that has frozen.
#include <libpq-fe.h>
#include <poll.h>

#include <array>

#include <fmt/core.h>

#include "shared/base/overloaded.hpp"
#include "shared/base/text.hpp"
#include "shared/base/time.hpp"
#include "shared/platform/sql/sql.hpp"

namespace snake {
namespace {

// From PostgreSQL's catalogue pg_type. Values travel in binary: texts as they are, and integers big-endian.
enum TypeOid : std::uint8_t { any_oid = 0, bool_oid = 16, bytea_oid = 17, int8_oid = 20, int4_oid = 23, text_oid = 25 };
constexpr int binary_format = 1;

using PgResult = std::unique_ptr<PGresult, decltype(&PQclear)>;

[[noreturn]] void throw_first_line(std::string_view message) {
    throw std::runtime_error{clean_text(message.substr(0, message.find('\n')), 300)};
}

SqlValue value_at(const PGresult* result, int row, int column) {
    if (PQgetisnull(result, row, column) != 0) return {};
    const std::string_view bytes{PQgetvalue(result, row, column),
                                 static_cast<std::size_t>(PQgetlength(result, row, column))};
    const Oid type = PQftype(result, column);
    if (type == bytea_oid) return Bytes(bytes.begin(), bytes.end());
    if (type != bool_oid && type != int4_oid && type != int8_oid) return bytes;
    std::uint64_t number = 0;
    for (const char byte : bytes) number = (number << 8U) | static_cast<unsigned char>(byte);
    return type == int4_oid ? SqlValue{static_cast<std::int32_t>(number)} : SqlValue{number};
}

// The parallel lists that libpq takes. They point into the values.
struct PgParameters {
    explicit PgParameters(const SqlRow& values) : formats(values.size(), binary_format) {
        numbers.reserve(values.size());
        const auto add_number = [&](std::int64_t number) {
            auto& bytes = numbers.emplace_back();
            for (std::size_t at = 0; at < bytes.size(); ++at)
                bytes[at] = static_cast<char>(static_cast<std::uint64_t>(number) >> (56 - (at * 8)));
            add(int8_oid, bytes.data(), bytes.size());
        };
        const Overloaded add_any{[&](std::monostate) { add(any_oid, nullptr, 0); }, add_number,
                                 [&](const std::string& text) { add(text_oid, text.data(), text.size()); },
                                 [&](const Bytes& blob) {
                                     add(bytea_oid, blob.empty() ? static_cast<const void*>("") : blob.data(),
                                         blob.size());
                                 }};
        for (const SqlValue& parameter : values) std::visit(add_any, parameter.value);
    }

    void add(Oid type, const void* start, std::size_t size) {
        types.push_back(type);
        starts.push_back(static_cast<const char*>(start));
        sizes.push_back(static_cast<int>(size));
    }

    std::vector<int> formats;
    std::vector<Oid> types;
    std::vector<const char*> starts;
    std::vector<int> sizes;
    std::vector<std::array<char, 8>> numbers;
};

class Postgres final : public Sql {
public:
    Postgres(std::string url, std::chrono::seconds patience) : url_{std::move(url)}, patience_{patience} { connect(); }

    SqlRows query(const std::string& statement, const SqlRow& values) override {
        const PgParameters lists{values};
        const PgResult result = await(
            PQsendQueryParams(connection(), statement.c_str(), static_cast<int>(values.size()), lists.types.data(),
                              lists.starts.data(), lists.sizes.data(), lists.formats.data(), binary_format));
        SqlRows rows;
        for (int row = 0; row < PQntuples(result.get()); ++row) {
            SqlRow& found = rows.emplace_back();
            for (int at = 0; at < PQnfields(result.get()); ++at) found.push_back(value_at(result.get(), row, at));
        }
        return rows;
    }

    void script(const std::string& statements) override { await(PQsendQuery(connection(), statements.c_str())); }
    [[nodiscard]] bool is_postgres() const override { return true; }

private:
    PGconn* connection() {
        if (PQstatus(connection_.get()) == CONNECTION_OK) return connection_.get();
        if (in_transaction()) throw std::runtime_error{"the connection to PostgreSQL was lost"};
        connect();
        return connection_.get();
    }

    // What the URL says overrides the keywords before it, and not those after.
    void connect() {
        const std::string seconds = std::to_string(usual_patience.count());
        const std::array<const char*, 5> keywords{"connect_timeout", "application_name", "dbname", "client_encoding"};
        const std::array<const char*, 5> values{seconds.c_str(), "glitch-snake", url_.c_str(), "UTF8"};
        connection_.reset(PQconnectdbParams(keywords.data(), values.data(), 1));
        PGconn* const made = connection_.get();
        if (PQstatus(made) != CONNECTION_OK || PQsetnonblocking(made, 1) != 0) hang_up(PQerrorMessage(made));
        PQsetNoticeProcessor(made, [](void*, const char*) {}, nullptr);
        const char* encoding = PQparameterStatus(made, "server_encoding");
        if (encoding != nullptr && encoding != std::string_view{"UTF8"} && encoding != std::string_view{"SQL_ASCII"})
            hang_up("the database cannot hold every name: create it with ENCODING 'UTF8'");
        const std::string limits = fmt::format(
            "SET statement_timeout = '{0}s'; SET idle_in_transaction_session_timeout = '{0}s'", patience_.count());
        await(PQsendQuery(made, limits.c_str()));
    }

    [[noreturn]] void hang_up(std::string_view why) {
        const std::string kept{why};  // it may be the connection's own
        connection_.reset();
        throw_first_line(kept);
    }

    // The last result of what has been sent. PostgreSQL runs nothing after an error, so that is the last.
    PgResult await(int sent) {
        using namespace std::chrono;
        PGconn* const link = connection_.get();
        if (sent == 0) hang_up(PQerrorMessage(link));
        const Time deadline = steady_clock::now() + patience_ + 1s;
        PgResult last{nullptr, PQclear};
        while (true) {
            const int unsent = PQflush(link);
            if (unsent == 0 && PQisBusy(link) == 0) {
                PgResult next{PQgetResult(link), PQclear};
                if (!next) break;
                last = std::move(next);
                continue;
            }
            pollfd socket{PQsocket(link), static_cast<short>(unsent == 0 ? POLLIN : POLLIN | POLLOUT), 0};
            const auto left = std::max(0ms, ceil<milliseconds>(deadline - steady_clock::now()));
            if (unsent >= 0 && ::poll(&socket, 1, static_cast<int>(left.count())) == 0)
                hang_up("PostgreSQL does not answer");
            if (unsent < 0 || PQconsumeInput(link) == 0) hang_up(PQerrorMessage(link));
        }
        if (PQresultStatus(last.get()) == PGRES_FATAL_ERROR) throw_first_line(PQresultErrorMessage(last.get()));
        return last;
    }

    std::string url_;
    std::chrono::seconds patience_;
    std::unique_ptr<PGconn, decltype(&PQfinish)> connection_{nullptr, PQfinish};
};

}  // namespace

// libpq's own complaints quote the URL. And it would take the rest of a password with a bare @ or / for the host, the
// port or the database, which its errors name.
std::optional<std::string> flaw_of_store_url(const std::string& url) {
    const bool has_scheme = url.starts_with("postgresql://") || url.starts_with("postgres://");
    const std::size_t user_end = url.find_first_of("@/", url.find("//") + 2);
    const bool stray_at = user_end != std::string::npos && url.find('@', user_end + 1) != std::string::npos;
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed{PQconninfoParse(url.c_str(), nullptr),
                                                                              PQconninfoFree};
    if (has_scheme && !stray_at && parsed && url.find('\0') == std::string::npos) return std::nullopt;
    return "write it as postgresql://USER:PASSWORD@HOST/DATABASE, with %40 for @, %2F for / and %25 for % in a part";
}

std::unique_ptr<Sql> open_postgres(const std::string& url, std::chrono::seconds patience) {
    if (const auto flaw = flaw_of_store_url(url)) throw std::runtime_error{*flaw};
    return std::make_unique<Postgres>(url, patience);
}

}  // namespace snake
