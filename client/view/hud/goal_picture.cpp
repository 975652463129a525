#include "client/view/hud/goal_picture.hpp"

namespace snake::view {
namespace {

constexpr int last_step = 13;

// The winner goes from `a` to `n`, and a rival along the capitals until it crashes. `#` is a wall, `*` is food, and `+`
// is filled at the end.
struct Sketch {
    std::string_view cells;  // rows, with a slash between them
    int length = last_step + 1;
    std::string_view food{};  // the letters on which it lies
    Rect hill{};
};

Sketch sketch_of(Mode mode) {
    switch (mode) {
        case Mode::survival: return {"ABCDEFGH#/........#/.....nml#/.......k#/cdefghij#", 4};
        case Mode::tron: return {"......lmn/......k../FGHIJKj../......i../bcdefgh.."};
        case Mode::paint: return {"........./..cdefg../..b+++h../..a+++i../..nmlkj.."};
        case Mode::hill: return {"........./de......./.f.....n./.ghijklm./.........", 3, "", {5, 1, 3, 3}};
        case Mode::arena:
        case Mode::daily: break;
    }
    return {".*......./...*...mn/*......l./.efghijk./cd...*...", 2, "fil"};
}

}  // namespace

void draw_goal_picture(Canvas& canvas, Rect box, const World& world) {
    const Mode mode = world.setup.mode;
    constexpr Ticks step_time{3};
    constexpr int steps_a_loop = 30;
    const int step =
        std::min(last_step, 3 + static_cast<int>((world.tick - world.round.began_at) / step_time % steps_a_loop));
    const Palette& palette = canvas.palette();
    const Sketch sketch = sketch_of(mode);
    const int pitch = std::max(1, std::min(box.width / sketch_size.x, box.height / sketch_size.y) / 5);
    const int side = 5 * pitch;
    box = box.centred(sketch_size * side);
    canvas.fill(box, mix(palette.paper, palette.ink, 0.12F));
    if (sketch.hill.width > 0) {
        const Point corner = box.corner() + (sketch.hill.corner() * side);
        canvas.fill({corner.x, corner.y, sketch.hill.width * side, sketch.hill.height * side},
                    tint_of(palette.portal, palette, 0.4F));
        canvas.sprite(corner + (Point{3, 1} * pitch), flag_sprite, pitch, palette.portal);
    }
    const auto eaten = std::ranges::count_if(sketch.food, [&](char letter) { return letter - 'a' <= step; });
    const Colour own = palette.ink;  // no player's colour
    for (int index = 0; index < sketch_size.x * sketch_size.y; ++index) {
        const Point place{index % sketch_size.x, index / sketch_size.x};
        const Rect cell{box.x + (place.x * side), box.y + (place.y * side), side, side};
        const char letter = sketch.cells[static_cast<std::size_t>(index) + static_cast<std::size_t>(place.y)];
        const bool rival = letter >= 'A' && letter <= 'Z';
        const int age = rival || letter >= 'a' ? step - (letter - (rival ? 'A' : 'a')) : -1;
        if (letter == '#') canvas.fill(cell, palette.wall);
        if ((letter == '+' && step == last_step) || (mode == Mode::paint && age >= 0))
            canvas.fill(cell, tint_of(own, palette, 0.5F));
        if (letter == '*' || (age < 0 && sketch.food.find(letter) != std::string_view::npos))
            canvas.sprite(cell.corner(), bold_food_sprite, pitch, palette.food);
        const bool is_last = rival && sketch.cells.find(static_cast<char>(letter + 1)) == std::string_view::npos;
        if (is_last && age > 0) {
            canvas.sprite(cell.corner(), Sprite{"#...# .#.#. ..#.. .#.#. #...#"}, pitch, palette.alarm);
        } else if (letter == 'n' && age == 0) {
            canvas.sprite(cell.corner() + Point{0, pitch}, crown_sprite, pitch, own);
        } else if (age >= 0 && (rival || age < (mode == Mode::paint ? 3 : sketch.length + (2 * eaten)))) {
            canvas.fill(cell.inset(pitch / 2, pitch / 2), rival ? palette.alarm : own);
        }
    }
}

}  // namespace snake::view
