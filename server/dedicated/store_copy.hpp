// Copies all that a backup holds between PostgreSQL and a data folder, so that a backup has one format for both.
// Failures throw std::runtime_error.
#pragma once

#include "shared/platform/sql/sql.hpp"

namespace snake {

// As of one moment, into an empty folder. Servers may be running.
void export_store(const StoreAddress& postgres, const std::filesystem::path& folder);

// All or nothing. It refuses while a server runs on the store, and if that holds any result, replay, ban or mute.
void import_store(const std::filesystem::path& folder, const StoreAddress& postgres);

}  // namespace snake
