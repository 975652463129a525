// A phone as a pad: all of it is the player's colour, to swipe on while they watch the big screen.
#include "client/view/board/pickup_view.hpp"
#include "client/view/screens/play.hpp"

namespace snake::view {
namespace {

struct Place {
    std::size_t number;
    std::string detail;
};

// In the cup or the match once anyone has won something there, and until then in the round.
Place place_to_show(const Frame& frame, const RoomState* room) {
    const World& world = *frame.world;
    if (room != nullptr) {
        const std::vector<Contender> all = contenders_of(*room, {*frame.own});
        const auto own = std::ranges::find(all, true, &Contender::here);
        if (own != all.end() && all.front().merit > 0) {
            const bool paid = world.round.phase == Phase::results && room->cup;
            return {own->place, paid ? trn("{count} point (+{gained})", "{count} points (+{gained})", own->merit,
                                           {{"gained", own->score.gained}})
                                     : merit_text(*room, own->merit)};
        }
    }
    // Translators: Under a place such as 2nd.
    return {place_of(world, *frame.own), tr("in this round")};
}

std::string advice_for(const World& world, const Seat& seat, bool two_buttons) {
    if (world.round.phase == Phase::results) return tr("Watch the big screen.");
    if (seat.resting()) return tr("Steer to play again.");
    if (!seat.snake && traits_of(world.setup.mode).drop_in) return tr("Back in a moment.");
    if (!seat.snake) return seat.played ? tr("You are out.") : tr("You join the next round.");
    if (starving_in(world, *seat.snake)) return tr("Eat!");
    return two_buttons ? tr("Tap left or right.") : tr("Swipe anywhere.");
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
            const Colour body = lit ? skin.colour : mix(canvas.palette().paper, skin.colour, 0.35F);
            const Colour colour = behind_head < cap_length ? skin.cap.value_or(body) : body;
            canvas.fill({corner.x + (x * pitch), corner.y + (y * pitch), pitch - (pitch / 5), pitch - (pitch / 5)},
                        colour);
        }
    }
}

// A full heart for each save that is left, and a faint one for each that is used.
void draw_hearts(Canvas& canvas, Rect row, Saves saves, Colour colour) {
    const int pitch = row.height / 8;
    row = row.centred({9 * pitch * saves.each_life, row.height});
    for (int save = 0; save < saves.each_life; ++save) {
        canvas.sprite(row.cut_left(9 * pitch).centred(heart_sprite.size() * pitch).corner(), heart_sprite, pitch,
                      faded(colour, save < saves.left ? 1 : 0.25F));
    }
}

void draw_pad(Canvas& canvas, Rect area, const Stay& stay, bool two_buttons) {
    const Frame& frame = stay.frame();
    const RoomState* room = stay.room();
    const World& world = *frame.world;
    const Seat& seat = world.seats[frame.own->value];
    const Palette& palette = canvas.palette();
    Skin skin = skin_of(frame, *frame.own, palette);
    skin.pattern = skin_of(outfit_of(frame, *frame.own), palette).pattern;
    const int unit = canvas.unit();
    const DrawnSnake* snake = world.round.phase == Phase::playing ? drawn_snake(frame, frame.own) : nullptr;
    draw_band(canvas, area.cut_top(15 * unit).inset(2 * unit, 0), skin);
    canvas.fill(area, snake != nullptr ? skin.colour : mix(palette.paper, skin.colour, 0.15F));

    const Colour ink = snake != nullptr ? palette.paper : skin.colour;
    area = area.inset(2 * unit, 2 * unit);
    const std::string name = team_sign(world, seat) + seat.name;
    const Place place = place_to_show(frame, room);
    canvas.with_text_height(std::min(11 * unit, 2 * area.width / static_cast<int>(1 + count_characters(name))),
                            [&] { canvas.text(area.cut_top(canvas.line_height()), name, ink, Align::centre); });
    canvas.paragraph(area, stand_in_note(stay), ink, Align::centre);
    const Saves saves = stay.client().saves_of(*frame.own);
    if (saves.each_life > 0) draw_hearts(canvas, area.cut_top(11 * unit), saves, ink);
    canvas.text(area.cut_bottom(canvas.line_height()), goal_of(world.setup.mode), ink, Align::centre);
    canvas.text(area.cut_bottom(canvas.line_height()), round_name(room, world), ink, Align::centre);
    Rect standing = canvas.upright() ? area.cut_top(area.height * 2 / 5) : area.cut_left(area.width / 2);
    standing = standing.centred({standing.width, (8 * canvas.pitch(Type::huge)) + canvas.line_height()});
    canvas.text(standing.cut_bottom(canvas.line_height()), place.detail, ink, Align::centre);
    canvas.dot_text(standing, ordinal(place.number), Type::huge, ink, Align::centre);

    canvas.text(area.cut_bottom(2 * canvas.line_height()), advice_for(world, seat, two_buttons), ink, Align::centre);
    if (snake == nullptr) return;
    const Sprite& arrow = arrow_sprites[static_cast<std::size_t>(snake->eyes)];
    const int pitch = std::max(1, std::min(area.width, area.height) / 10);
    canvas.sprite(area.centred(arrow.size() * pitch).corner(), arrow, pitch, ink);
    draw_own_effects(canvas, area, frame);
}

class PadScreen : public PlayScreen {
public:
    using PlayScreen::PlayScreen;

    void update(Time /*now*/, Duration elapsed) override {
        advance_view(elapsed);  // the big screen plays those sounds
        play_cues();
    }

    void draw(Canvas& canvas) override {
        const auto unturned = canvas.as_drawn(canvas.area());
        Rect area = canvas.area();
        Rect status = area.cut_bottom(canvas.row_height()).inset(2 * canvas.unit(), 0);
        draw_arrows(canvas, area.cut_bottom(arrows_height(canvas)));
        draw_pad(canvas, area, stay, app.settings().two_buttons);
        draw_caption(canvas, area, room.view.feed().fresh_notice());
        canvas.button(status.cut_left(canvas.button_width(tr("Show the board"))), tr("Show the board"),
                      [this] { stay.set_pad(false); });
        draw_status(canvas, status);
        if (const std::optional<Banner> shown = banner(); shown && app.on_top(*this))
            draw_banner(canvas, area, *shown, {});
        draw_chat_line(canvas, area);
    }

    void on_swipe(Direction direction) override { steer(direction); }
};

}  // namespace

std::unique_ptr<PlayScreen> pad_screen(RoomScreen& room) { return std::make_unique<PadScreen>(room); }

}  // namespace snake::view
