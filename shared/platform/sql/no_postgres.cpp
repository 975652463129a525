// Takes the place of postgres.cpp in a build that has no libpq.
#include "shared/platform/sql/sql.hpp"

namespace snake {
namespace {

constexpr auto no_postgres =
    "this build has no PostgreSQL, as it was made without libpq; use the Debian package or the container image";

}  // namespace

std::optional<std::string> flaw_of_store_url(const std::string& /*url*/) { return no_postgres; }

std::unique_ptr<Sql> open_postgres(const std::string& /*url*/, std::chrono::seconds /*patience*/) {
    throw std::runtime_error{no_postgres};
}

}  // namespace snake
