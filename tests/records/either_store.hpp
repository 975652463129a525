// An empty store. A test case that makes one runs twice: on SQLite, and on a real PostgreSQL where there is one.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>

#include "shared/platform/sql/sql.hpp"
#include "tests/support/temp_folder.hpp"

#ifndef _WIN32
#include "tests/support/postgres.hpp"
#endif

namespace snake {

class EitherStore : public StoreAddress {
public:
    EitherStore() {
        data_folder = folder_.path();
        SUBCASE("on SQLite") {}
#ifndef _WIN32
        if (lacks_postgres() && std::getenv("CI") == nullptr) return;
        SUBCASE("on PostgreSQL") { url = common_postgres().new_database(); }
#endif
    }

    // As a second server has it. On SQLite the two share the folder.
    [[nodiscard]] StoreAddress neighbour() const { return {shared() ? data_folder / "neighbour" : data_folder, url}; }

private:
    TempFolder folder_;
};

}  // namespace snake
