#include "client/view/hud/network_panel.hpp"

#include <fmt/core.h>

#include <cmath>

#include "client/view/words/sentence.hpp"

namespace snake::view {
namespace {

std::int64_t milliseconds_in(Duration time) { return std::chrono::round<std::chrono::milliseconds>(time).count(); }

}  // namespace

void NetworkPanel::update(const NetworkStats& stats, Duration elapsed) {
    age_ += elapsed;
    ++frames_;
    const double seconds = std::chrono::duration<double>{age_}.count();
    if (seconds < 0.5) return;
    up_bytes_per_second_ = static_cast<double>(stats.bytes_sent - shown_.bytes_sent) / seconds;
    down_bytes_per_second_ = static_cast<double>(stats.bytes_received - shown_.bytes_received) / seconds;
    frame_rate_ = std::exchange(frames_, 0) / seconds;
    shown_ = stats;
    age_ = {};
}

void NetworkPanel::draw_line(Canvas& canvas, Rect line, ConnectionState state) const {
    const Palette& palette = canvas.palette();
    const bool lost = state == ConnectionState::lost;
    const std::int64_t ping = milliseconds_in(shown_.round_trip);
    constexpr int bad_milliseconds = 150;
    const std::int64_t badness = ping + static_cast<int>(shown_.loss * 1000);  // 1% of loss counts as 10 ms
    if (!lost && badness < bad_milliseconds) return;
    const int step = line.height / 5;
    int bar = 0;
    for (const int limit_milliseconds : {10'000, 250, bad_milliseconds, 70}) {  // a phone's signal bars
        const bool lit = !lost && badness < limit_milliseconds;
        const int height = ++bar * step;
        canvas.fill({line.cut_left(step).x, line.bottom() - (step / 2) - height, step - 1, height},
                    faded(palette.ink, lit ? 1 : 0.2F));
    }
    line.cut_left(step);
    std::string figure = tr("{ping} ms", {{"ping", ping}});
    if (canvas.text_width(figure) > line.width) figure = std::to_string(ping);
    if (!lost) canvas.text(line, figure, palette.soft_ink);
}

void NetworkPanel::draw_figures(Canvas& canvas, Rect& column) const {
    const auto mirrored = canvas.as_read(column);
    const std::array<std::pair<std::string, std::string>, 10> figures{{
        {tr("network figure|Round trip"), tr("{ping} ms", {{"ping", milliseconds_in(shown_.round_trip)}})},
        {tr("network figure|Loss"), fmt::format("{:.1f}%", 100 * shown_.loss)},
        // Translators: How far the player's clock is ahead. A tick is a thirtieth of a second.
        {tr("network figure|Lead"), tr("{lead} ticks", {{"lead", fmt::format("{:.1f}", shown_.lead.count())}})},
        {tr("network figure|Waits"), std::to_string(shown_.waits)},
        // Translators: Turns that were made on the intended cell.
        {tr("network figure|Exact"),
         tr("{exact} of {turns}", {{"exact", shown_.turns_exact}, {"turns", shown_.turns}})},
        {tr("network figure|Replayed"), std::to_string(shown_.turns_replayed)},
        {tr("network figure|Resumes"), std::to_string(shown_.resumes)},
        {tr("network figure|Down"), tr("{bytes} B/s", {{"bytes", std::lround(down_bytes_per_second_)}})},
        {tr("network figure|Up"), tr("{bytes} B/s", {{"bytes", std::lround(up_bytes_per_second_)}})},
        {tr("network figure|Frames"), tr("{frames}/s", {{"frames", std::lround(frame_rate_)}})},
    }};
    const int line = canvas.line_height();
    const int pad = canvas.unit();
    Rect box = column.cut_bottom((static_cast<int>(figures.size()) * line) + (2 * pad));
    column.cut_bottom(pad);
    canvas.fill(box, canvas.palette().ink);
    box = box.inset(pad, pad);
    for (const auto& [name, value] : figures) {
        if (box.height < line) break;
        Rect row = box.cut_top(line);
        canvas.text(row.cut_right(canvas.text_width(value)), value, canvas.palette().paper);
        canvas.text(row, name, canvas.palette().paper);
    }
}

}  // namespace snake::view
