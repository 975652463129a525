#include "client/view/board/board_view.hpp"

#include <cmath>

#include "client/view/board/pickup_view.hpp"

namespace snake::view {
namespace {

// The largest dots at which the arena fits.
int whole_pitch(Point pixels, Point board) {
    return std::min(pixels.x / arena_of(board).x, pixels.y / arena_of(board).y);
}

bool is_easy_to_see(int pitch, int unit) { return 4 * pitch >= 3 * unit; }

// On an upright screen the dots may be smaller than elsewhere, since a camera would show only a narrow strip.
bool is_large_enough(int pitch, const Canvas& canvas) {
    return canvas.upright() ? 3 * pitch > canvas.unit() : is_easy_to_see(pitch, canvas.unit());
}

// If the whole arena would be hard to see, the board fills the area under a camera.
int fitting_pitch(const Canvas& canvas, Rect area, Point board) {
    const int whole = whole_pitch(area.size(), board);
    if (is_large_enough(whole, canvas)) return whole;
    return std::clamp(std::max(area.width / board.x, area.height / board.y), canvas.unit(), canvas.unit() * 4 / 3);
}

// True if the arena is best shown a quarter turn round.
bool wants_turn(const Canvas& canvas, Rect area, Point board) {
    const int upright = whole_pitch(area.size(), board);
    const int turned = whole_pitch(transposed(area.size()), board);
    if (!canvas.upright() || turned <= upright || !is_large_enough(turned, canvas)) return false;
    return canvas.surface().touch || !is_easy_to_see(upright, canvas.unit());
}

// Turns a layer a quarter clockwise, about the middle of `area`.
void turn_clockwise(DotLayer& layer, Rect area, Dots& scratch) {
    std::swap(layer.dots, scratch);
    const Point size = scratch.size();
    layer.dots.reset(transposed(size), {});
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) layer.dots.at({size.y - 1 - y, x}) = scratch.at({x, y});
    }
    layer.scroll = {(size.y * layer.pitch) - layer.scroll.y - layer.area.height, layer.scroll.x};
    layer.area = area.centred(transposed(layer.area.size()));
}

// Along one axis: as near to the head as shows nothing past the board's edge, unless the head is out there itself.
float camera_target(float head, int board_dots, float seen_dots) {
    constexpr float margin = Board::ring * dots_per_cell;
    const auto size = static_cast<float>(board_dots);
    if (head < margin || head > size - margin) return head;
    if (seen_dots >= size - (2 * margin)) return size / 2;
    return std::clamp(head, seen_dots / 2, size - (seen_dots / 2));
}

// What is seen along one axis.
struct Span {
    int first_dot = 0;
    int dots = 0;
    int scroll = 0;
    int pixels = 0;
};

Span span_around(float centre, int board_dots, int pixels, int pitch) {
    if (board_dots * pitch <= pixels) return {.dots = board_dots, .pixels = board_dots * pitch};
    pixels = std::min(pixels, (board_dots - 2) * pitch);  // no dot may be seen twice
    const auto middle = static_cast<int>(std::lround(centre * static_cast<float>(pitch)));
    const int first = wrap(middle - (pixels / 2), board_dots * pitch);
    return {.first_dot = first / pitch, .dots = (pixels / pitch) + 2, .scroll = first % pitch, .pixels = pixels};
}

void plot_replay_path(Plotter& plotter, const std::vector<Cell>& path, Colour colour) {
    for (std::size_t index = 0; index < path.size(); ++index) {
        plotter.put(centre_of(path[index]), colour);
        if (index > 0) plotter.put(centre_of(path[index]) + (way_between(path[index], path[index - 1]) * 2), colour);
    }
}

void grow_old(auto& things, int ticks, int lifetime_ticks) {
    for (auto& thing : things) thing.age_ticks += ticks;
    std::erase_if(things, [&](const auto& thing) { return thing.age_ticks >= lifetime_ticks; });
}

Crash crash_of(const Frame& frame, const Remains& victim) {
    const std::optional<SeatId> other = victim.impact->other;
    if (const DrawnSnake* killer = drawn_snake(frame, other)) return {victim, killer->path};
    const auto also_dead = std::ranges::find_if(frame.remains, [&](const Remains& each) { return each.seat == other; });
    return {victim, also_dead == frame.remains.end() ? std::vector<Cell>{} : also_dead->cells};
}

}  // namespace

const DrawnSnake* drawn_snake(const Frame& frame, std::optional<SeatId> seat) {
    const auto found = std::ranges::find_if(frame.snakes, [&](const DrawnSnake& snake) { return snake.seat == seat; });
    return found == frame.snakes.end() ? nullptr : &*found;
}

void BoardView::advance(const Frame& frame, std::optional<SeatId> followed, Duration elapsed, GlitchStrength strength) {
    const Snake* own = frame.own ? frame.world->snake_of(*frame.own) : nullptr;
    const bool tron = own != nullptr && own->pace.tron && frame.companions.empty();
    const int ticks = glitches_.advance(elapsed, own != nullptr ? level_of(*own) : 1, tron, strength);
    if (frame.snapped_back) glitches_.tear();

    grow_old(dissolving_, ticks, dissolve_ticks);
    grow_old(crashes_, ticks, crash_ticks);
    for (const Remains& remains : frame.remains) {
        dissolving_.push_back({remains});
        if (remains.impact && (for_all_ || remains.seat == followed || is_here(frame, remains.seat)))
            crashes_.push_back({crash_of(frame, remains)});
    }

    if (const DrawnSnake* snake = drawn_snake(frame, followed)) head_ = head_position(*snake);
    camera_time_ += elapsed;
    const float change = elapsed / std::chrono::duration<float>{0.4F};
    lane_shown_ = std::clamp(lane_shown_ + (frame.world->portals.empty() ? -change : change), 0.0F, 1.0F);
}

void BoardView::close_in(Cell cell, bool struck) {
    close_ = true;
    head_ = position_of(centre_of(cell));
    camera_.reset();
    crashes_.assign(struck ? 1 : 0, {Crash{Remains{.impact = Impact{cell}}, {}}});
}

// Exponential smoothing, by the shorter way round the board.
void BoardView::move_camera(Point board, Point pixels, int pitch) {
    if (!head_) return;
    constexpr std::chrono::duration<float> lag{0.15F};
    const float share = 1 - std::exp(-std::exchange(camera_time_, {}) / lag);
    const auto approach = [share](float from, float to, int size) {
        const auto around = static_cast<float>(size);
        return std::fmod(from + (std::remainder(to - from, around) * share) + around, around);
    };
    const auto dots_in = [pitch](int length) { return static_cast<float>(length) / static_cast<float>(pitch); };
    const Position target{camera_target(head_->x, board.x, dots_in(pixels.x)),
                          camera_target(head_->y, board.y, dots_in(pixels.y))};
    const Position from = camera_.value_or(target);
    camera_ = {approach(from.x, target.x, board.x), approach(from.y, target.y, board.y)};
}

void BoardView::aim(DotLayer& layer, Rect area, Point board) {
    move_camera(board, area.size(), layer.pitch);
    const Position centre =
        camera_.value_or(Position{static_cast<float>(board.x) / 2, static_cast<float>(board.y) / 2});
    const Span wide = span_around(centre.x, board.x, area.width, layer.pitch);
    const Span high = span_around(centre.y, board.y, area.height, layer.pitch);
    layer.area = area.centred({wide.pixels, high.pixels});
    layer.scroll = {wide.scroll, high.scroll};
    seen_ = {wide.first_dot, high.first_dot, wide.dots, high.dots};
    const Point arena = arena_of(board) * layer.pitch;
    shows_all_ = layer.area.width >= arena.x && layer.area.height >= arena.y;
}

void BoardView::draw(Canvas& canvas, Rect area, const Frame& frame, int scale) {
    const Board& board = frame.world->board;
    DotLayer& layer = canvas.picture().board;
    const Point size = dots_of(board);
    const Palette& palette = *glitches_.palette(&canvas.palette());
    const bool shared = for_all_ || !frame.companions.empty();
    turned_ = scale == 0 && !shared && wants_turn(canvas, area, size);
    const Rect unturned = turned_ ? area.centred(transposed(area.size())) : area;
    layer.pitch = scale > 0 ? scale : fitting_pitch(canvas, unturned, size);
    if (shared) {  // no camera can follow every player
        const auto with_lane = static_cast<float>(std::min(area.width / size.x, area.height / size.y));
        const float pitch = std::lerp(static_cast<float>(whole_pitch(area.size(), size)), with_lane, lane_shown_);
        layer.pitch = std::max(1, static_cast<int>(pitch));
    }
    if (close_) layer.pitch *= 2;
    aim(layer, unturned, size);

    layer.dots = backdrop_.dots(*frame.world, seen_.corner(), seen_.size(), palette);
    Plotter plotter{layer.dots, board, seen_.corner(), palette};
    plot(plotter, frame);
    plot_static(layer.dots, plotter, frame, glitches_);
    glitches_.slide_bands(layer.dots);
    if (turned_) turn_clockwise(layer, area, unturned_dots_);
}

void BoardView::plot(Plotter& plotter, const Frame& frame) const {
    const Palette& palette = plotter.palette();
    plot_paint(plotter, frame);
    plot_hills(plotter, *frame.world);
    if (ghost_) plot_snake(plotter, *ghost_, {mix(palette.unlit, palette.ink, 0.3F), solid_skin}, glitches_);
    plot_portals(plotter, *frame.world, glitches_);
    for (const auto& [crash, age_ticks] : crashes_) {
        const SeatId victim = crash.victim.seat;
        plot_crash_shadows(plotter, crash, age_ticks, skin_of(frame, victim, palette).colour,
                           skin_of(frame, crash.victim.impact->other.value_or(victim), palette).colour);
    }
    for (const auto& [remains, age_ticks] : dissolving_) {
        plot_remains(plotter, remains, age_ticks, skin_of(frame, remains.seat, palette).colour);
    }
    for (const DrawnSnake& snake : frame.snakes) {
        if (snake.extrapolated_head)
            plotter.blend(centre_of(*snake.extrapolated_head), skin_of(frame, snake.seat, palette).colour, 0.45F);
    }
    plot_pickups(plotter, *frame.world, glitches_);
    plot_effects(plotter, frame);
    plot_items(plotter, *frame.world);
    plot_replay_path(plotter, frame.replay_path, palette.ink);
    for (const bool here : {false, true}) {  // this screen's snakes lie on top
        for (const DrawnSnake& snake : frame.snakes) {
            if (is_here(frame, snake.seat) == here)
                plot_snake(plotter, snake, skin_of(frame, snake.seat, palette), glitches_);
        }
    }
    for (const Ageing<Crash>& crash : crashes_) plot_impact(plotter, crash.what.victim.impact->cell);
}

Point BoardView::pixel_of(const DotLayer& layer, const Board& board, Position position) const {
    const auto along = [&](float dot, int first, int size) {
        const float from_first = dot - static_cast<float>(first) + 0.5F;
        return wrap(static_cast<int>(from_first * static_cast<float>(layer.pitch)), size * layer.pitch);
    };
    const Point size = dots_of(board);
    const Point at{along(position.x, seen_.x, size.x), along(position.y, seen_.y, size.y)};
    return layer.area.corner() - layer.scroll + (turned_ ? Point{(seen_.height * layer.pitch) - 1 - at.y, at.x} : at);
}

}  // namespace snake::view
