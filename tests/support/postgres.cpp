#include "tests/support/postgres.hpp"

#include <csignal>
#include <thread>

#include "shared/platform/sql/sql.hpp"

namespace snake {

bool lacks_postgres() {
    std::error_code missing;
    for (const auto& version : std::filesystem::directory_iterator{"/usr/lib/postgresql", missing}) {
        if (std::filesystem::exists(version.path() / "bin/initdb")) return flaw_of_store_url("postgres://").has_value();
    }
    return true;
}

TestPostgres& common_postgres() {
    static TestPostgres only;
    return only;
}

TestPostgres::TestPostgres(std::vector<std::string> settings) : settings_{std::move(settings)} { start(); }

std::string TestPostgres::url_of(const std::string& database) const {
    return "postgresql:///" + database + "?port=5432&user=snake&host=" + folder_.path().string();
}

std::string TestPostgres::new_database() {
    const std::string name = "snake" + std::to_string(++databases_);
    open_postgres(url_of("postgres"), test_patience)->script("CREATE DATABASE " + name);
    return url_of(name);
}

void TestPostgres::start() {
    std::vector<std::string> command{SNAKE_SOURCE_DIR "/tests/support/postgres.sh", folder_.path().string()};
    for (const std::string& setting : settings_) command.push_back("--" + setting);
    process_.emplace(command, std::vector<std::string>{"PGPORT"});
    const auto deadline = std::chrono::steady_clock::now() + test_patience;
    while (true) {
        try {
            open_postgres(url_of("postgres"), test_patience);
            return;
        } catch (const std::runtime_error&) {
            if (std::chrono::steady_clock::now() > deadline) throw;
            std::this_thread::sleep_for(std::chrono::milliseconds{20});
        }
    }
}

void TestPostgres::stop() {
    if (!process_) return;
    process_->signal(SIGQUIT);
    process_->await_exit();
    process_.reset();
}

}  // namespace snake
