#include "client/view/endings/results.hpp"

#include "client/view/endings/cup_table.hpp"
#include "client/view/words/sentence.hpp"

namespace snake::view {
namespace {

struct TableRow {
    std::size_t place = 0;
    std::string name;
    std::vector<std::uint32_t> figures{};
    bool marked = false;
    std::optional<Skin> skin{};
};

void draw_table_row(Canvas& canvas, Rect box, const std::vector<int>& widths, const TableRow& row) {
    const Colour own_colour = row.skin ? row.skin->colour : canvas.palette().ink;
    if (row.marked) canvas.fill(box, own_colour);
    const Colour colour = row.marked ? canvas.palette().paper : own_colour;
    box = box.inset(canvas.unit(), 0);
    const std::string place = std::to_string(row.place);
    canvas.text(box.cut_left(canvas.text_width(row.place < 100 ? "00 " : "0000 ")), place, colour);
    if (row.skin) draw_swatch(canvas, box, {colour, row.skin->pattern});
    for (std::size_t column = widths.size(); column-- > 0;)
        canvas.text(box.cut_right(widths[column]), std::to_string(row.figures[column]), colour, Align::right);
    canvas.text(box, row.name, colour);
}

// Where the rows do not fit, the lowest that are not marked are left out.
void draw_table(Canvas& canvas, Rect area, const std::vector<std::string>& headings,
                const std::vector<TableRow>& rows) {
    const int height = canvas.table_row_height();
    const int space = canvas.text_width(" ");
    const int wanted = canvas.text_width(" " + joined(headings, " "));
    const int room = std::min(wanted, area.width - (13 * space) - (2 * canvas.unit()));  // the rest is for a name
    Rect top = area.cut_top(height).inset(canvas.unit(), 0).cut_right(room);
    std::vector<int> widths;
    for (const std::string& heading : headings) {
        Rect box = top.cut_left(widths.emplace_back((space + canvas.text_width(heading)) * room / wanted));
        box.cut_left(space / 2);
        canvas.text(box, heading, canvas.palette().soft_ink, Align::right);
    }
    auto spare = (area.height / height) - std::ranges::count(rows, true, &TableRow::marked);
    for (const TableRow& row : rows) {
        if (area.height >= height && (row.marked || spare-- > 0))
            draw_table_row(canvas, area.cut_top(height), widths, row);
    }
}

std::string verdict_of(const Frame& frame, const RoundResult& result) {
    const World& world = *frame.world;
    if (traits_of(world.setup.mode).solo()) return tr("GAME OVER");
    const std::optional<SeatId> you = sole_player(frame);
    const bool beaten = you && world.setup.teams == 0 && world.seats[you->value].played && place_of(world, *you) > 1;
    // Translators: Nobody has won.
    if (!world.round.winner) return beaten ? tr("ROUND OVER") : tr("DRAW");
    if (you && side_of(world, *you) == side_of(world, *world.round.winner)) return tr("YOU WIN!");
    return result.champions.empty() ? tr("ROUND OVER") : tr("MATCH OVER");
}

// On a band of the winner's colour, which sweeps in from the middle.
void draw_winner(Canvas& canvas, Rect line, const Frame& frame, const RoundResult& result, std::string_view sentence,
                 Duration shown_for) {
    const Placing* winner = result.winner();
    if (winner == nullptr) return;
    const float swept = eased(shown_for, {}, counting_begins);
    canvas.fill(line.centred({static_cast<int>(static_cast<float>(line.width) * swept), line.height}),
                skin_of(frame, winner->seat, canvas.palette()).colour);
    canvas.text(line, tr(sentence, {{"name", side_name(winner->name, winner->team)}}), canvas.palette().paper,
                Align::centre);
}

void draw_cup_results(Canvas& canvas, Rect area, const Frame& frame, const RoundResult& result, const RoomState& room,
                      const std::string& footer, Duration shown_for) {
    const std::vector<Contender> rows = contenders_of(room, seats_here(frame));
    const int unit = canvas.unit();
    const int wanted = (34 * unit) + canvas.line_height() + (static_cast<int>(rows.size()) * 11 * unit);
    const Rect box =
        area.centred({std::min(150 * unit, area.width - (4 * unit)), std::min(wanted, area.height - (2 * unit))});
    canvas.panel(box);
    Rect inner = box.inset(3 * unit, 2 * unit);
    const std::string verdict = verdict_of(frame, {});
    canvas.dot_text(inner.cut_top(12 * unit), verdict, Type::large, canvas.palette().ink, Align::centre);
    canvas.with_text_height(std::min(8 * unit, inner.width / 16), [&] {
        draw_winner(canvas, inner.cut_top(canvas.line_height()), frame, result, N_("{name} wins the round"), shown_for);
    });
    canvas.text(inner.cut_bottom(canvas.line_height()), footer, canvas.palette().soft_ink, Align::centre);
    draw_cup_table(canvas, inner.inset(0, unit), rows, shown_for);
}

}  // namespace

std::string match_point_of(const RoomState* room) {
    if (room == nullptr || room->wins_needed < 2 || !room->champions.empty()) return "";
    std::vector<std::string> names;
    for (const Contender& row : contenders_of(*room)) {
        if (row.merit + 1 == room->wins_needed) names.push_back(isolate(row.name));
    }
    // Translators: One more win takes the match.
    return names.empty() ? "" : tr("Match point: {names}", {{"names", joined(names)}});
}

void draw_results(Canvas& canvas, Rect area, const Frame& frame, const RoundResult& result, const RoomState* room,
                  const std::string& footer, Duration shown_for) {
    const auto mirrored = canvas.as_read(area);
    if (room != nullptr && room->cup) return draw_cup_results(canvas, area, frame, result, *room, footer, shown_for);
    const Palette& palette = canvas.palette();
    std::vector<TableRow> rows;
    rows.reserve(result.places.size());
    for (const Placing& one : result.places) {
        rows.push_back({one.place,
                        one.name,
                        {one.score, one.kills, one.wins},
                        !one.left && is_here(frame, one.seat),
                        one.left ? std::nullopt : std::optional{skin_of(frame, one.seat, palette)}});
    }
    // Translators: Over a narrow column. Kills are the rivals that ran into you.
    std::vector<std::string> headings{tr("column|Score"), tr("column|Kills")};
    if (room != nullptr) headings.push_back(tr("column|Wins"));

    const int unit = canvas.unit();
    const int line = canvas.line_height();
    const std::string match_point = match_point_of(room);
    const int around_table = (20 * unit) + ((match_point.empty() ? 2 : 3) * line);
    const int table = (1 + std::min(8, static_cast<int>(rows.size()))) * canvas.table_row_height();
    const Rect box = area.centred({std::min(std::max(116 * unit, 20 * line), area.width - (4 * unit)),
                                   std::min(around_table + table, area.height - (2 * unit))});
    canvas.panel(box);

    Rect inner = box.inset(3 * unit, 3 * unit);
    canvas.dot_text(inner.cut_top(12 * unit), verdict_of(frame, result), Type::large, palette.ink, Align::centre);
    const char* prize = result.champions.empty() ? N_("{name} wins") : N_("{name} wins the match");
    draw_winner(canvas, inner.cut_top(line), frame, result, prize, shown_for);
    canvas.text(inner.cut_bottom(line), footer, palette.soft_ink, Align::centre);
    if (!match_point.empty()) canvas.text(inner.cut_bottom(line), match_point, palette.alarm, Align::centre);
    draw_table(canvas, inner, headings, rows);
}

void draw_standings(Canvas& canvas, Rect area, const RoomState& room, const std::vector<SeatId>& here) {
    std::vector<TableRow> rows;
    for (const Member& one : room.roster) {
        if (!takes_seat(one.role)) continue;
        TableRow row{
            rows.size() + 1, one.name, {one.totals.matches, one.totals.rounds, one.totals.kills}, is_among(here, one)};
        if (room.cup) row.figures.insert(row.figures.begin(), one.score.points);
        row.place = room.cup && one.place > 0 ? one.place : row.place;
        if (one.place == 0 && !rows.empty() && rows.back().figures == row.figures) row.place = rows.back().place;
        rows.push_back(std::move(row));
    }
    std::vector<std::string> headings{tr("column|Matches"), tr("column|Rounds"), tr("column|Kills")};
    if (room.cup) headings.insert(headings.begin(), tr("column|Points"));
    draw_table(canvas, area, headings, rows);
}

}  // namespace snake::view
