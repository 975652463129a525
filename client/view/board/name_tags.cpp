#include "client/view/board/name_tags.hpp"

namespace snake::view {
namespace {

bool covers_nothing(const Picture& picture, Rect box) {
    const DotLayer& layer = picture.board;
    const Point last = box.corner() + box.size();
    if (!layer.area.contains(box.corner()) || !layer.area.contains(last)) return false;
    const Point origin = layer.area.corner() - layer.scroll;
    for (int y = (box.y - origin.y) / layer.pitch; y <= (last.y - origin.y) / layer.pitch; ++y) {
        for (int x = (box.x - origin.x) / layer.pitch; x <= (last.x - origin.x) / layer.pitch; ++x) {
            if (layer.dots.at({x, y}) != picture.palette->unlit) return false;
        }
    }
    return true;
}

// The way in which an arrow should point at a head: across the body, and from the middle of the board.
Direction pointing_at(Point head, const DrawnSnake& snake, Point middle, bool turned) {
    if ((snake.path[0].x == snake.path[1].x) != turned) return head.x < middle.x ? Direction::left : Direction::right;
    return head.y < middle.y ? Direction::up : Direction::down;
}

void draw_badge(Canvas& canvas, Rect box, const std::string& name, Colour colour) {
    canvas.fill(box.inset(-canvas.unit() / 2, 0), colour);
    canvas.text(box, name, canvas.palette().paper);
}

// Draws the arrow with the name behind it, or else "YOU", and returns the word's box.
Rect point_out(Canvas& canvas, Point head, Direction toward, const std::string& name, Colour colour) {
    const int pitch = canvas.pitch(Type::medium);
    const Point away = dot_towards(opposite(toward));
    Point tip = head + (away * 3 * canvas.picture().board.pitch);
    const auto next_box = [&](Point size) {
        const int depth = away.x != 0 ? size.x : size.y;
        const Point centre = tip + (away * (depth / 2));
        tip = tip + (away * (depth + (2 * pitch)));
        return Rect{centre.x, centre.y, 0, 0}.centred(size);
    };
    const Sprite& arrow = arrow_sprites[static_cast<std::size_t>(toward)];
    canvas.sprite(next_box(arrow.size() * pitch).corner(), arrow, pitch, colour);
    if (!name.empty()) {
        const Rect badge = next_box({canvas.text_width(name), canvas.line_height()});
        draw_badge(canvas, badge, name, colour);
        return badge;
    }
    const Rect word = next_box({canvas.dot_text_width("YOU", Type::medium), dot_font_height * pitch});
    canvas.dot_text(word, "YOU", Type::medium, colour);
    return word;
}

}  // namespace

void NameTags::draw(Canvas& canvas, const BoardView& board, const Frame& frame, bool for_all) {
    const DotLayer& layer = canvas.picture().board;
    const auto head_of = [&](const DrawnSnake& snake) {
        return board.pixel_of(layer, frame.world->board, head_position(snake));
    };
    taken_.clear();
    std::vector<SeatId> people = seats_here(frame);
    for (const DrawnSnake& snake : frame.snakes) {
        if (for_all && !frame.world->seats[snake.seat.value].bot) people.push_back(snake.seat);
    }
    for (const SeatId seat : people) {
        const DrawnSnake* own = drawn_snake(frame, seat);
        if (own == nullptr) continue;
        const Direction toward = pointing_at(head_of(*own), *own, layer.area.centre(), board.turned());
        const std::string& name = frame.world->seats[seat.value].name;
        const Colour colour = skin_of(frame, seat, canvas.palette()).colour;
        if (own->state == SnakeState::starting) {
            taken_.push_back(point_out(canvas, head_of(*own), toward, sole_player(frame) ? "" : name, colour));
        } else if (!sole_player(frame)) {
            if (const auto box = place(canvas, head_of(*own), seat, name)) draw_badge(canvas, *box, name, colour);
        }
    }
    for (const DrawnSnake& snake : frame.snakes) {
        if (std::ranges::count(people, snake.seat) > 0 || !layer.area.contains(head_of(snake))) continue;
        const Seat& seat = frame.world->seats[snake.seat.value];
        const std::string name = tag_of(seat);
        if (const auto box = place(canvas, head_of(snake), snake.seat, name))
            canvas.text(*box, name, skin_of(frame, snake.seat, canvas.palette()).colour);
    }
}

std::optional<Rect> NameTags::place(Canvas& canvas, Point head, SeatId seat, const std::string& name) {
    const Point size{canvas.text_width(name), canvas.line_height() * 4 / 5};
    const int clear = 3 * canvas.picture().board.pitch;
    const std::array<Point, 4> corners{
        {{-size.x / 2, -clear - size.y}, {clear, -size.y / 2}, {-size.x / 2, clear}, {-clear - size.x, -size.y / 2}}};
    std::size_t& side = places_[seat];
    for (std::size_t tried = 0; tried < corners.size(); ++tried, side = (side + 1) % corners.size()) {
        const Rect box{head.x + corners[side].x, head.y + corners[side].y, size.x, size.y};
        const bool clashes = std::ranges::any_of(taken_, [&](const Rect& other) { return other.overlaps(box); });
        if (clashes || !covers_nothing(canvas.picture(), box)) continue;
        taken_.push_back(box);
        return box;
    }
    return std::nullopt;
}

}  // namespace snake::view
