#include "client/view/hud/scoreboard.hpp"

#include <fmt/core.h>

#include "client/view/board/snakes.hpp"
#include "client/view/hud/contenders.hpp"
#include "client/view/words/notice.hpp"
#include "client/view/words/sentence.hpp"

namespace snake::view {
namespace {

struct ScoreLine {
    Skin skin;
    std::string name;
    std::string merit;
    std::uint32_t wins = 0;
    bool alive = true;
    bool marked = false;
    std::uint32_t figure = 0;
};

void draw_standing(Canvas& canvas, Rect row, const ScoreLine& standing) {
    if (standing.marked) canvas.fill(row, standing.skin.colour);
    const Colour colour = standing.marked ? canvas.palette().paper : standing.skin.colour;
    row = row.inset(canvas.unit() / 2, 0);
    draw_swatch(canvas, row, {standing.alive ? colour : faded(colour, 0.3F), standing.skin.pattern});
    const std::string merit = " " + standing.merit;
    canvas.text(row.cut_right(canvas.text_width(merit) + canvas.unit()), merit, colour);
    canvas.text(row, (standing.wins > 0 ? fmt::format("★{} ", standing.wins) : "") + standing.name, colour);
}

ScoreLine standing_of(const Frame& frame, SeatId id, const RoomState* room, const Palette& palette) {
    const World& world = *frame.world;
    const Seat& seat = world.seats[id.value];
    const std::optional<std::uint32_t> figure = traits_of(world.setup.mode).figure(seat);
    std::uint32_t wins = 0;
    if (room != nullptr && world.setup.teams == 0) {
        const auto member = std::ranges::find(room->roster, id, &Member::seat);
        if (member != room->roster.end()) wins = merit_of(*room, member->score);
    }
    return {.skin = skin_of(frame, id, palette),
            .name = team_sign(world, seat) + (seat.away ? tag_of(seat) : isolate(seat.name)),
            .merit = figure ? std::to_string(*figure) : tr("out of the round|out"),
            .wins = wins,
            .alive = seat.snake.has_value(),
            .figure = figure.value_or(0)};
}

// Its total score where that wins, and otherwise how many of its snakes live.
ScoreLine standing_of_team(const World& world, std::size_t team, const RoomState* room, const Palette& palette) {
    std::uint32_t score = 0;
    int living = 0;
    for (const Seat& seat : world.seats) {
        if (!seat.taken || seat.team != team) continue;
        score += seat.score;
        living += seat.snake ? 1 : 0;
    }
    const bool by_score = traits_of(world.setup.mode).ranked_by_score;
    return {.skin = skin_of(Outfit{team, true}, palette),
            .name = team_sign(team) + team_colour(team),
            .merit = by_score ? std::to_string(score) : fmt::format("×{}", living),
            .wins = room != nullptr && team < room->teams.size() ? merit_of(*room, room->teams[team]) : 0,
            .marked = true,
            .figure = by_score ? score : 0};
}

// If not all of `count` lines fit in a tall area, its last says how many are left out.
std::size_t lines_shown(Canvas& canvas, Rect area, std::size_t count) {
    const auto room = static_cast<std::size_t>(area.height / canvas.table_row_height());
    if (count <= room || room <= 4) return std::min(count, room);
    area.cut_top(static_cast<int>(room - 1) * canvas.table_row_height());
    canvas.text(area.cut_top(canvas.table_row_height()),
                trn("+{count} more", "+{count} more", static_cast<std::int64_t>(count - room + 1)),
                canvas.palette().ink);
    return room - 1;
}

}  // namespace

void draw_scoreboard(Canvas& canvas, Rect area, const Frame& frame, const RoomState* room, std::optional<SeatId> marked,
                     const std::function<void(SeatId)>& choose) {
    const auto mirrored = canvas.as_read(area);
    const int height = canvas.table_row_height();
    for (std::size_t team = 0; team < frame.world->setup.teams && area.height >= height; ++team) {
        draw_standing(canvas, area.cut_top(height), standing_of_team(*frame.world, team, room, canvas.palette()));
    }
    const std::vector<SeatId> ranking = ranking_of(*frame.world);
    const std::size_t rows = lines_shown(canvas, area, ranking.size());
    const auto marked_place = static_cast<std::size_t>(std::ranges::find(ranking, marked) - ranking.begin());
    for (std::size_t place = 0; place < rows; ++place) {
        const bool skips = place + 1 == rows && marked_place > place && marked_place < ranking.size();
        const SeatId id = ranking[skips ? marked_place : place];
        const Rect row = area.cut_top(height);
        ScoreLine standing = standing_of(frame, id, room, canvas.palette());
        standing.marked = frame.world->setup.teams == 0 && (id == marked || is_here(frame, id));
        if (skips) standing.name.insert(0, fmt::format("{}. ", marked_place + 1));
        draw_standing(canvas, row, standing);
        canvas.add({row, [choose, id](Point /*at*/) { choose(id); }});
    }
}

void draw_score_bars(Canvas& canvas, Rect area, const Frame& frame) {
    const auto mirrored = canvas.as_read(area);
    const World& world = *frame.world;
    const Palette& palette = canvas.palette();
    std::vector<ScoreLine> lines;
    lines.reserve(world.setup.teams + world.seats.size());
    for (std::size_t team = 0; team < world.setup.teams; ++team)
        lines.push_back(standing_of_team(world, team, nullptr, palette));
    std::ranges::stable_sort(lines, std::greater{}, &ScoreLine::figure);
    for (const SeatId id : ranking_of(world)) lines.push_back(standing_of(frame, id, nullptr, palette));
    if (lines.empty()) return;
    const std::uint32_t best = std::max(1U, std::ranges::max_element(lines, {}, &ScoreLine::figure)->figure);
    const int line_height = canvas.table_row_height();
    const int height = std::clamp(area.height / static_cast<int>(lines.size()), line_height, 2 * line_height);
    for (const ScoreLine& line : std::span{lines}.first(lines_shown(canvas, area, lines.size()))) {
        Rect row = area.cut_top(height);
        Rect words = row.cut_top(canvas.line_height() * 9 / 10);
        row.cut_bottom(row.height / 5);
        const Colour colour = faded(line.skin.colour, line.alive ? 1 : 0.45F);
        canvas.text(words.cut_right(canvas.text_width(line.merit) + canvas.unit()), line.merit, colour, Align::right);
        canvas.text(words, line.name, colour);
        const int length = std::max(canvas.unit(), static_cast<int>(std::int64_t{row.width} * line.figure / best));
        canvas.fill(row.cut_left(length), colour);
    }
}

void draw_minimap(Canvas& canvas, Rect box, const Frame& frame, Rect seen, std::optional<SeatId> marked) {
    const Palette& palette = canvas.palette();
    const Point board = dots_of(frame.world->board);
    box = box.inset(canvas.unit(), canvas.unit());
    const int height = std::clamp(box.width * board.y / board.x, 8, std::max(8, box.height));
    const Point size{std::clamp(height * board.x / board.y, 8, std::max(8, box.width)), height};
    const Rect map = box.centred(size);
    const auto scaled = [&](Point dot) { return Point{dot.x * size.x / board.x, dot.y * size.y / board.y}; };
    canvas.fill(map, mix(palette.paper, palette.ink, 0.1F));

    // The view may lie across the board's edges, and so in up to four pieces.
    for (const Point shift : {Point{}, Point{board.x, 0}, Point{0, board.y}, board}) {
        const Point from = scaled({std::max(0, seen.x - shift.x), std::max(0, seen.y - shift.y)});
        const Point to =
            scaled({std::min(board.x, seen.right() - shift.x), std::min(board.y, seen.bottom() - shift.y)});
        if (to.x <= from.x || to.y <= from.y) continue;
        canvas.fill({map.x + from.x, map.y + from.y, to.x - from.x, to.y - from.y}, faded(palette.light, 0.5F));
    }
    const int speck = std::max(1, canvas.unit() / 2);
    for (const DrawnSnake& snake : frame.snakes) {
        const Point at = map.corner() + scaled(centre_of(snake.path.front()));
        const int side = snake.seat == marked || is_here(frame, snake.seat) ? 3 * speck : speck;
        canvas.fill(centred_on(at, {side, side}), skin_of(frame, snake.seat, palette).colour);
    }
    canvas.outline(map.inset(-speck, -speck), speck, palette.wall);
}

}  // namespace snake::view
