// The two drivers give the same answers, and PostgreSQL's survives its server.
#include <doctest/doctest.h>

#include <csignal>

#include "shared/platform/sql/sql.hpp"
#include "tests/support/postgres.hpp"

namespace snake {
namespace {

void check_driver(Sql& sql) {
    sql.script(std::string{"CREATE TABLE things (number BIGINT, words TEXT, bytes "} +
               (sql.is_postgres() ? "BYTEA)" : "BLOB)"));
    const SqlRows rows{{-5'000'000'000, "Łukasz'); $1 --", Bytes{0, 255, 0}}, {0, "", Bytes{}}, {1, {}, {}}};
    for (const SqlRow& row : rows) sql.query("INSERT INTO things (bytes, words, number) VALUES ($3, $2, $1)", row);
    CHECK(sql.query("SELECT * FROM things ORDER BY number") == rows);
    CHECK(sql.query("SELECT count(*), 1 < 2, -3 FROM things") == SqlRows{{3, true, -3}});
    CHECK_THROWS_AS(static_cast<void>(rows[0][1].integer()), std::runtime_error);

    CHECK_THROWS_AS(sql.transaction([&] { sql.script("DELETE FROM things; SELECT nothing FROM things"); }, "lock"),
                    std::runtime_error);
    sql.transaction([&] { CHECK(sql.query("DELETE FROM things RETURNING number").size() == 3); }, "lock");
    sql.snapshot([&] { CHECK(sql.query("SELECT * FROM things").empty()); });

    const std::chrono::milliseconds clock{sql.query("SELECT " + sql.now_ms())[0][0].integer()};
    CHECK(abs(std::chrono::system_clock::now().time_since_epoch() - clock) < test_patience);
}

TEST_CASE("SQLite's driver keeps every kind of value") {
    const TempFolder folder;
    check_driver(*Sql::open({folder.path()}, "things.db"));
}

TEST_CASE("PostgreSQL's driver does too, gives up on a frozen server, and connects again" *
          doctest::skip(lacks_postgres())) {
    TestPostgres postgres;
    const auto sql = Sql::open({{}, postgres.new_database()}, "");
    check_driver(*sql);

    const auto backend = static_cast<pid_t>(sql->query("SELECT pg_backend_pid()")[0][0].integer());
    ::kill(backend, SIGSTOP);
    CHECK_THROWS_WITH(sql->query("SELECT 1"), "PostgreSQL does not answer");
    ::kill(backend, SIGCONT);

    CHECK_THROWS(sql->transaction([&] {
        postgres.stop();
        postgres.start();
        CHECK_THROWS(sql->query("SELECT 1"));
        sql->query("INSERT INTO things (number) VALUES (1)");
    }));
    CHECK(sql->query("SELECT * FROM things").empty());
}

TEST_CASE("no error holds any part of a password" * doctest::skip(lacks_postgres())) {
    for (const char* url : {"postgresql://me:hush@/db?host=/nowhere", "postgresql://me:a@hush@/db", "hush",
                            "postgresql://me:hush/hush@/db", "postgresql://me:hush%zz@/db", "postgresql://me:hush@[::1",
                            "postgresql:///db?host=/nowhere&password=hush", "postgresql:///db?password=a&hush"}) {
        std::string error;
        try {
            Sql::open({{}, url}, "");
        } catch (const std::runtime_error& thrown) {
            error = thrown.what();
        }
        CHECK_MESSAGE((!error.empty() && error.find("hush") == std::string::npos), url);
    }
}

}  // namespace
}  // namespace snake
