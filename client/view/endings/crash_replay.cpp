#include "client/view/endings/crash_replay.hpp"

#include "client/view/hud/feed.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/words/sentence.hpp"

namespace snake::view {

void CrashReplay::record(const Frame& frame, Duration elapsed) {
    constexpr std::size_t most_snakes = 64;  // bounds the copying
    now_ += elapsed;
    for (const Remains& dead : frame.remains) {
        if (!dead.impact || recent_.empty()) continue;
        clip_ = recent_;
        impact_ = *dead.impact;
        caption_ = obituary(*frame.world, {dead.seat, impact_.cause, impact_.other}, sole_player(frame));
    }
    if (frame.snakes.size() > most_snakes) return recent_.clear();
    if (elapsed == Duration::zero()) return;
    recent_.push_back({now_, frame.snakes});
    for (DrawnSnake& snake : recent_.back().snakes) snake.extrapolated_head.reset();
    while (recent_.front().at < now_ - run_up) recent_.pop_front();
}

void CrashReplay::draw(Canvas& canvas, Rect area, const Frame& frame, Duration position) {
    const Duration at = clip_.back().at - run_up + (position / slowdown);
    const auto shot = std::ranges::lower_bound(clip_.begin(), clip_.end() - 1, at, {}, &Shot::at);
    const Frame past{.world = frame.world, .snakes = shot->snakes, .own = frame.own, .companions = frame.companions};
    board_.close_in(impact_.cell, position >= until_impact);
    board_.draw(canvas, area, past, 0);
    tags_.draw(canvas, board_, past);

    const Rect dots = canvas.picture().board.area;
    const Rect word = Rect{dots}.cut_top(3 * dot_font_height * canvas.pitch(Type::medium) / 2);
    canvas.fill(word, canvas.palette().ink);
    canvas.dot_text(word, tr("SLOW MOTION"), Type::medium, canvas.palette().paper, Align::centre);
    canvas.with_text_height(7 * canvas.unit(), [&] { draw_caption(canvas, dots, caption_); });
}

}  // namespace snake::view
