#include "client/view/game/results.hpp"

namespace snake::view {
namespace {

struct TableRow {
    std::size_t place = 0;
    std::string name;
    std::array<std::uint32_t, 3> figures{};
    bool marked = false;
    std::optional<Skin> skin{};
};

void draw_table_row(Canvas& canvas, Rect box, const std::vector<std::string>& headings, const TableRow& row) {
    const Colour own_colour = row.skin ? row.skin->colour : canvas.palette().ink;
    if (row.marked) canvas.fill(box, own_colour);
    const Colour colour = row.marked ? canvas.palette().paper : own_colour;
    box = box.inset(canvas.unit(), 0);
    const std::string place = std::to_string(row.place);
    canvas.text(box.cut_left(canvas.text_width(row.place < 100 ? "00 " : "0000 ")), place, colour);
    if (row.skin) draw_swatch(canvas, box, {colour, row.skin->pattern});
    int figures_width = 0;
    for (const std::string& heading : headings) figures_width += canvas.text_width(" " + heading);
    canvas.text(box.cut_left(std::max(0, box.width - figures_width)), row.name, colour);
    for (std::size_t column = 0; column < headings.size(); ++column) {
        canvas.text(box.cut_left(canvas.text_width(" " + headings[column])), std::to_string(row.figures[column]),
                    colour, Align::right);
    }
}

// Where the rows do not fit, the lowest that are not marked are left out.
void draw_table(Canvas& canvas, Rect area, const std::vector<std::string>& headings,
                const std::vector<TableRow>& rows) {
    const int height = table_row_height(canvas);
    std::string heading_line;
    for (const std::string& heading : headings) heading_line += " " + heading;
    canvas.text(area.cut_top(height).inset(canvas.unit(), 0), heading_line, canvas.palette().soft_ink, Align::right);
    auto spare = (area.height / height) - std::ranges::count(rows, true, &TableRow::marked);
    for (const TableRow& row : rows) {
        if (area.height >= height && (row.marked || spare-- > 0))
            draw_table_row(canvas, area.cut_top(height), headings, row);
    }
}

// The teams if there are any, and otherwise the players, by their wins in this match.
std::vector<TallyRow> contenders_of(const RoomState& room) {
    std::vector<TallyRow> rows = room.team_wins.empty() ? room.tally : std::vector<TallyRow>{};
    for (std::size_t team = 0; team < room.team_wins.size(); ++team)
        rows.push_back({std::string{team_name(team)}, room.team_wins[team]});
    std::ranges::sort(rows, [](const TallyRow& one, const TallyRow& other) {
        return std::tie(other.wins, other.kills, one.name) < std::tie(one.wins, one.kills, other.name);
    });
    return rows;
}

std::string verdict_of(const Frame& frame, const RoundResult& result) {
    const World& world = *frame.world;
    if (traits_of(world.setup.mode).dated) return "GAME OVER";
    if (!world.round.winner) return "DRAW";
    const std::optional<SeatId> you = sole_player(frame);
    if (you && side_of(world, *you) == side_of(world, *world.round.winner)) return "YOU WIN!";
    return result.match_winner.empty() ? "ROUND OVER" : "MATCH OVER";
}

}  // namespace

std::uint32_t wins_of(const RoomState* room, std::string_view name) {
    if (room == nullptr) return 0;
    for (std::size_t team = 0; team < room->team_wins.size(); ++team) {
        if (team_name(team) == name) return room->team_wins[team];
    }
    const auto found = std::ranges::find(room->tally, name, &TallyRow::name);
    return found == room->tally.end() ? 0 : found->wins;
}

std::string match_point_of(const RoomState* room) {
    if (room == nullptr || room->wins_needed < 2 || !room->match_winner.empty()) return "";
    std::string names;
    for (const TallyRow& row : contenders_of(*room)) {
        if (row.wins + 1 == room->wins_needed) names += (names.empty() ? "Match point: " : ", ") + isolate(row.name);
    }
    return names;
}

void draw_results(Canvas& canvas, Rect area, const Frame& frame, const RoundResult& result, const RoomState* room,
                  const std::string& footer) {
    const Palette& palette = canvas.palette();
    std::vector<TableRow> rows;
    rows.reserve(result.places.size());
    for (const Placing& one : result.places) {
        rows.push_back({one.place,
                        one.name,
                        {one.score, one.kills, one.wins},
                        is_here(frame, one.seat),
                        skin_of(frame, one.seat, palette)});
    }
    std::vector<std::string> headings{"Score", "Kills"};
    if (room != nullptr) headings.emplace_back("Wins");

    const int unit = canvas.unit();
    const int line = canvas.line_height();
    const std::string match_point = match_point_of(room);
    const int around_table = (20 * unit) + ((match_point.empty() ? 2 : 3) * line);
    const int table = (1 + std::min(8, static_cast<int>(rows.size()))) * table_row_height(canvas);
    const Rect box = area.centred({std::min(std::max(116 * unit, 20 * line), area.width - (4 * unit)),
                                   std::min(around_table + table, area.height - (2 * unit))});
    canvas.panel(box);

    Rect inner = box.inset(3 * unit, 3 * unit);
    canvas.dot_text(inner.cut_top(12 * unit), verdict_of(frame, result), Type::large, palette.ink, Align::centre);
    const char* prize = result.match_winner.empty() ? " wins" : " wins the match";
    canvas.text(inner.cut_top(line), result.winner.empty() ? "" : isolate(result.winner) + prize, palette.ink,
                Align::centre);
    canvas.text(inner.cut_bottom(line), footer, palette.soft_ink, Align::centre);
    if (!match_point.empty()) canvas.text(inner.cut_bottom(line), match_point, palette.alarm, Align::centre);
    draw_table(canvas, inner, headings, rows);
}

void draw_podium(Canvas& canvas, Rect area, const RoomState& room) {
    const std::vector<TallyRow> best = contenders_of(room);
    const Palette& palette = canvas.palette();
    const int width = area.width / 3;
    const int line = canvas.line_height();
    for (const std::size_t index : {1U, 0U, 2U}) {
        Rect column = area.cut_left(width).inset(canvas.unit() / 2, 0);
        if (index >= best.size()) continue;
        const auto ahead =
            std::ranges::count_if(best, [&](const TallyRow& row) { return row.wins > best[index].wins; });
        const Rect step = column.cut_bottom((column.height - (2 * line)) * (4 - static_cast<int>(ahead)) / 4);
        canvas.fill(step, ahead == 0 ? palette.ink : palette.soft_ink);
        canvas.dot_text(step, std::to_string(ahead + 1), Type::large, palette.paper, Align::centre);
        canvas.text(column.cut_bottom(line), count_of(best[index].wins, "win"), palette.soft_ink, Align::centre);
        canvas.text(column.cut_bottom(line), best[index].name, palette.ink, Align::centre);
    }
}

void draw_standings(Canvas& canvas, Rect area, const std::vector<TallyRow>& tally,
                    const std::vector<std::string>& here) {
    std::vector<TableRow> rows;
    for (const TallyRow& one : tally) {
        TableRow row{
            rows.size() + 1, one.name, {one.matches, one.rounds, one.kills}, std::ranges::count(here, one.name) > 0};
        if (!rows.empty() && rows.back().figures == row.figures) row.place = rows.back().place;
        rows.push_back(std::move(row));
    }
    draw_table(canvas, area, {"Matches", "Rounds", "Kills"}, rows);
}

}  // namespace snake::view
