// A real PostgreSQL for a test, from Debian's package `postgresql`. It listens on a socket in a folder of its own.
#pragma once

#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {

// For doctest::skip. The package starts a service, so only CI installs it.
bool lacks_postgres();

class TestPostgres {
public:
    // Returns once it answers, as `start` does. Each setting is NAME=VALUE.
    explicit TestPostgres(std::vector<std::string> settings = {"fsync=off"});
    TestPostgres(const TestPostgres&) = delete;
    TestPostgres& operator=(const TestPostgres&) = delete;
    ~TestPostgres() { stop(); }

    // The `store.url` of a new, empty database.
    std::string new_database();

    // As in a crash: every connection breaks, and what was committed stays.
    void stop();
    void start();

    [[nodiscard]] pid_t id() const { return process_.value().id(); }

private:
    [[nodiscard]] std::string url_of(const std::string& database) const;

    std::vector<std::string> settings_;
    TempFolder folder_;
    std::optional<Process> process_;
    int databases_ = 0;
};

// One for all the tests of a program that do not stop it.
TestPostgres& common_postgres();

}  // namespace snake
