#include "server/dedicated/status.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/dedicated/durations.hpp"

namespace snake {
namespace {

std::string_view phase_word(Phase phase) { return phase == Phase::results ? "results" : "playing"; }

std::string_view state_word(const PlayerReport& player) {
    if (player.away) return "away";
    return player.spectator ? "watching" : "playing";
}

std::chrono::seconds uptime_of(const ServerStats& stats) {
    return std::chrono::floor<std::chrono::seconds>(stats.uptime);
}

}  // namespace

std::string status_json(const ServerStats& stats, const ServerSettings& settings, Audience audience) {
    auto rooms = nlohmann::ordered_json::array();
    for (const RoomReport& room : stats.rooms) {
        const bool named = room.listed || audience == Audience::admin;
        rooms.push_back({{"name", named ? nlohmann::ordered_json(room.name) : nullptr},
                         {"listed", room.listed},
                         {"party", room.party},
                         {"mode", name_of(room.mode)},
                         {"phase", phase_word(room.phase)},
                         {"players", room.people},
                         {"bots", room.bots},
                         {"seats", room.seats}});
    }
    const nlohmann::ordered_json status{{"name", settings.name},
                                        {"version", SNAKE_VERSION},
                                        {"protocol", protocol_version},
                                        {"uptime_seconds", uptime_of(stats).count()},
                                        {"needs_password", !settings.password.empty()},
                                        {"draining", stats.draining},
                                        {"players", stats.players},
                                        {"max_players", settings.max_players},
                                        {"rooms", rooms}};
    return status.dump() + "\n";
}

std::string status_text(const ServerStats& stats, const ServerSettings& settings) {
    std::string text =
        fmt::format("{}, version {}, up {}{}\nplayers: {} of {}\nrooms: {}\n", quote(settings.name), SNAKE_VERSION,
                    describe_duration(uptime_of(stats)), stats.draining ? ", draining" : "", stats.players,
                    settings.max_players, stats.rooms.size());
    for (const RoomReport& room : stats.rooms) {
        text += fmt::format("  {}{}: {}, {}, players {}, bots {}, seats {}\n", quote(room.name),
                            room.listed || room.party ? "" : " (unlisted)", name_of(room.mode), phase_word(room.phase),
                            room.people, room.bots, room.seats);
    }
    return text;
}

std::string players_json(const std::vector<PlayerReport>& players) {
    auto list = nlohmann::ordered_json::array();
    for (const PlayerReport& player : players) {
        list.push_back({{"id", static_cast<std::uint32_t>(player.id)},
                        {"name", player.name},
                        {"room", player.room},
                        {"score", player.score},
                        {"state", state_word(player)},
                        {"muted", player.muted},
                        {"leader", player.leader},
                        {"team", player.team ? nlohmann::ordered_json(*player.team) : nullptr},
                        {"colour", player.colour ? nlohmann::ordered_json(name_of(*player.colour)) : nullptr},
                        {"address", to_string(player.address)},
                        {"identity", to_hex(player.identity)}});
    }
    return list.dump() + "\n";
}

std::string players_text(const std::vector<PlayerReport>& players) {
    if (players.empty()) return "Nobody is here.\n";
    constexpr std::string_view row = "{:>5}  {:<18}  {:<12}  {:>5}  {:<14}  {:<21}  {}\n";
    std::string text = fmt::format(row, "ID", "NAME", "ROOM", "SCORE", "STATE", "ADDRESS", "IDENTITY");
    for (const PlayerReport& player : players) {
        text += fmt::format(row, static_cast<std::uint32_t>(player.id), quote(player.name), quote(player.room),
                            player.score, fmt::format("{}{}", state_word(player), player.muted ? ",muted" : ""),
                            to_string(player.address), to_hex(player.identity));
    }
    return text;
}

}  // namespace snake
