#include "client/view/endings/cup_table.hpp"

#include <cmath>

namespace snake::view {
namespace {

// A row is a bar in the contender's colour, as long as their share of the `most` points.
void draw_cup_row(Canvas& canvas, Rect box, const Contender& row, std::size_t place, std::uint32_t points,
                  std::uint32_t most) {
    const Palette& palette = canvas.palette();
    const Skin skin = skin_of(row.outfit, palette);
    box = box.inset(0, std::max(1, box.height / 16));
    canvas.fill(box, palette.paper);
    const auto length = static_cast<int>(std::int64_t{box.width} * points / std::max(most, 1U));
    canvas.fill(Rect{box}.cut_left(length),
                mix(palette.paper, palette.dark ? skin.colour : palette.light, palette.dark ? 0.2F : 0.45F));
    if (row.here) canvas.outline(box, std::max(1, canvas.unit() / 3), skin.colour);

    box = box.inset(canvas.unit(), 0);
    canvas.text(box.cut_left(canvas.text_width("00") + canvas.unit()), std::to_string(place), palette.ink);
    draw_swatch(canvas, box, skin);
    canvas.text(box.cut_right(canvas.text_width(" 000")), std::to_string(points), palette.ink, Align::right);
    canvas.text(box.cut_right(canvas.text_width(" +00")), "+" + std::to_string(row.score.gained), palette.soft_ink,
                Align::right);
    canvas.text(box, row.name, skin.colour);
}

}  // namespace

float eased(Duration time, Duration from, Duration to) {
    const float share = std::clamp(std::chrono::duration<float>{time - from} / (to - from), 0.0F, 1.0F);
    return share * share * (3 - (2 * share));
}

std::uint32_t points_counted(std::uint32_t gained, Duration shown_for) {
    return static_cast<std::uint32_t>(
        std::round(static_cast<double>(gained) * eased(shown_for, counting_begins, counting_ends)));
}

void draw_cup_table(Canvas& canvas, Rect area, std::vector<Contender> rows, Duration shown_for) {
    auto spare = (area.height / canvas.table_row_height()) - std::ranges::count(rows, true, &Contender::here);
    std::vector<Contender> shown;
    for (Contender& row : rows) {
        row.score.gained = std::min(row.score.gained, row.merit);
        if (row.here || spare-- > 0) shown.push_back(row);
    }
    if (shown.empty()) return;
    const auto before = [](const Contender& row) { return row.merit - row.score.gained; };
    const float slide = eased(shown_for, counting_ends, cup_table_settles);
    const int height = std::min(area.height / static_cast<int>(shown.size()), 12 * canvas.unit());
    area = area.centred({area.width, height * static_cast<int>(shown.size())});

    canvas.with_text_height(std::min(height * 4 / 5, area.width / 14), [&] {
        for (auto row = shown.end(); row-- != shown.begin();) {  // those who rise pass over the rest
            const auto was_above = [&](const Contender& other) {
                return before(other) == before(*row) ? &other < &*row : before(other) > before(*row);
            };
            const auto from = static_cast<float>(std::ranges::count_if(shown, was_above));
            const float line = std::lerp(from, static_cast<float>(row - shown.begin()), slide);
            const auto ahead =
                std::ranges::count_if(rows, [&](const Contender& other) { return before(other) > before(*row); });
            draw_cup_row(canvas,
                         {area.x, area.y + static_cast<int>(line * static_cast<float>(height)), area.width, height},
                         *row, slide < 0.5F ? static_cast<std::size_t>(ahead) + 1 : row->place,
                         before(*row) + points_counted(row->score.gained, shown_for), shown.front().merit);
        }
    });
}

}  // namespace snake::view
