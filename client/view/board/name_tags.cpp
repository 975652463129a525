#include "client/view/board/name_tags.hpp"

#include "client/view/words/sentence.hpp"
#include "shared/base/text.hpp"
#include "shared/game/result.hpp"

namespace snake::view {
namespace {

// Bare or painted: all else is brighter on a dark palette, and darker on a light one.
bool is_floor(Colour dot, const Palette& palette) {
    return palette.dark ? std::max({dot.red, dot.green, dot.blue}) < 110 : dot.green > 150;
}

bool covers_nothing(const Picture& picture, Rect box) {
    const DotLayer& layer = picture.board;
    const Point last = box.corner() + box.size();
    if (!layer.area.contains(box.corner()) || !layer.area.contains(last)) return false;
    const Point origin = layer.area.corner() - layer.scroll;
    for (int y = (box.y - origin.y) / layer.pitch; y <= (last.y - origin.y) / layer.pitch; ++y) {
        for (int x = (box.x - origin.x) / layer.pitch; x <= (last.x - origin.x) / layer.pitch; ++x) {
            if (!is_floor(layer.dots.at({x, y}), *picture.palette)) return false;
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

bool overlaps_any(const std::vector<Rect>& taken, Rect box) {
    return std::ranges::any_of(taken, [&](const Rect& other) { return other.overlaps(box); });
}

// Moves the box by steps to the first place that is not taken. It stays where it is if `area` has none.
Rect moved_clear(Rect box, Point step, const std::vector<Rect>& taken, Rect area) {
    for (Point at = box.corner(); area.contains(at) && area.contains(at + box.size()); at = at + step) {
        if (const Rect moved{at.x, at.y, box.width, box.height}; !overlaps_any(taken, moved)) return moved;
    }
    return box;
}

// Draws the arrow with the name behind it, or else "YOU", and returns the word's box.
Rect point_out(Canvas& canvas, Point head, Direction toward, const std::string& name, Colour colour,
               const std::vector<Rect>& taken) {
    const int pitch = canvas.pitch(Type::medium);
    const Point away = dot_towards(opposite(toward));
    Point tip = head + (away * 3 * canvas.picture().board.pitch);
    const auto next_box = [&](Point size) {
        const int depth = away.x != 0 ? size.x : size.y;
        const Point centre = tip + (away * (depth / 2));
        tip = tip + (away * (depth + (2 * pitch)));
        return centred_on(centre, size);
    };
    const Sprite& arrow = arrow_sprites[static_cast<std::size_t>(toward)];
    canvas.sprite(next_box(arrow.size() * pitch).corner(), arrow, pitch, colour);
    const Point size = name.empty() ? Point{canvas.dot_text_width(tr("YOU"), Type::medium), dot_font_height * pitch}
                                    : Point{canvas.text_width(name), canvas.line_height()};
    const Rect word = moved_clear(next_box(size), away * pitch, taken, canvas.picture().board.area);
    name.empty() ? canvas.dot_text(word, tr("YOU"), Type::medium, colour) : draw_badge(canvas, word, name, colour);
    return word;
}

// The team's sign, the name and the saves that are left. A sole player needs no name.
std::string words_on(const Frame& frame, const DrawnSnake& snake) {
    const Seat& seat = frame.world->seats[snake.seat.value];
    const std::string name = snake.seat == sole_player(frame) ? "" : tag_of(seat);
    const std::string sign = team_sign(*frame.world, seat);
    if (snake.saves.left == 0) return sign + name;
    return sign + (name.empty() ? "" : isolate(name) + " ") + "♥" + std::to_string(snake.saves.left);
}

// The seat that is alone in first place, in a round without teams.
std::optional<SeatId> leader_of(const World& world) {
    const std::vector<SeatId> ranking = ranking_of(world);
    if (world.setup.teams > 0 || ranking.size() < 2 || !traits_of(world.setup.mode).drop_in) return std::nullopt;
    return place_of(world, ranking[1]) > 1 ? std::optional{ranking[0]} : std::nullopt;
}

}  // namespace

void NameTags::draw(Canvas& canvas, const BoardView& board, const Frame& frame, bool for_all) {
    const DotLayer& layer = canvas.picture().board;
    const World& world = *frame.world;
    const std::optional<SeatId> leader = for_all ? leader_of(world) : std::nullopt;
    taken_.clear();
    for (const bool bots : {false, true}) {  // people get the free places first
        for (const DrawnSnake& snake : frame.snakes) {
            const Point head = board.pixel_of(layer, world.board, head_position(snake));
            if (world.seats[snake.seat.value].bot != bots || !layer.area.contains(head)) continue;
            const bool ours = is_here(frame, snake.seat) || (for_all && !bots);
            const Colour colour = skin_of(frame, snake.seat, canvas.palette()).colour;
            const std::string tag = words_on(frame, snake);
            if (ours && snake.state == SnakeState::starting) {
                const Direction toward = pointing_at(head, snake, layer.area.centre(), board.turned());
                taken_.push_back(point_out(canvas, head, toward, sole_player(frame) ? "" : tag, colour, taken_));
                continue;
            }
            if (snake.seat == leader) {
                const Point size = crown_sprite.size() * layer.pitch;
                taken_.push_back({head.x - (size.x / 2), head.y - (5 * layer.pitch), size.x, size.y});
                canvas.fill(taken_.back().inset(-layer.pitch / 3, -layer.pitch / 3),
                            faded(canvas.palette().paper, 0.8F));
                canvas.sprite(taken_.back().corner(), crown_sprite, layer.pitch, canvas.palette().ink);
            }
            if (tag.empty()) continue;
            const auto [box, free] = place(canvas, head, snake.seat, tag);
            if (bots && !free) continue;
            taken_.push_back(box);
            const bool teammate = frame.own && side_of(world, *frame.own) == side_of(world, snake.seat);
            if (ours || teammate) {
                draw_badge(canvas, box, tag, faded(colour, free ? 1 : 0.8F));
            } else {
                if (!free) canvas.fill(box, faded(canvas.palette().paper, 0.6F));
                canvas.text(box, tag, colour);
            }
        }
    }
}

NameTags::Place NameTags::place(Canvas& canvas, Point head, SeatId seat, const std::string& tag) {
    const Point size{canvas.text_width(tag), canvas.line_height() * 4 / 5};
    const Rect area = canvas.picture().board.area.inset(canvas.unit(), 0);
    const int clear = 3 * canvas.picture().board.pitch;
    const std::array<Point, 4> corners{
        {{-size.x / 2, -clear - size.y}, {clear, -size.y / 2}, {-size.x / 2, clear}, {-clear - size.x, -size.y / 2}}};
    std::size_t& side = places_[seat];
    const auto box_at_side = [&] {
        return Rect{std::max(area.x, std::min(head.x + corners[side].x, area.right() - size.x)),
                    std::max(area.y, std::min(head.y + corners[side].y, area.bottom() - size.y)), size.x, size.y};
    };
    for (const bool free : {true, false}) {  // failing a free place, one that covers no other tag
        for (std::size_t tried = 0; tried < corners.size(); ++tried, side = (side + 1) % corners.size()) {
            const Rect box = box_at_side();
            if (overlaps_any(taken_, box) || box.contains(head)) continue;
            if (!free || covers_nothing(canvas.picture(), box)) return {box, free};
        }
    }
    return {box_at_side()};
}

}  // namespace snake::view
