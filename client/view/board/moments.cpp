#include "client/view/board/moments.hpp"

#include "client/view/words/sentence.hpp"

namespace snake::view {
namespace {

constexpr std::chrono::milliseconds moment_length{1100};
constexpr std::chrono::seconds calm_after_near_miss{5};

// Sparks that fly outward, and thin out as they go.
void draw_sparks(Canvas& canvas, Point centre, int pitch, float progress, Colour colour) {
    constexpr std::array<Point, 12> rays{
        {{4, 0}, {3, 2}, {2, 3}, {0, 4}, {-2, 3}, {-3, 2}, {-4, 0}, {-3, -2}, {-2, -3}, {0, -4}, {2, -3}, {3, -2}}};
    if (progress >= 1) return;
    const auto reach = static_cast<int>(static_cast<float>(pitch) * (1 + (3 * progress * (2 - progress))));
    for (const Point ray : rays) {
        canvas.fill(centred_on(centre + (ray * reach), {pitch, pitch}), faded(colour, 1 - (progress * progress)));
    }
}

// True if the snake's last step turned away from a rival's body in the very next cell.
bool has_swerved(const World& world, const DrawnSnake& snake) {
    if (snake.path.size() < 3 || snake.state != SnakeState::moving) return false;
    const Point heading = way_between(snake.path[2], snake.path[1]);
    const Cell avoided = cell_at(wrap(snake.path[1].x + heading.x, world.board.width()),
                                 wrap(snake.path[1].y + heading.y, world.board.height()));
    const Tile tile = world.board.at(avoided);
    if (avoided == snake.path[0] || tile.thing != Thing::snake) return false;
    return side_of(world, SeatId{tile.owner}) != side_of(world, snake.seat);
}

}  // namespace

std::vector<Sound> Moments::advance(const Frame& frame, const std::vector<SeatId>& heroes, Duration elapsed) {
    constexpr std::size_t most = 8;
    for (Moment& moment : moments_) moment.age += elapsed;
    std::erase_if(moments_, [](const Moment& moment) { return moment.age >= moment_length; });
    for (auto& [seat, left] : calm_) left -= elapsed;
    std::erase_if(calm_, [](const auto& entry) { return entry.second <= Duration::zero(); });

    const World& world = *frame.world;
    std::vector<Sound> sounds;
    const auto add = [&](Sound sound, SeatId hero, Cell cell) {
        if (moments_.size() == most || (!heroes.empty() && std::ranges::count(heroes, hero) == 0)) return;
        moments_.push_back({sound, hero, cell});
        sounds.push_back(sound);
    };
    for (const Remains& dead : frame.remains) {
        const std::optional<SeatId> killer = dead.impact ? dead.impact->other : std::nullopt;
        if (killer && world.snake_of(*killer) != nullptr && side_of(world, *killer) != side_of(world, dead.seat))
            add(Sound::kill, *killer, dead.impact->cell);
    }
    if (world.round.phase != Phase::playing) return sounds;
    for (const Event& event : frame.events) {
        const auto* filled = std::get_if<event::Filled>(&event);
        if (filled != nullptr && !world.seats[filled->seat.value].bot) add(Sound::fill, filled->seat, filled->cell);
    }
    for (const DrawnSnake& snake : frame.snakes) {
        const int used = snake.saves.each_life - snake.saves.left;
        int& used_before = saves_used_.try_emplace(snake.seat, used).first->second;
        if (used > std::exchange(used_before, used)) {
            calm_[snake.seat] = calm_after_near_miss;  // the swerve was the guard's
            add(Sound::save, snake.seat, snake.path[0]);
        }
        if (world.seats[snake.seat.value].bot || calm_.contains(snake.seat) || !has_swerved(world, snake)) continue;
        calm_[snake.seat] = calm_after_near_miss;
        add(Sound::near_miss, snake.seat, snake.path[1]);
    }
    return sounds;
}

// The words have no paper behind them and soon fade, since they lie where people are steering.
void Moments::draw(Canvas& canvas, const BoardView& board, const Frame& frame) const {
    const DotLayer& layer = canvas.picture().board;
    for (const Moment& moment : moments_) {
        const Point at = board.pixel_of(layer, frame.world->board, position_of(centre_of(moment.cell)));
        if (!layer.area.contains(at)) continue;
        const float progress = std::chrono::duration<float>{moment.age} / moment_length;
        const Colour colour = skin_of(frame, moment.hero, canvas.palette()).colour;
        const bool kill = moment.sound == Sound::kill;
        if (moment.sound != Sound::near_miss) draw_sparks(canvas, at, layer.pitch, 2 * progress, colour);
        if (moment.sound == Sound::fill) continue;
        if (moment.sound == Sound::save) {  // a heart that swells and fades
            const int pitch = layer.pitch + static_cast<int>(static_cast<float>(layer.pitch) * progress);
            canvas.sprite(centred_on(at, heart_sprite.size() * pitch).corner(), heart_sprite, pitch,
                          faded(canvas.palette().light, 0.8F * (1 - progress) * (1 - progress)));
            continue;
        }

        // Translators: KO! marks a rival knocked out, and CLOSE! a near miss.
        const std::string word = kill ? tr("KO!") : tr("CLOSE!");
        const Type type = kill ? Type::large : Type::small;
        const Point size{canvas.dot_text_width(word, type), dot_font_height * canvas.pitch(type)};
        const auto rise = static_cast<int>(static_cast<float>(layer.pitch) * (4 + (6 * progress)));
        const Rect box{std::max(layer.area.x, std::min(at.x - (size.x / 2), layer.area.right() - size.x)),
                       std::max(layer.area.y, at.y - rise - size.y), size.x, size.y};
        canvas.dot_text(box, word, type, faded(colour, std::min(1.0F, 2 * (1 - progress))));
    }
}

}  // namespace snake::view
