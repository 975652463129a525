// What a host can ask of the records: `snake-server verify`, `snake-server scores` and HTTP's /scores.
// Any thread or process may call these while a server runs. Each returns text that ends in a newline, or throws
// a std::runtime_error whose message is a sentence that names the file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "shared/game/setup.hpp"
#include "shared/platform/sql/sql.hpp"

namespace snake {

// Re-runs a replay through the rules and lists its scores; throws with the first tick that differs.
// A bare name, as the leaderboard gives it, is also looked for among the store's replays.
std::string verify_report(const std::filesystem::path& file, const StoreAddress& store);
std::string verify_json(const std::filesystem::path& file, const StoreAddress& store);

struct ScoreQuery {
    std::optional<Mode> mode;  // otherwise every mode
    std::optional<Day> day;    // otherwise of all time
    bool history = false;      // every result, oldest first and with no rank, instead of the boards
};

// A store with no tables has no scores, and is left as it is.
std::string scores_table(const StoreAddress& store, const ScoreQuery& query);
std::string scores_json(const StoreAddress& store, const ScoreQuery& query);

// Reads YYYY-MM-DD.
std::optional<Day> parse_day(const std::string& text);

}  // namespace snake
