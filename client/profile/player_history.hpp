// What the game remembers by itself: hi-scores, the daily's streak, medals and ghost, the hints given, and the servers
// joined, with their keys.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "shared/game/setup.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {

struct KnownServer {
    std::string address;  // HOST:PORT and any path
    PublicKey key{};

    bool operator==(const KnownServer&) const = default;
};

// The last day on which `daily` was played.
struct DailyRecord {
    Day day{};                       // of the board, which goes by UTC
    std::uint32_t best = 0;          // on that board
    std::uint32_t streak = 0;        // days in a row, up to and including it
    std::optional<Day> local_day{};  // by the player's own calendar; older files lack it

    // The record after one more round. The streak ends only if both a day of the player's calendar and a board were
    // missed. Noting the same round twice changes nothing more.
    [[nodiscard]] DailyRecord after(Day board, Day local, std::uint32_t score) const;

    bool operator==(const DailyRecord&) const = default;
};

enum class Medal : std::uint8_t { none, bronze, silver, gold };

// The best attempt at a board of `daily`.
struct GhostRecord {
    Day day{};
    std::uint32_t score = 0;
    std::uint32_t ticks = 0;
    std::string footage{};  // in hex: a keyframe, and a delta for each tick

    bool operator==(const GhostRecord&) const = default;
};

struct PlayerHistory {
    static constexpr std::size_t most_servers = 2000;
    static constexpr std::size_t most_medals = 400;

    std::map<Mode, std::uint32_t> hi_scores;
    std::vector<KnownServer> servers;  // the latest first
    DailyRecord daily{};
    std::set<std::string> hints{};  // by topic
    std::uint32_t last_daily_score = 0;
    std::map<Day, Medal> medals{};  // of the latest boards played
    GhostRecord ghost{};

    [[nodiscard]] std::uint32_t hi_score(Mode mode) const;
    [[nodiscard]] std::optional<PublicKey> key_of(std::string_view address) const;
    void note_score(Mode mode, std::uint32_t score);
    void note_medal(Day board, Medal medal);
    void note_server(const KnownServer& server);

    bool operator==(const PlayerHistory&) const = default;
};

// By the player's own calendar.
Day local_today();

// Throws std::runtime_error naming the file and the line.
PlayerHistory read_history(const std::filesystem::path& file);

std::string to_toml(const PlayerHistory& history);

}  // namespace snake
