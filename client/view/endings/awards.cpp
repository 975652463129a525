#include "client/view/endings/awards.hpp"

#include <algorithm>

#include "client/view/hud/hud.hpp"
#include "client/view/words/sentence.hpp"

namespace snake::view {
namespace {

struct Category {
    std::string_view title;
    std::string_view record;       // the words for the best figure
    std::string_view plain_title;  // for anyone else's; empty if that is nothing to tell
    std::string_view plain;
    std::int64_t (*figure)(const Member&);
    bool fewest = false;
    bool is_time = false;
};

// In the order in which they are given out.
constexpr auto categories = std::to_array<Category>({
    {"HUNTER", "most kills: {figure}", "BITER", "kills: {figure}",
     [](const Member& row) -> std::int64_t { return row.feats.kills; }},
    {"GIANT", "longest snake: {figure}", "STRETCHER", "length: {figure}",
     [](const Member& row) -> std::int64_t { return row.feats.longest; }},
    {"SURVIVOR", "longest alive: {figure}", "STAYER", "time alive: {figure}",
     [](const Member& row) { return row.feats.alive.count(); }, false, true},
    {"GREMLIN", "most pickups: {figure}", "MEDDLER", "pickups: {figure}",
     [](const Member& row) -> std::int64_t { return row.feats.pickups; }},
    {"GLUTTON", "most meals: {figure}", "NIBBLER", "meals: {figure}",
     [](const Member& row) -> std::int64_t { return row.feats.meals; }},
    {"HOTSHOT", "best score: {figure}", "SCORER", "score: {figure}",
     [](const Member& row) -> std::int64_t { return row.feats.best_score; }},
    {"ACE", "most rounds won: {figure}", "WINNER", "rounds won: {figure}",
     [](const Member& row) -> std::int64_t { return row.score.wins; }},
    {"DANCER", "most turns: {figure}", "WIGGLER", "turns: {figure}",
     [](const Member& row) -> std::int64_t { return row.feats.turns; }},
    {"CAREFUL", "fewest deaths: {figure}", "", "", [](const Member& row) -> std::int64_t { return row.feats.deaths; },
     true},
});

std::string reason_of(const Category& category, std::string_view words, const Member& row) {
    const std::int64_t figure = category.figure(row);
    return tr(words, {{"figure", category.is_time ? clock_text(Ticks{figure}) : std::to_string(figure)}});
}

bool holds_record(const Category& category, const Member& row, const std::vector<Member>& rows) {
    const auto [least, most] = std::ranges::minmax(rows, {}, category.figure);
    const std::int64_t record = category.figure(category.fewest ? least : most);
    return category.figure(row) == record && category.figure(least) != category.figure(most);
}

// The figure in which the player came nearest to the best.
Award plain_award(const Member& row, const std::vector<Member>& rows) {
    Award award{"GOOD SPORT", "took part"};
    double nearest = 0;
    for (const Category& category : categories) {
        if (category.plain.empty() || category.figure(row) == 0) continue;
        const std::int64_t best = category.figure(std::ranges::max(rows, {}, category.figure));
        const double share = static_cast<double>(category.figure(row)) / static_cast<double>(best);
        if (share <= nearest) continue;
        nearest = share;
        award = {std::string{category.plain_title}, reason_of(category, category.plain, row)};
    }
    return award;
}

}  // namespace

// A shared record goes to the lowest placed, who has least else to show.
std::vector<Award> awards_for(const std::vector<Member>& rows) {
    std::vector<Award> awards(rows.size());
    for (const Category& category : categories) {
        for (std::size_t index = rows.size(); index-- > 0;) {
            if (!awards[index].title.empty() || !holds_record(category, rows[index], rows)) continue;
            awards[index] = {std::string{category.title}, reason_of(category, category.record, rows[index])};
            break;
        }
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (awards[index].title.empty()) awards[index] = plain_award(rows[index], rows);
    }
    return awards;
}

}  // namespace snake::view
