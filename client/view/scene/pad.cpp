#include "client/view/scene/pad.hpp"

#include "client/view/board/board_view.hpp"
#include "client/view/board/pickup_view.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/hud/scoreboard.hpp"

namespace snake::view {
namespace {

struct Place {
    std::size_t number;
    std::string detail;
};

// In the cup or the match once anyone has won something there, and until then in the round.
Place place_of(const Frame& frame, const RoomState* room) {
    const World& world = *frame.world;
    if (room != nullptr) {
        const std::vector<Contender> all = contenders_of(*room, {world.seats[frame.own->value].name});
        const auto own = std::ranges::find(all, true, &Contender::here);
        if (own != all.end() && all.front().merit > 0) {
            const bool paid = world.round.phase == Phase::results && room->cup;
            return {own->place,
                    merit_text(*room, own->merit) + (paid ? " (+" + std::to_string(own->gained) + ")" : "")};
        }
    }
    return {place_in_round(world, *frame.own), "in this round"};
}

std::string advice_for(const World& world, const Seat& seat) {
    if (world.round.phase == Phase::results) return "Watch the big screen.";
    if (seat.resting()) return "Swipe to play again.";
    if (!seat.snake && traits_of(world.setup.mode).drop_in) return "Back in a moment.";
    if (!seat.snake) return seat.played ? "You are out." : "You join the next round.";
    return starving_in(world, *seat.snake) ? "Eat!" : "Swipe anywhere.";
}

// The snake as the big screen shows it, right across the box.
void draw_band(Canvas& canvas, Rect box, const Skin& skin) {
    const int pitch = box.height / 5;
    const int length = box.width / pitch;
    const Point corner = box.centred({length * pitch, 3 * pitch}).corner();
    for (int x = 0; x < length; ++x) {
        const int behind_head = length - 1 - x;
        for (int y = 0; y < 3; ++y) {
            if (behind_head == 1 && y != 1) continue;  // the eyes
            const bool lit = behind_head < 4 || skin.pattern.lit((behind_head - 4) % skin.pattern.size().x, y);
            const Colour colour = lit ? skin.colour : mix(canvas.palette().paper, skin.colour, 0.35F);
            canvas.fill({corner.x + (x * pitch), corner.y + (y * pitch), pitch - (pitch / 5), pitch - (pitch / 5)},
                        colour);
        }
    }
}

}  // namespace

void draw_pad(Canvas& canvas, Rect area, const Frame& frame, const RoomState* room) {
    const World& world = *frame.world;
    const Seat& seat = world.seats[frame.own->value];
    const Palette& palette = canvas.palette();
    const Skin skin = skin_of(outfit_of(frame, *frame.own), palette);
    const int unit = canvas.unit();
    const DrawnSnake* snake = world.round.phase == Phase::playing ? drawn_snake(frame, frame.own) : nullptr;
    draw_band(canvas, area.cut_top(15 * unit).inset(2 * unit, 0), skin);
    canvas.fill(area, snake != nullptr ? skin.colour : mix(palette.paper, skin.colour, 0.15F));

    const Colour ink = snake != nullptr ? palette.paper : skin.colour;
    area = area.inset(2 * unit, 2 * unit);
    const Place place = place_of(frame, room);
    canvas.with_text_height(std::min(11 * unit, 2 * area.width / static_cast<int>(1 + count_characters(seat.name))),
                            [&] { canvas.text(area.cut_top(canvas.line_height()), seat.name, ink, Align::centre); });
    canvas.text(area.cut_bottom(canvas.line_height()), goal_of(world.setup.mode), ink, Align::centre);
    canvas.text(area.cut_bottom(canvas.line_height()), round_name(room, world), ink, Align::centre);
    Rect standing = canvas.upright() ? area.cut_top(area.height * 2 / 5) : area.cut_left(area.width / 2);
    standing = standing.centred({standing.width, (8 * canvas.pitch(Type::huge)) + canvas.line_height()});
    canvas.text(standing.cut_bottom(canvas.line_height()), place.detail, ink, Align::centre);
    canvas.dot_text(standing, ordinal(place.number), Type::huge, ink, Align::centre);

    canvas.text(area.cut_bottom(2 * canvas.line_height()), advice_for(world, seat), ink, Align::centre);
    if (snake == nullptr) return;
    const Sprite& arrow = arrow_sprites[static_cast<std::size_t>(snake->eyes)];
    const int pitch = std::max(1, std::min(area.width, area.height) / 10);
    canvas.sprite(area.centred(arrow.size() * pitch).corner(), arrow, pitch, ink);
    draw_own_effects(canvas, area, frame);
}

}  // namespace snake::view
