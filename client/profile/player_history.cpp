#include "client/profile/player_history.hpp"

#include <fmt/chrono.h>

#include <algorithm>

#include "client/profile/toml_file.hpp"
#include "shared/base/date.hpp"
#include "shared/base/text.hpp"

namespace snake {
namespace {

constexpr int history_format = 4;
constexpr std::array<std::string_view, 4> medal_words{"none", "bronze", "silver", "gold"};

void read_hi_scores(const toml::node& node, PlayerHistory& history) {
    if (!node.is_table()) reject_at(node.source(), "hi_scores must be a table");
    for (const auto& [name, entry] : *node.as_table()) {
        const std::optional<Mode> mode = mode_named(name.str());
        const auto score = entry.value<std::uint32_t>();
        if (!mode || !score) reject_at(entry.source(), "a hi-score must be a mode's name and a whole number");
        history.note_score(*mode, *score);
    }
}

void read_servers(const toml::node& node, PlayerHistory& history) {
    if (!node.is_array()) reject_at(node.source(), "servers must be a list");
    for (const toml::node& entry : *node.as_array()) {
        KnownServer server{.address = entry.at_path("address").value_or(std::string{})};
        if (server.address.empty() || !from_hex(entry.at_path("key").value_or(std::string{}), server.key)) {
            reject_at(entry.source(), "a server needs an address and a key of 64 hex digits");
        }
        history.servers.push_back(server);
    }
}

void read_hints(const toml::node& node, PlayerHistory& history) {
    if (!node.is_array()) reject_at(node.source(), "hints must be a list");
    for (const toml::node& entry : *node.as_array()) {
        if (!entry.is_string()) reject_at(entry.source(), "a hint must be a word in quotes");
        history.hints.insert(entry.value_or(std::string{}));
    }
}

std::optional<Day> day_at(const toml::node& node, std::string_view key) {
    const auto date = node.at_path(key).value<toml::date>();
    if (!date) return std::nullopt;
    return Day{std::chrono::year{date->year} / date->month / date->day};
}

DailyRecord read_daily(const toml::node& node) {
    const auto day = day_at(node, "day");
    const auto best = node.at_path("best").value<std::uint32_t>();
    const auto streak = node.at_path("streak").value<std::uint32_t>();
    if (!day || !best || !streak) reject_at(node.source(), "daily needs a day as a date, a best and a streak");
    return {*day, *best, *streak, day_at(node, "local_day")};
}

void read_medals(const toml::node& node, PlayerHistory& history) {
    if (!node.is_array()) reject_at(node.source(), "medals must be a list");
    for (const toml::node& entry : *node.as_array()) {
        const auto day = day_at(entry, "day");
        const auto word = std::ranges::find(medal_words, entry.at_path("medal").value_or(std::string{}));
        if (!day || word == medal_words.end())
            reject_at(entry.source(), "a medal needs a day as a date, and none, bronze, silver or gold");
        history.note_medal(*day, static_cast<Medal>(word - medal_words.begin()));
    }
}

GhostRecord read_ghost(const toml::node& node) {
    const auto day = day_at(node, "day");
    if (!day) reject_at(node.source(), "ghost needs a day as a date");
    return {*day, node.at_path("score").value_or(0U), node.at_path("ticks").value_or(0U),
            node.at_path("footage").value_or(std::string{})};
}

}  // namespace

DailyRecord DailyRecord::after(Day board, Day local, std::uint32_t score) const {
    constexpr std::chrono::days one{1};
    const std::uint32_t reached = board == day ? std::max(best, score) : score;
    const Day last = local_day.value_or(day);
    const Day latest = local_day.value_or(day + one);  // where it is not known, it may have been ahead of UTC
    if (streak == 0 || (local - latest > one && board - day > one)) return {board, reached, 1, local};
    return {board, reached, local > last ? streak + 1 : streak, std::max(local, last)};
}

Day local_today() {
    const std::tm now = fmt::localtime(std::time(nullptr));
    return std::chrono::year{now.tm_year + 1900} / (now.tm_mon + 1) / now.tm_mday;
}

std::uint32_t PlayerHistory::hi_score(Mode mode) const { return hi_scores.contains(mode) ? hi_scores.at(mode) : 0; }

std::optional<PublicKey> PlayerHistory::key_of(std::string_view address) const {
    const auto found = std::ranges::find(servers, address, &KnownServer::address);
    if (found == servers.end()) return std::nullopt;
    return found->key;
}

void PlayerHistory::note_score(Mode mode, std::uint32_t score) { hi_scores[mode] = std::max(hi_score(mode), score); }

void PlayerHistory::note_medal(Day board, Medal medal) {
    medals[board] = std::max(medals[board], medal);
    if (medals.size() > most_medals) medals.erase(medals.begin());
}

void PlayerHistory::note_server(const KnownServer& server) {
    std::erase_if(servers, [&](const KnownServer& known) { return known.address == server.address; });
    servers.insert(servers.begin(), server);
    if (servers.size() > most_servers) servers.resize(most_servers);
}

PlayerHistory read_history(const std::filesystem::path& file) {
    PlayerHistory history;
    const ProfileFile content = read_profile_file(file, history_format);
    for (const auto& [name, node] : content.table) {
        if (name == "hi_scores") {
            read_hi_scores(node, history);
        } else if (name == "servers") {
            read_servers(node, history);
        } else if (name == "hints") {
            read_hints(node, history);
        } else if (name == "daily") {
            history.daily = read_daily(node);
            history.last_daily_score = node.at_path("last").value_or(history.daily.best);
        } else if (name == "medals") {
            read_medals(node, history);
        } else if (name == "ghost") {
            history.ghost = read_ghost(node);
        } else {
            reject_at(node.source(), quote(name.str()) + " does not belong here");
        }
    }
    return history;
}

std::string to_toml(const PlayerHistory& history) {
    std::string out = "format = " + std::to_string(history_format) + "\nhints = [";
    for (const std::string& hint : history.hints) out += (out.ends_with('[') ? "" : ", ") + toml_string(hint);
    out += "]\nmedals = [\n";
    for (const auto& [day, medal] : history.medals)
        out += fmt::format("  {{day = {}, medal = \"{}\"}},\n", format_day(day),
                           medal_words.at(static_cast<unsigned>(medal)));
    out += "]\n\n[hi_scores]\n";
    for (const auto& [mode, score] : history.hi_scores) {
        out += std::string{name_of(mode)} + " = " + std::to_string(score) + "\n";
    }
    if (const DailyRecord& daily = history.daily; daily.streak > 0) {
        out += fmt::format("\n[daily]\nday = {}\nbest = {}\nlast = {}\nstreak = {}\n", format_day(daily.day),
                           daily.best, history.last_daily_score, daily.streak);
        if (daily.local_day) out += "local_day = " + format_day(*daily.local_day) + "\n";
    }
    if (const GhostRecord& ghost = history.ghost; ghost.score > 0) {
        out += fmt::format("\n[ghost]\nday = {}\nscore = {}\nticks = {}\nfootage = {}\n", format_day(ghost.day),
                           ghost.score, ghost.ticks, toml_string(ghost.footage));
    }
    for (const KnownServer& server : history.servers) {
        out += "\n[[servers]]\naddress = " + toml_string(server.address) + "\nkey = \"" + to_hex(server.key) + "\"\n";
    }
    return out;
}

}  // namespace snake
