// A match between bots, with no server or network: its games are shared out among threads, and added up.
#pragma once

#include <atomic>
#include <filesystem>

#include "client/bot/faults.hpp"
#include "client/bot/player_spec.hpp"

namespace snake {

struct MatchOptions {
    std::vector<PlayerSpec> players;
    int games = 100;
    Mode mode = Mode::tron;
    std::uint16_t width = 25;
    std::uint16_t height = 25;
    std::vector<Cell> walls{};
    std::uint64_t seed = 0;
    std::chrono::milliseconds timeout{500};
    int jobs = 1;  // games at once
    std::optional<std::filesystem::path> replays{};
};

struct MatchTable {
    struct Row {
        std::string name;
        std::uint64_t wins = 0;
        std::uint64_t points = 0;  // one for each rival placed below it in a game
        std::uint64_t timeouts = 0;
        std::uint64_t errors = 0;

        bool operator==(const Row&) const = default;
    };

    int games = 0;
    int draws = 0;
    std::uint64_t ticks = 0;
    std::uint64_t seed = 0;
    std::vector<Row> rows;  // in the order of the players

    bool operator==(const MatchTable&) const = default;
};

// Neither is called by two threads at once.
struct MatchObserver {
    Faults::Report on_fault = [](const std::string& /*sentence*/) {};
    std::function<void(const MatchTable&)> on_game = [](const MatchTable& /*so_far*/) {};
};

// Once `stop` is set it returns the games that had ended. Throws std::runtime_error if a player cannot be started or
// reached, or a replay cannot be written.
MatchTable play_match(const MatchOptions& options, const std::atomic<bool>& stop, const MatchObserver& observer = {});

}  // namespace snake
