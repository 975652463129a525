#include "server/records/reports.hpp"

#include <fmt/core.h>

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "server/records/leaderboard.hpp"
#include "server/records/replay_table.hpp"
#include "server/records/verify.hpp"
#include "shared/base/date.hpp"
#include "shared/game/result_json.hpp"
#include "shared/replay/replay.hpp"

namespace snake {
namespace {

std::string describe_round(const ReplayInfo& info, const Verified& verified) {
    const char* ending = verified.summary.finished ? "" : "; the room closed before the round ended";
    if (verified.cut_short) ending = "; the file was cut short, so these are the scores where it ends";
    return fmt::format("verified: {} in room {} on {}, {} ticks ({:.1f} s){}\n", name_of(info.mode), quote(info.room),
                       format_day(std::chrono::floor<std::chrono::days>(info.began_at)),
                       verified.summary.length.count(), std::chrono::duration<double>{verified.summary.length}.count(),
                       ending);
}

std::string list_standings(const std::vector<Standing>& standings) {
    constexpr auto row = "{:>7}  {:<16}  {:<8}  {}\n";
    std::string text = fmt::format(row, "score", "name", "identity", "outcome");
    for (const Standing& standing : standings) {
        const char* outcome = standing.left ? "left" : "stayed";
        text +=
            fmt::format(row, standing.score, clean_text(standing.name, max_name_characters),
                        standing.identity ? short_identity(*standing.identity) : "bot", standing.won ? "won" : outcome);
    }
    return text;
}

std::pair<ReplayInfo, Verified> verify_file(const std::filesystem::path& file, const StoreAddress& store) {
    std::pair<ReplayInfo, Verified> found;
    const auto check = [&](ByteView bytes) {
        found.second = verify(bytes);
        found.first = info_of(RecordReader{bytes}.header());
    };
    std::error_code unreachable;
    const bool is_path = std::filesystem::exists(file, unreachable);
    if (is_path || !store.shared()) {
        const std::filesystem::path stored = replay_folder(store.data_folder) / file;
        with_replay_file(!is_path && std::filesystem::exists(stored, unreachable) ? stored : file, check);
        return found;
    }
    Database database{store, scores_schema, Database::Access::read};
    const auto bytes =
        database.version() > 0 ? download_replay(database, file.string(), max_replay_bytes) : std::nullopt;
    try {
        if (!bytes) throw ReplayError{"is neither a file nor a replay in " + name_of(store)};
        check(*bytes);
    } catch (const ReplayError& error) {
        throw std::runtime_error{file.string() + " " + error.what()};
    }
    return found;
}

// Calls `visit(rank, entry)` for each entry asked for. One from the history has no rank.
void for_each_entry(const StoreAddress& store, const ScoreQuery& query, auto&& visit) {
    Leaderboard leaderboard{store, Database::Access::read};
    if (query.history) {
        leaderboard.history(query.mode, query.day, [&](const Entry& entry) { visit(std::nullopt, entry); });
        return;
    }
    for (const Mode mode : all_modes) {
        if (query.mode && mode != query.mode) continue;
        int rank = 0;
        for (const Entry& entry : leaderboard.board(mode, query.day)) visit(++rank, entry);
    }
}

}  // namespace

std::string verify_report(const std::filesystem::path& file, const StoreAddress& store) {
    const auto [info, verified] = verify_file(file, store);
    return describe_round(info, verified) + list_standings(verified.standings);
}

std::string verify_json(const std::filesystem::path& file, const StoreAddress& store) {
    using Json = nlohmann::ordered_json;
    const auto [info, verified] = verify_file(file, store);
    Json scores = Json::array();
    for (const Standing& standing : verified.standings) {
        scores.push_back({{"name", standing.name},
                          {"score", standing.score},
                          {"identity", standing.identity ? Json(to_hex(*standing.identity)) : Json()},
                          {"left", standing.left}});
    }
    const Json round{{"mode", name_of(info.mode)},
                     {"room", info.room},
                     {"day", format_day(std::chrono::floor<std::chrono::days>(info.began_at))},
                     {"ticks", verified.summary.length.count()},
                     {"cut_short", verified.cut_short},
                     {"scores", scores},
                     {"result", result_json(verified.result)}};
    return round.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string scores_table(const StoreAddress& store, const ScoreQuery& query) {
    constexpr auto row = "{:<8}  {:>4}  {:>7}  {:<16}  {:<8}  {:<10}  {}\n";
    std::string rows;
    for_each_entry(store, query, [&](std::optional<int> rank, const Entry& entry) {
        rows += fmt::format(row, name_of(entry.mode), rank ? std::to_string(*rank) : "-", entry.score, entry.name,
                            short_identity(entry.identity), format_day(entry.day),
                            entry.replay.empty() ? "not recorded" : entry.replay);
    });
    if (rows.empty()) return fmt::format("no scores yet in {}\n", name_of(store));
    return fmt::format(row, "mode", "rank", "score", "name", "identity", "day", "replay") + rows;
}

std::string scores_json(const StoreAddress& store, const ScoreQuery& query) {
    using Json = nlohmann::json;
    std::string list = "[";  // as one tree, a full history would take gigabytes
    for_each_entry(store, query, [&](std::optional<int> rank, const Entry& entry) {
        Json object{{"name", entry.name},
                    {"score", entry.score},
                    {"mode", name_of(entry.mode)},
                    {"replay", entry.replay.empty() ? Json{} : Json(entry.replay)},
                    {"rank", rank ? Json(*rank) : Json{}},
                    {"day", format_day(entry.day)},
                    {"identity", to_hex(entry.identity)},
                    {"program", entry.program}};
        if (query.history) {
            object["room"] = entry.room ? Json(*entry.room) : Json{};
            object["place"] = entry.place ? Json(*entry.place) : Json{};
        }
        if (list.size() > 1) list += ',';
        list += object.dump(-1, ' ', false, Json::error_handler_t::replace);
    });
    return std::move(list) + "]\n";
}

std::optional<Day> parse_day(const std::string& text) {
    std::tm date{};
    std::istringstream{text} >> std::get_time(&date, "%Y-%m-%d");
    const Day day = std::chrono::year{date.tm_year + 1900} / (date.tm_mon + 1) / date.tm_mday;
    return format_day(day) == text ? std::optional{day} : std::nullopt;  // which also refuses February 30
}

}  // namespace snake
