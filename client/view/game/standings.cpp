#include "client/view/game/standings.hpp"

#include <fmt/core.h>

#include "client/view/game/snakes.hpp"
#include "shared/base/text.hpp"

namespace snake::view {
namespace {

// The score where that wins, and otherwise the length of the living snake.
std::uint32_t merit_of(const World& world, SeatId id) {
    const Seat& seat = world.seats[id.value];
    if (traits_of(world.setup.mode).ranked_by_score) return seat.score;
    return seat.snake ? seat.snake->length : 0;
}

void draw_swatch(Canvas& canvas, Rect& row, const Sprite& pattern, Colour colour) {
    constexpr int length = 9;
    const int pitch = std::min(canvas.pitch(Type::medium), canvas.line_height() / 8);
    const Point corner = row.cut_left((length + 2) * pitch).centred({length * pitch, 3 * pitch}).corner();
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < length; ++x) {
            if (!pattern.lit(x % pattern.size().x, y)) continue;
            canvas.fill({corner.x + (x * pitch), corner.y + (y * pitch), pitch, pitch}, colour);
        }
    }
}

void draw_standing(Canvas& canvas, Rect row, const Frame& frame, SeatId id, const std::string& prefix, bool marked) {
    const Palette& palette = canvas.palette();
    const Seat& seat = frame.world->seats[id.value];
    const Skin skin = skin_of(id, frame.own, palette);
    if (marked) canvas.fill(row, skin.colour);
    const Colour colour = marked ? palette.paper : skin.colour;

    row = row.inset(canvas.unit() / 2, 0);
    draw_swatch(canvas, row, skin.pattern, seat.snake ? colour : faded(colour, 0.3F));
    const bool out = !seat.snake && !traits_of(frame.world->setup.mode).ranked_by_score;
    const std::string merit = out ? " out" : fmt::format(" {}", merit_of(*frame.world, id));
    canvas.text(row.cut_right(canvas.text_width(merit) + canvas.unit()), merit, colour);
    canvas.text(row, prefix + isolate(seat.name) + (seat.away ? " (away)" : ""), colour);
}

int standing_height(const Canvas& canvas) { return canvas.line_height() * 11 / 10; }

std::string verdict_of(const Frame& frame) {
    const World& world = *frame.world;
    if (traits_of(world.setup.mode).dated) return "GAME OVER";
    if (!world.round.winner) return "DRAW";
    return world.round.winner == frame.own ? "YOU WIN!" : "ROUND OVER";
}

}  // namespace

std::vector<SeatId> ranking_of(const World& world) {
    std::vector<std::pair<std::int64_t, SeatId>> order;
    for (SeatId id; id.value < world.setup.seats; ++id.value) {
        if (world.seats[id.value].taken) order.emplace_back(-std::int64_t{merit_of(world, id)}, id);
    }
    std::ranges::sort(order);
    std::vector<SeatId> ranking(order.size());
    std::ranges::transform(order, ranking.begin(), [](const auto& entry) { return entry.second; });
    return ranking;
}

void draw_scoreboard(Canvas& canvas, Rect area, const Frame& frame, std::optional<SeatId> marked,
                     const std::function<void(SeatId)>& choose) {
    const std::vector<SeatId> ranking = ranking_of(*frame.world);
    const std::size_t rows = std::min(ranking.size(), static_cast<std::size_t>(area.height / standing_height(canvas)));
    const auto marked_place = static_cast<std::size_t>(std::ranges::find(ranking, marked) - ranking.begin());
    for (std::size_t place = 0; place < rows; ++place) {
        const bool skips = place + 1 == rows && marked_place > place && marked_place < ranking.size();
        const SeatId id = ranking[skips ? marked_place : place];
        const Rect row = area.cut_top(standing_height(canvas));
        draw_standing(canvas, row, frame, id, skips ? fmt::format("{}. ", marked_place + 1) : "", id == marked);
        if (choose) canvas.add({row, [choose, id](Point /*at*/) { choose(id); }});
    }
}

void draw_results(Canvas& canvas, Rect area, const Frame& frame) {
    const World& world = *frame.world;
    const int unit = canvas.unit();
    const int frame_height = (26 * unit) + (2 * canvas.line_height());
    const int fitting = std::clamp((area.height - frame_height) / standing_height(canvas), 1, 8);
    const int table_height = std::min(fitting, static_cast<int>(ranking_of(world).size())) * standing_height(canvas);
    const Rect box = area.centred({std::min(116 * unit, area.width - (6 * unit)), frame_height + table_height});
    canvas.panel(box);

    Rect inner = box.inset(6 * unit, 4 * unit);
    const Colour ink = canvas.palette().ink;
    canvas.dot_text(inner.cut_top(12 * unit), verdict_of(frame), Type::large, ink, Align::centre);
    const std::string winner = world.round.winner ? world.seats[world.round.winner->value].name : "";
    canvas.text(inner.cut_top(canvas.line_height()), winner.empty() ? "" : isolate(winner) + " wins", ink, Align::centre);
    const auto wait = std::chrono::ceil<std::chrono::seconds>(world.round.results_end_at - world.tick);
    canvas.text(inner.cut_bottom(canvas.line_height()), fmt::format("Next round in {}", wait.count()),
                canvas.palette().soft_ink, Align::centre);
    draw_scoreboard(canvas, inner.centred({inner.width, table_height}), frame, frame.own);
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
        const int side = snake.seat == marked ? 3 * speck : speck;
        canvas.fill(Rect{at.x, at.y, 0, 0}.centred({side, side}), skin_of(snake.seat, frame.own, palette).colour);
    }
    canvas.outline(map.inset(-speck, -speck), speck, palette.wall);
}

}  // namespace snake::view
