#include "client/view/endings/podium.hpp"

#include <cmath>

#include "client/view/endings/cup_table.hpp"
#include "client/view/words/sentence.hpp"
#include "shared/game/rng.hpp"

namespace snake::view {
namespace {

constexpr std::chrono::milliseconds step_rises_in{480};  // a beat of the tune
constexpr std::chrono::milliseconds awards_begin = 4 * step_rises_in;
constexpr std::chrono::milliseconds between_awards{240};
constexpr std::chrono::seconds awards_page_time{6};
constexpr std::chrono::seconds celebration_length{12};  // after which the picture stands still

// A snake that stands on its tail in the middle of `box`, and sways.
void draw_rearing_snake(Canvas& canvas, Rect box, const Skin& skin, bool crowned, float sway) {
    constexpr int length = 12;
    const int pitch = std::max(1, box.height / (length + 5));
    const Point foot{box.centre().x - (3 * pitch / 2), box.bottom()};
    Point row;
    for (int up = 1; up <= length; ++up) {
        const float bend = std::sin(sway + (static_cast<float>(std::min(up, length - 2)) * 0.6F)) * 1.2F;
        row = foot + Point{static_cast<int>(bend * static_cast<float>(pitch)), -up * pitch};
        for (int side = 0; side < 3; ++side) {
            const bool eye = up == length - 1 && side != 1;
            const bool lit = up > length - 3 || skin.pattern.lit((length - up) % skin.pattern.size().x, side);
            const Colour body = lit ? skin.colour : mix(canvas.palette().paper, skin.colour, 0.35F);
            const Colour eye_colour = canvas.palette().dark ? canvas.palette().paper : canvas.palette().light;
            canvas.fill({row.x + (side * pitch), row.y, pitch, pitch}, eye ? eye_colour : body);
        }
    }
    if (crowned) canvas.sprite(row - (Point{1, 4} * pitch), crown_sprite, pitch, canvas.palette().ink);
}

}  // namespace

Podium::Podium(RoomState room, const std::vector<SeatId>& here) : room_{std::move(room)}, best_{contenders_of(room_)} {
    std::vector<Member> rows = room_.roster;
    std::erase_if(rows, [](const Member& row) { return row.feats.alive == Ticks{0}; });
    const std::vector<Award> awards = awards_for(rows);
    for (std::size_t index = 0; index < rows.size(); ++index)
        laureates_.push_back({rows[index].name, outfit_of(rows[index]), awards[index], is_among(here, rows[index])});
    std::ranges::stable_partition(laureates_, &Laureate::here);
}

std::vector<Sound> Podium::advance(Duration elapsed) {
    if (!std::exchange(begun_, true)) return {Sound::cup_won};
    shown_for_ += elapsed;
    return {};
}

std::string Podium::title() const {
    if (!room_.cup) return tr("MATCH OVER");
    return room_.champions.size() > 1 ? tr("CHAMPIONS") : tr("CHAMPION");
}

std::string Podium::verdict() const {
    std::vector<std::string> names;
    names.reserve(room_.champions.size());
    for (const Champion& one : room_.champions) names.push_back(side_name(one.name, one.team));
    const std::string last = names.back();
    names.pop_back();
    const bool level = best_.size() > 1 && best_[0].merit == best_[1].merit;
    // Translators: A cup is a contest of several rounds, and a match one for so many wins.
    const char* sentence = level ? N_("{name} wins the cup on a tie-break.") : N_("{name} wins the cup.");
    if (!names.empty()) sentence = N_("{others} and {name} share the cup.");
    return tr(room_.cup ? sentence : N_("{name} wins the match."), {{"name", last}, {"others", joined(names)}});
}

void Podium::draw_steps(Canvas& canvas, Rect area) const {
    const int width = area.width / 3;
    canvas.with_text_height(std::min(area.height / 12, width / 5), [&] {
        for (const std::size_t index : {1U, 0U, 2U}) {
            const Rect column = area.cut_left(width).inset(canvas.unit() / 2, 0);
            if (index < best_.size()) draw_step(canvas, column, index);
        }
    });
}

void Podium::draw_step(Canvas& canvas, Rect column, std::size_t index) const {
    const Contender& one = best_[index];
    const Palette& palette = canvas.palette();
    const Skin skin = skin_of(one.outfit, palette);
    const int line = canvas.line_height();
    const Duration begins = step_rises_in * (2 - static_cast<int>(index));
    const float risen = eased(shown_for_, begins, begins + step_rises_in);
    const int room = std::max(0, column.height - (2 * line));
    const int height = line + (room * (4 - static_cast<int>(std::min<std::size_t>(one.place, 3))) * 3 / 16);
    Rect step = column.cut_bottom(static_cast<int>(static_cast<float>(height) * risen));
    canvas.fill(step, skin.colour);
    if (risen < 1) return;

    canvas.text(step.cut_bottom(line), merit_text(room_, one.merit), palette.paper, Align::centre);
    const Type type = step.height > 9 * canvas.pitch(Type::large) ? Type::large : Type::small;
    if (step.height > dot_font_height * canvas.pitch(type))
        canvas.dot_text(step, std::to_string(one.place), type, palette.paper, Align::centre);
    const std::chrono::duration<float> swaying = std::min<Duration>(shown_for_, celebration_length);
    draw_rearing_snake(canvas, column.cut_bottom(room * (one.place == 1 ? 7 : 5) / 16), skin, one.place == 1,
                       swaying.count() * (one.place == 1 ? 6.5F : 2.0F));
    canvas.text(column.cut_bottom(line), one.name, skin.colour, Align::centre);
}

void Podium::draw_awards(Canvas& canvas, Rect area) const {
    if (laureates_.empty() || shown_for_ < awards_begin) return;
    const auto count = static_cast<int>(laureates_.size());
    canvas.with_text_height(std::min(area.height / std::min(count, 6) * 4 / 11, area.width / 13), [&] {
        const int height = (2 * canvas.line_height()) + canvas.unit();
        const int pages = 1 + ((count - 1) / std::max(1, area.height / height));
        const int per_page = 1 + ((count - 1) / pages);
        const Duration since = shown_for_ - awards_begin;
        const int first = static_cast<int>(since / awards_page_time % pages) * per_page;
        const int last = std::min({count, first + per_page, static_cast<int>(since / between_awards) + 1});
        for (int index = first; index < last; ++index)
            draw_award(canvas, area.cut_top(height), laureates_[static_cast<std::size_t>(index)]);
    });
}

void Podium::draw_award(Canvas& canvas, Rect box, const Laureate& one) {
    const Skin skin = skin_of(one.outfit, canvas.palette());
    Rect upper = box.cut_top(canvas.line_height());
    draw_swatch(canvas, upper, skin);
    const int title = canvas.dot_text_width(one.award.title, Type::small) + canvas.unit();
    box.cut_left(box.width - upper.width);
    canvas.dot_text(upper.cut_right(std::min(title, upper.width / 2)), one.award.title, Type::small,
                    canvas.palette().ink, Align::right);
    canvas.text(upper, one.name, skin.colour);
    canvas.text(box.cut_top(canvas.line_height()), one.award.reason, canvas.palette().soft_ink);
}

void Podium::draw_confetti(Canvas& canvas) const {
    constexpr int flakes = 90;
    constexpr int whole = 1000;
    if (best_.empty() || shown_for_ > celebration_length) return;
    const Rect area = canvas.area();
    const auto since = static_cast<int>((shown_for_ - (3 * step_rises_in)) / std::chrono::milliseconds{1});
    const Colour winners = skin_of(best_.front().outfit, canvas.palette()).colour;
    Rng rng{1};
    for (int flake = 0; flake < flakes; ++flake) {
        const int falling_for = since - rng.below(5 * whole);
        const int depth = falling_for * whole / rng.between(2 * whole, 4 * whole);
        const int drift = rng.between(-60, 60) * depth / whole;
        const int x = wrap(rng.below(whole) + drift, whole);
        if (falling_for < 0 || depth > whole) continue;
        const int side = canvas.unit() * (2 + (flake % 2)) / 2;
        canvas.fill({(area.width - side) * x / whole, (area.height - side) * depth / whole, side, side},
                    flake % 3 == 0 ? canvas.palette().light : winners);
    }
}

}  // namespace snake::view
