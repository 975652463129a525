// What a host can ask of the records: `snake-server verify`, `snake-server scores` and HTTP's /scores.
// Any thread or process may call these while a server runs. Each returns text that ends in a newline, or throws
// a std::runtime_error whose message is a sentence that names the file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "shared/game/setup.hpp"

namespace snake {

// Re-runs a replay through the rules and lists its scores; throws with the first tick that differs.
// A bare name, as the leaderboard gives it, is also looked for among the data folder's replays.
std::string verify_report(const std::filesystem::path& file, const std::filesystem::path& data_folder);
std::string verify_json(const std::filesystem::path& file, const std::filesystem::path& data_folder);

struct ScoreQuery {
    std::optional<Mode> mode;  // otherwise every mode
    std::optional<Day> day;    // otherwise of all time
    bool history = false;      // every result, oldest first and with no rank, instead of the boards
};

// A folder with no database has no scores, and is left as it is.
std::string scores_table(const std::filesystem::path& data_folder, const ScoreQuery& query);
std::string scores_json(const std::filesystem::path& data_folder, const ScoreQuery& query);

// Reads YYYY-MM-DD.
std::optional<Day> parse_day(const std::string& text);

}  // namespace snake
