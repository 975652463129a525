// The game as a player or a spectator sees it on their own screen.
#include "client/view/screens/hints.hpp"
#include "client/view/screens/play.hpp"

namespace snake::view {
namespace {

class BoardScreen : public PlayScreen {
public:
    using PlayScreen::PlayScreen;

    void update(Time /*now*/, Duration elapsed) override {
        app.play(advance_view(elapsed));
        play_cues();
        const bool in_view = app.on_top(*this) && !app.hidden() && !stay.client().paused();
        hints_.advance(stay.frame(), in_view ? elapsed : Duration::zero());
    }

    void draw(Canvas& canvas) override {
        const auto unturned = canvas.as_drawn(canvas.area());
        GameLayout layout = room.view.begin(canvas, arrows_height(canvas));
        draw_arrows(canvas, layout.controls);
        may_try_again() ? draw_try_again(canvas, layout) : hints_.draw(canvas, layout);
        draw_game(canvas, layout);
    }

    void on_key(const KeyPress& key) override {
        const bool accepts = menu_key_of(key) == MenuKey::accept && (!key.control || key.control == Control::chat);
        if (accepts && may_try_again()) return room.start_again();
        PlayScreen::on_key(key);
    }

    void on_swipe(Direction direction) override {
        steer(direction);
        const Frame& frame = stay.frame();
        if (frame.own && room.view.followed() == frame.own) return;
        room.view.follow_next(*frame.world, direction == Direction::up || direction == Direction::left ? -1 : 1);
    }

private:
    // In solo play, once the round is over or everyone here is out of it. `daily` has a screen for that.
    [[nodiscard]] bool may_try_again() const {
        const Frame& frame = stay.frame();
        const World& world = *frame.world;
        if (!stay.server().solo() || stay.party() != nullptr || !frame.own || traits_of(world.setup.mode).solo())
            return false;
        return std::ranges::all_of(seats_here(frame), [&](SeatId id) {
            const Seat& seat = world.seats[id.value];
            const bool out = !seat.snake && !traits_of(world.setup.mode).drop_in;
            return seat.played && (out || world.round.phase == Phase::results);
        });
    }

    void draw_try_again(Canvas& canvas, GameLayout& layout) {
        const Rect box = (layout.feed.width > 0 ? layout.feed : layout.scores).cut_bottom(canvas.row_height());
        const std::string key = app.pad_in_hand() ? tr("Try again: A") : tr("Try again: Enter");
        canvas.button(box, app.touch_screen() ? tr("Try again") : key, [this] { room.start_again(); });
    }

    Hints hints_{app};
};

}  // namespace

std::unique_ptr<PlayScreen> board_screen(RoomScreen& room) { return std::make_unique<BoardScreen>(room); }

}  // namespace snake::view
