#include "client/view/screens/replay.hpp"

#include <fmt/core.h>

#include "client/view/scene/cues.hpp"
#include "client/view/scene/game_view.hpp"
#include "client/view/scene/playback.hpp"
#include "client/view/screens/invitation.hpp"
#include "client/view/screens/screens.hpp"
#include "shared/net/link.hpp"
#include "shared/platform/wall_clock.hpp"

namespace snake::view {
namespace {

constexpr std::chrono::seconds replay_jump{5};

// The replay must outlive it.
ScreenPtr todays_board_question(App& app, const Replay& replay, const ReplayOrigin& origin) {
    const auto play = [&] { start_race(app, replay, origin); };
    const auto page = [play](MenuScreen& menu) {
        return Page{tr("YOUR TURN"),
                    tr("That was today's board. Can you do better?"),
                    {{.label = tr("PLAY THIS BOARD"), .activate = play}, menu.back_row()}};
    };
    return menu_screen(app, page, 100);
}

class ReplayScreen : public Screen {
public:
    ReplayScreen(App& app, Replay replay, ReplayOrigin origin)
        : app_{&app}, playback_{std::move(replay)}, origin_{std::move(origin)} {
        const Standing* person = playback_.replay().person(origin_.follow);
        view_.stay_with(person != nullptr ? person->name : origin_.player);
        std::string& address = app.visit().fragment;
        if (address.empty()) address = fragment();  // a room's stays, so that a reload keeps the seat
    }
    ReplayScreen(const ReplayScreen&) = delete;
    ReplayScreen& operator=(const ReplayScreen&) = delete;
    ~ReplayScreen() override {
        if (app_->visit().fragment == fragment()) app_->visit().fragment.clear();
    }

    void update(Time /*now*/, Duration elapsed) override {
        frame_ = playback_.advance(elapsed);
        offer_todays_board(elapsed);
        std::vector<Sound> sounds = view_.advance(
            *frame_, playback_.paused() ? Duration::zero() : std::chrono::round<Duration>(elapsed * playback_.speed()),
            app_->settings());
        std::ranges::copy(cues_.hear(*frame_, view_.followed()), std::back_inserter(sounds));
        if (playback_.speed() <= 1) app_->play(sounds);
    }

    void draw(Canvas& canvas) override {
        const auto unturned = canvas.as_drawn(canvas.area());
        if (!frame_) return;
        GameLayout layout = view_.begin(canvas, transport_height(canvas));
        draw_transport(canvas, layout.controls);
        std::vector<std::pair<std::string, const char*>> buttons{{tr("Leave"), "Escape"}};
        if (origin_.linked()) buttons.insert(buttons.begin(), {tr("Link"), "L"});
        draw_buttons(canvas, layout.status, buttons);
        const std::string& room = playback_.replay().info().room;
        view_.draw(canvas, layout, *frame_,
                   {.room = room.empty() ? tr("Replay") : tr("Replay of {room}", {{"room", isolate(room)}}),
                    .under_menu = !app_->on_top(*this),
                    .result = playback_.result()},
                   app_->settings());
    }

    void on_key(const KeyPress& key) override {
        const MenuKey pressed = menu_key_of(key);
        if (pressed == MenuKey::back) app_->close(*this);
        if (pressed == MenuKey::accept || (key.control == Control::pause && !key.repeat)) playback_.toggle_pause();
        if ((key.name == "L" || key.name == "PadX") && !key.repeat && origin_.linked()) share();
        if (key.name == "Tab" || key.name == "PadY") return follow_next();
        if (pressed == MenuKey::up || pressed == MenuKey::down) playback_.change_speed(pressed == MenuKey::up ? 1 : -1);
        if (pressed == MenuKey::left || pressed == MenuKey::right)
            jump(playback_.position() + (pressed == MenuKey::left ? -replay_jump : replay_jump));
        if (key.name == "Home" || key.name == "End") jump(key.name == "Home" ? Ticks{0} : playback_.replay().length());
        if (key.name == "," || key.name == "PadLB") step(-1);
        if (key.name == "." || key.name == "PadRB") step(1);
    }

    [[nodiscard]] bool claims(const KeyPress& key) const override { return key.name == "Tab"; }

private:
    [[nodiscard]] std::string fragment() const {
        return origin_.linked() ? fragment_for_replay(origin_.name, origin_.follow) : "";
    }

    void share() {
        const std::string page = page_link(*app_, origin_.server->address(), origin_.public_url);
        if (page.empty()) return app_->open(address_screen(*app_));
        const std::string link = page + fragment();
        if (app_->platform().share_link && app_->touch_screen()) return app_->platform().share_link(link);
        app_->copy(link);
    }

    // Once, after a look at the result.
    void offer_todays_board(Duration elapsed) {
        constexpr std::chrono::seconds look{1};
        const ReplayInfo& info = playback_.replay().info();
        ended_for_ = playback_.position() == playback_.replay().length() ? ended_for_ + elapsed : Duration{};
        if (ended_for_ < look || !app_->on_top(*this) || std::exchange(offered_, true)) return;
        if (traits_of(info.mode).dated && std::chrono::floor<std::chrono::days>(info.began_at) == utc_today())
            app_->open(todays_board_question(*app_, playback_.replay(), origin_));
    }

    void follow_next() {
        if (frame_) view_.follow_next(*frame_->world, 1);
    }
    void jump(Ticks position) {
        playback_.seek(position);
        forget_past();
    }
    void step(int ticks) {
        playback_.step(ticks);
        if (ticks != 1 || playback_.position() == playback_.replay().length()) forget_past();
    }
    void forget_past() {
        frame_.reset();
        cues_ = {};
        view_.forget_past();
    }

    static bool shows_key_help(const Canvas& canvas) { return !canvas.surface().touch && !canvas.upright(); }

    static int bar_height(const Canvas& canvas) { return std::max(canvas.row_height(), 2 * canvas.line_height()); }

    static int transport_height(const Canvas& canvas) {
        return bar_height(canvas) + ((canvas.upright() ? 1 : 2) * canvas.row_height()) +
               (shows_key_help(canvas) ? 2 * canvas.line_height() : 0);
    }

    void draw_transport(Canvas& canvas, Rect area) {
        // Translators: Keys and what they do in a replay, in about 20 letters.
        for (const char* help : {N_("Tab follow  ,. step"), N_("←→ seek  ↑↓ speed")}) {
            if (shows_key_help(canvas))
                canvas.text(area.cut_bottom(canvas.line_height()), tr(help), canvas.palette().soft_ink);
        }
        draw_bar(canvas, area.cut_top(bar_height(canvas)));
        const Rect steps = canvas.upright() ? area.cut_left(area.width * 3 / 5) : area.cut_top(canvas.row_height());
        draw_buttons(canvas, steps,
                     {{tr("replay button|back"), "Left"},
                      {playback_.paused() ? tr("replay button|play") : tr("replay button|pause"), "Enter"},
                      {tr("replay button|skip"), "Right"}});
        draw_buttons(canvas, area, {{tr("replay button|slower"), "Down"}, {tr("replay button|faster"), "Up"}});
    }

    void draw_bar(Canvas& canvas, Rect row) {
        const Palette& palette = canvas.palette();
        const Ticks length = std::max(playback_.replay().length(), Ticks{1});
        canvas.add({.area = row,
                    .click = [this, row, length](Point at) { jump(length * (at.x - row.x) / (row.width - 1)); },
                    .label = "bar",
                    .immediate = true,
                    .draggable = true});
        const Rect clock = row.cut_top(canvas.line_height());
        canvas.text(clock, clock_text(playback_.position()) + "/" + clock_text(length), palette.ink);
        canvas.text(clock,
                    playback_.paused() ? tr("tick {tick}", {{"tick", frame_->world->tick.value}})
                                       : fmt::format("{:g}x", playback_.speed()),
                    palette.ink, Align::right);

        const int knob = 2 * canvas.unit();
        const int played = static_cast<int>((row.width - knob) * playback_.position() / length);
        const Rect bar = row.centred({row.width, canvas.unit()});
        canvas.fill(bar, faded(palette.ink, 0.2F));
        canvas.fill({bar.x, bar.y, played, bar.height}, palette.ink);
        canvas.fill({row.x + played, row.y, knob, row.height - canvas.unit()}, palette.ink);
    }

    // Each is a label, and the key that it stands for.
    void draw_buttons(Canvas& canvas, Rect row, const std::vector<std::pair<std::string, const char*>>& buttons) {
        const int width = row.width / static_cast<int>(buttons.size());
        for (const auto& button : buttons) {
            canvas.button(row.cut_left(width), button.first, [this, key = button.second] { on_key({key}); });
        }
    }

    App* app_;
    Playback playback_;
    ReplayOrigin origin_;
    GameView view_{random_number(), Showing::replay};
    Cues cues_;
    std::optional<Frame> frame_;
    Duration ended_for_{};
    bool offered_ = false;
};

}  // namespace

void start_race(App& app, Replay replay, const ReplayOrigin& origin) {
    const Race race{std::make_shared<Replay>(std::move(replay)), origin.linked() ? origin.name : ""};
    app.close_to_title();
    try_to_open(app, [&] { return new_daily_screen(app, origin.server, race); });
}

ScreenPtr watching_screen(App& app, Replay replay, ReplayOrigin origin) {
    return std::make_unique<ReplayScreen>(app, std::move(replay), std::move(origin));
}

}  // namespace snake::view
