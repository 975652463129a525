#include "client/view/hud/hud.hpp"

#include <fmt/core.h>

#include "client/view/words/sentence.hpp"

namespace snake::view {
namespace {

int seconds_in(Ticks ticks) {
    return static_cast<int>(std::chrono::ceil<std::chrono::seconds>(std::max(ticks, Ticks{0})).count());
}

// A caption in Unifont over a box for the value.
Rect captioned(Canvas& canvas, Rect box, std::string_view caption, Colour colour, Align align = Align::left) {
    const int value_height = dot_font_height * canvas.pitch(Type::medium);
    box = box.centred({box.width, canvas.line_height() + value_height});
    canvas.text(box.cut_top(canvas.line_height()), caption, colour, align);
    return box;
}

void draw_hunger_bar(Canvas& canvas, Rect bar, const World& world, const Snake& snake, bool blinks) {
    const std::optional<Ticks> left = hunger_left(world, snake);
    if (!left) return;
    const Palette& palette = canvas.palette();
    const std::optional<int> warning = starving_in(world, snake);
    const bool dimmed = warning && blinks && left->count() % ticks_per_second >= 20;

    constexpr int segments = 15;
    const int step = bar.width / segments;
    const Colour lit = warning ? palette.alarm : palette.ink;
    for (int segment = 0; segment < segments; ++segment) {
        const bool full = *left * segments > world.setup.hunger * segment;
        Rect cell = bar.cut_left(step);
        cell.cut_right(std::max(1, step / 4));
        canvas.fill(cell, full && !dimmed ? lit : mix(palette.paper, lit, warning ? 0.35F : 0.14F));
    }
}

void draw_hunger(Canvas& canvas, Rect box, const World& world, const Snake& snake, bool blinks) {
    if (!hunger_left(world, snake)) return;
    const std::optional<int> warning = starving_in(world, snake);
    // Translators: Over a bar, in about 7 letters. The snake starves in so many seconds.
    const Rect bar = captioned(canvas, box, warning ? tr("EAT! {seconds} s", {{"seconds", *warning}}) : tr("HUNGER"),
                               warning ? canvas.palette().alarm : canvas.palette().soft_ink);
    draw_hunger_bar(canvas, bar, world, snake, blinks);
}

std::string time_to_show(const World& world) {
    return clock_text(round_time_left(world).value_or(world.tick - world.round.began_at));
}

// Takes its room off the right of `strip`.
void draw_clock(Canvas& canvas, Rect& strip, const World& world) {
    const Rect clock = strip.cut_right(strip.width * 15 / 100);
    if (world.round.phase == Phase::playing) draw_figure(canvas, clock, tr("TIME"), time_to_show(world), Align::right);
}

void draw_bug_timer(Canvas& canvas, Rect box, const World& world) {
    if (world.bugs.empty()) return;
    const Bug& latest = std::ranges::max(world.bugs, {}, &Bug::expires_at);
    const int pitch = canvas.pitch(Type::medium);
    // Translators: An insect to eat.
    Rect value = captioned(canvas, box, tr("BUG"), canvas.palette().soft_ink);
    canvas.sprite(value.cut_left(9 * pitch).corner() + Point{0, 2 * pitch}, bug_sprites[0], pitch,
                  canvas.palette().bug);
    canvas.dot_text(value, std::to_string(seconds_in(latest.expires_at - world.tick)), Type::medium,
                    canvas.palette().ink);
}

}  // namespace

std::string clock_text(Ticks ticks) {
    const int seconds = seconds_in(ticks);
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

void draw_figure(Canvas& canvas, Rect box, std::string_view caption, std::string_view value, Align align) {
    const Palette& palette = canvas.palette();
    canvas.dot_text(captioned(canvas, box, caption, palette.soft_ink, align), value, Type::medium, palette.ink, align);
}

int countdown_number(const World& world, const Snake& snake) {
    if (snake.state != SnakeState::starting || world.round.phase != Phase::playing) return 0;
    return std::clamp(static_cast<int>((snake.due_at - world.tick - Ticks{1}) * 3 / countdown_length) + 1, 1, 3);
}

int opening_countdown(const World& world) {
    const Snake first{.due_at = world.round.began_at + countdown_length};
    return world.tick < first.due_at ? countdown_number(world, first) : 0;
}

std::optional<int> starving_in(const World& world, const Snake& snake) {
    constexpr std::chrono::seconds warning{7};
    const std::optional<Ticks> left = hunger_left(world, snake);
    if (!left || *left > warning || world.round.phase != Phase::playing) return std::nullopt;
    return seconds_in(*left);
}

void draw_hud(Canvas& canvas, Rect strip, const World& world, std::optional<SeatId> seat,
              std::optional<std::uint32_t> hi_score, bool blinks) {
    const auto mirrored = canvas.as_read(strip);
    const bool narrow = strip.width < 140 * canvas.unit();  // so the best score gives its room to the rest
    const auto percent = [width = strip.width, narrow](int share) { return width * share / (narrow ? 85 : 100); };
    draw_clock(canvas, strip, world);
    if (!seat) return;

    const Seat& sitter = world.seats[seat->value];
    const int score_width = std::max(percent(17), canvas.dot_text_width("00000", Type::medium));  // a digit's gap
    // Translators: Over a number, in about 7 letters.
    draw_figure(canvas, strip.cut_left(score_width), hi_score ? tr("SCORE") : sitter.name,
                fmt::format("{:04}", sitter.score));
    if (hi_score && !narrow)
        draw_figure(canvas, strip.cut_left(score_width), tr("BEST"), fmt::format("{:04}", *hi_score));
    const Rect level = strip.cut_left(percent(13));
    const Rect hunger = strip.cut_left(percent(19));
    strip.cut_left(percent(3));
    if (sitter.snake && !traits_of(world.setup.mode).own_scoring) {
        draw_figure(canvas, level, tr("LEVEL"), std::to_string(level_of(*sitter.snake)));
        draw_hunger(canvas, hunger, world, *sitter.snake, blinks);
    }
    if (sitter.snake && sitter.snake->pace.tron) {
        const bool by_mode = traits_of(world.setup.mode).endless_tails;
        canvas.dot_text(captioned(canvas, strip, by_mode ? tr("MODE") : tr("BUG"), canvas.palette().soft_ink),
                        // Translators: SURGE is the spell after eating a bug, in which each step scores.
                        by_mode ? tr("TRON") : tr("SURGE"), Type::medium, canvas.palette().alarm);
    } else if (world.round.phase == Phase::playing) {
        draw_bug_timer(canvas, strip, world);
    }
}

void draw_shared_hud(Canvas& canvas, Rect strip, const Frame& frame, bool blinks) {
    const auto mirrored = canvas.as_read(strip);
    const World& world = *frame.world;
    draw_clock(canvas, strip, world);
    const std::vector<SeatId> seats = seats_here(frame);
    const int width = strip.width / static_cast<int>(seats.size());
    for (const SeatId id : seats) {
        const Seat& seat = world.seats[id.value];
        const Colour colour = skin_of(frame, id, canvas.palette()).colour;
        const bool starving = seat.snake && starving_in(world, *seat.snake);
        Rect box = strip.cut_left(width);
        box.cut_right(3 * canvas.unit());
        box = captioned(canvas, box, starving ? tr("EAT!") : seat.name, starving ? canvas.palette().alarm : colour);
        const std::string score = fmt::format("{:04}", seat.score);
        canvas.dot_text(box.cut_left(canvas.dot_text_width(score, Type::medium) + canvas.unit()), score, Type::medium,
                        colour);
        box.width = std::min(box.width, 30 * canvas.unit());
        if (seat.snake && box.width >= 10 * canvas.unit()) draw_hunger_bar(canvas, box, world, *seat.snake, blinks);
    }
}

void draw_leaders_hud(Canvas& canvas, Rect strip, const World& world, const RoomState* room) {
    if (world.round.phase == Phase::results) return;  // it would give the table away
    const auto mirrored = canvas.as_read(strip);
    constexpr int shown = 3;
    const Palette& palette = canvas.palette();
    const int unit = canvas.unit();
    const Rect clock = strip.cut_right(canvas.dot_text_width("00:00", Type::large));
    if (world.round.phase == Phase::playing)
        canvas.dot_text(clock, time_to_show(world), Type::large, palette.ink, Align::centre);
    std::vector<Contender> best = room != nullptr ? contenders_of(*room) : std::vector<Contender>{};
    std::erase_if(best, [](const Contender& one) { return one.merit == 0; });
    best.resize(std::min<std::size_t>(best.size(), shown));
    const int width = strip.width / shown;
    canvas.with_text_height(std::min(strip.height * 2 / 3, width / 8), [&] {
        if (best.empty() && world.tick - world.round.began_at > announcement_length)
            canvas.text(strip, goal_of(world.setup.mode), palette.ink);
        for (const Contender& one : best) {
            Rect box = strip.cut_left(width).centred({width - (2 * unit), canvas.line_height()});
            const bool leads = one.merit == best.front().merit;
            const Colour own = skin_of(one.outfit, palette).colour;
            const Colour ink = leads ? palette.paper : own;
            leads ? canvas.fill(box, own) : canvas.outline(box, std::max(1, unit / 3), own);
            box = box.inset(unit, 0);
            if (leads)
                canvas.sprite(box.cut_left(6 * unit).centred(crown_sprite.size() * unit).corner(), crown_sprite, unit,
                              ink);
            const std::string merit = std::to_string(one.merit);
            canvas.text(box.cut_right(canvas.text_width(merit) + unit), merit, ink, Align::right);
            canvas.text(box, one.name, ink);
        }
    });
}

void draw_ribbon(Canvas& canvas, Rect line, const std::string& text, Colour colour) {
    if (text.empty()) return;
    line = line.centred({std::min(canvas.text_width(text) + canvas.line_height(), line.width), line.height});
    canvas.fill(line, colour);
    canvas.text(line, text, canvas.palette().paper, Align::centre);
}

void draw_caption(Canvas& canvas, Rect area, const std::string& text) {
    if (text.empty()) return;
    const int width = std::min(canvas.text_width(text) + canvas.line_height(), area.width);
    const int height = canvas.paragraph_height(text, width);
    Rect box = area.cut_bottom(height + canvas.unit()).centred({width, height});
    canvas.fill(box, canvas.palette().paper);
    canvas.paragraph(box, text, canvas.palette().ink, Align::centre);
}

void draw_banner(Canvas& canvas, Rect area, const Banner& banner, Point avoid) {
    const int pad = 4 * canvas.unit();
    const int title_height = (dot_font_height + (banner.text.empty() ? 0 : 3)) * canvas.pitch(Type::large);
    const int wanted = std::max(canvas.dot_text_width(banner.title, Type::large),
                                std::min(canvas.text_width(banner.text), area.width * 3 / 4));
    const int width = std::min(wanted + (3 * pad), area.width - pad);
    const int height = title_height + canvas.paragraph_height(banner.text, width - (2 * pad)) + (2 * pad);
    const Rect upper = area.cut_top(area.height / 2);
    const Rect box = (avoid.y < upper.bottom() ? area : upper).centred({width, height});
    canvas.panel(box);
    Rect inner = box.inset(pad, pad);
    canvas.dot_text(inner.cut_top(title_height), banner.title, Type::large, canvas.palette().ink, Align::centre);
    canvas.paragraph(inner, banner.text, canvas.palette().ink, Align::centre);
}

}  // namespace snake::view
