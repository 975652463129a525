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
    // Translators: Awards and their reasons. A title is one playful word that suits anyone. A kill is a rival that ran
    // into you.
    {N_("award|HUNTER"), N_("most kills: {figure}"), N_("award|BITER"), N_("kills: {figure}"),
     [](const Member& row) -> std::int64_t { return row.feats.kills; }},
    {N_("award|GIANT"), N_("longest snake: {figure}"), N_("award|STRETCHER"), N_("length: {figure}"),
     [](const Member& row) -> std::int64_t { return row.feats.longest; }},
    {N_("award|SURVIVOR"), N_("longest alive: {figure}"), N_("award|STAYER"), N_("time alive: {figure}"),
     [](const Member& row) { return row.feats.alive.count(); }, false, true},
    {N_("award|GREMLIN"), N_("most pickups: {figure}"), N_("award|MEDDLER"), N_("pickups: {figure}"),
     [](const Member& row) -> std::int64_t { return row.feats.pickups; }},
    {N_("award|GLUTTON"), N_("most meals: {figure}"), N_("award|NIBBLER"), N_("meals: {figure}"),
     [](const Member& row) -> std::int64_t { return row.feats.meals; }},
    {N_("award|HOTSHOT"), N_("best score: {figure}"), N_("award|SCORER"), N_("score: {figure}"),
     [](const Member& row) -> std::int64_t { return row.feats.best_score; }},
    {N_("award|ACE"), N_("most rounds won: {figure}"), N_("award|WINNER"), N_("rounds won: {figure}"),
     [](const Member& row) -> std::int64_t { return row.score.wins; }},
    {N_("award|DANCER"), N_("most turns: {figure}"), N_("award|WIGGLER"), N_("turns: {figure}"),
     [](const Member& row) -> std::int64_t { return row.feats.turns; }},
    {N_("award|CAREFUL"), N_("fewest deaths: {figure}"), "", "",
     [](const Member& row) -> std::int64_t { return row.feats.deaths; }, true},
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
    Award award{tr("award|GOOD SPORT"), tr("took part")};
    double nearest = 0;
    for (const Category& category : categories) {
        if (category.plain.empty() || category.figure(row) == 0) continue;
        const std::int64_t best = category.figure(std::ranges::max(rows, {}, category.figure));
        const double share = static_cast<double>(category.figure(row)) / static_cast<double>(best);
        if (share <= nearest) continue;
        nearest = share;
        award = {tr(category.plain_title), reason_of(category, category.plain, row)};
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
            awards[index] = {tr(category.title), reason_of(category, category.record, rows[index])};
            break;
        }
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (awards[index].title.empty()) awards[index] = plain_award(rows[index], rows);
    }
    return awards;
}

}  // namespace snake::view
