// A live game, from connecting to leaving.
#include "client/view/hud/hints.hpp"
#include "client/view/hud/network_panel.hpp"
#include "client/view/scene/cues.hpp"
#include "client/view/scene/game_view.hpp"
#include "client/view/scene/pad.hpp"
#include "client/view/screens/big_screen.hpp"
#include "client/view/screens/screens.hpp"
#include "client/view/stay/daily_run.hpp"
#include "client/view/stay/hi_score.hpp"
#include "client/view/ui/keyboard.hpp"

namespace snake::view {
namespace {

std::string chat_line(const Chat& chat) {
    // A notice is English, whatever name it begins with: hence the left-to-right mark.
    return chat.from.empty() ? "\u200E* " + chat.text : isolate(chat.from) + ": " + isolate(chat.text);
}

class GameScreen : public Screen {
public:
    GameScreen(App& app, Destination destination) : app_{&app}, online_{app, std::move(destination)} {}
    GameScreen(const GameScreen&) = delete;
    GameScreen& operator=(const GameScreen&) = delete;
    ~GameScreen() override {
        if (entered_) app_->platform().log("left the game");
    }

    void update(Time now, Duration elapsed) override {
        online_.update(now);
        if (online_.ending()) return end(*online_.ending());
        for (const Chat& chat : online_.take_chat()) view_.say(chat_line(chat), chat.from);
        follow_silence(now);
        const Frame* frame = online_.frame();
        if (frame == nullptr) return;
        entered_ = true;
        announce_companions();
        follow_waiting();
        follow_daily(*frame);

        const ConnectionState state = client().state();
        if (std::exchange(connection_, state) != state && state == ConnectionState::lost) view_.tear();
        pause_when_unattended(now);
        if (std::exchange(paused_, client().paused()) != client().paused())
            app_->platform().log(paused_ ? "paused" : "playing on");
        const Duration played = client().paused() ? Duration::zero() : elapsed;
        for (const Sound sound : view_.advance(*frame, played, app_->settings(), online_.room())) {
            if (!online_.is_pad()) app_->play(sound);  // the big screen plays them
        }
        network_panel_.update(client().stats(), elapsed);
        play_sounds(*frame);
        hints_.advance(*frame, app_->on_top(*this) && !online_.is_pad() && !app_->hidden() ? played : Duration::zero());
        if (frame->own && online_.party() == nullptr && hi_score_.follow(*frame->world, *frame->own)) {
            app_->play(Sound::hi_score);
            view_.say("* A new hi-score!");
        }
    }

    void draw(Canvas& canvas) override {
        if (online_.frame() == nullptr)
            return draw_connecting(canvas, online_.destination(), overdue_, [this] { app_->close(*this); });
        if (online_.is_pad()) return draw_as_pad(canvas);
        GameLayout layout =
            view_.begin(canvas, big() ? BigScreenSidebar::invitation_height(canvas) : arrows_height(canvas));
        if (big()) sidebar_.draw_invitation(canvas, layout.controls);
        if (big()) sidebar_.catch_first_click(canvas);
        if (big() && !sidebar_.clicked())
            canvas.text(layout.scores.cut_bottom(canvas.line_height()), "Click for sound", canvas.palette().alarm,
                        Align::centre);
        if (!big() && app_->settings().touch_pad) draw_touch_pad(canvas, layout.controls);
        draw_status(canvas, layout.status);
        if (shows_figures_ && !canvas.upright()) network_panel_.draw_figures(canvas, layout.scores);
        const Captions captions{.room = heading(),
                                .hi_score = best(),
                                .banner = banner(),
                                .under_menu = !app_->on_top(*this),
                                .steerable = client().world() != nullptr,
                                .match = online_.room(),
                                .result = client().result()};
        may_try_again() ? draw_try_again(canvas, layout) : hints_.draw(canvas, layout);
        view_.draw(canvas, layout, *online_.frame(), captions, app_->settings());
        if (shows_figures_ && canvas.upright()) network_panel_.draw_figures(canvas, layout.board);
        if (chat_) draw_chat_line(canvas, layout.board);
        if (!client().paused() && app_->on_top(*this)) view_.finish(canvas);
    }

    void on_key(const KeyPress& key) override {
        if (key.control == Control::link_stats && !key.repeat) shows_figures_ = !shows_figures_;
        if (online_.frame() == nullptr) {
            if (menu_key_of(key) == MenuKey::back) app_->close(*this);
            return;
        }
        if (claims(key) || (chat_ && edit_chat(key))) return;
        if (const std::optional<Controller> controller = controller_of(key)) online_.note_controller(*controller);
        if (online_.steer_companion(key)) return;
        if (may_try_again() && menu_key_of(key) == MenuKey::accept && (!key.control || key.control == Control::chat)) {
            try_again(*app_, *this, online_);
        } else if (key.control && !key.repeat) {
            act(*key.control);
        } else if (menu_key_of(key) == MenuKey::back) {
            act(Control::menu);  // so that no rebinding can lock the player in
        }
    }

    void on_text(std::string_view text) override {
        if (chat_) append_text(*chat_, text, max_chat_characters);
    }

    void on_swipe(Direction direction) override {
        if (online_.frame() != nullptr) steer(direction);
    }

    [[nodiscard]] bool claims(const KeyPress& key) const override { return chat_ && types_text(key); }

    [[nodiscard]] bool prefers_night() const override { return online_.destination().view != LinkView::board; }

    bool questions_quitting() override {
        const PartyState* party = online_.party();
        if (!online_.destination().hosted() || party == nullptr || party->members.size() <= online_.names_here().size())
            return false;
        app_->open(end_question_screen(*app_, online_, [app = app_] { app->quit(); }));
        return true;
    }

private:
    // TCP takes 3 s to count as lost, and the player should know within 10.
    static constexpr Duration overdue_after = std::chrono::seconds{5};

    Client& client() { return *online_.client(); }

    void follow_silence(Time now) {
        const bool silent = !online_.destination().local && (online_.client() == nullptr || !client().answered() ||
                                                             client().state() == ConnectionState::lost);
        if (!silent || !heard_at_) heard_at_ = now;
        const bool was_overdue = std::exchange(overdue_, now - *heard_at_ > overdue_after);
        if (overdue_ && !was_overdue && entered_) app_->open(unreachable_screen(*app_, *this, online_));
    }

    [[nodiscard]] bool big() const { return online_.destination().view == LinkView::big_screen; }

    [[nodiscard]] int arrows_height(const Canvas& canvas) const {
        return app_->settings().touch_pad ? canvas.row_height() * 5 / 2 : 0;
    }

    void draw_as_pad(Canvas& canvas) {
        Rect area = canvas.area();
        Rect status = area.cut_bottom(canvas.row_height()).inset(2 * canvas.unit(), 0);
        if (app_->settings().touch_pad) draw_touch_pad(canvas, area.cut_bottom(arrows_height(canvas)));
        draw_pad(canvas, area, *online_.frame(), online_.room());
        canvas.button(status.cut_left(canvas.text_width(" Show the board  ")), "Show the board",
                      [this] { online_.set_pad(false); });
        draw_status(canvas, status);
        if (const std::optional<Banner> shown = banner(); shown && app_->on_top(*this))
            draw_banner(canvas, area, *shown, {});
        if (chat_) draw_chat_line(canvas, area);
    }

    void announce_companions() {
        const std::vector<Companion>& companions = online_.destination().companions;
        for (const Companion& companion : companions) {
            if (std::ranges::count(announced_, companion) > 0) continue;
            view_.say("* " + isolate(companion.name) + " steers with " + label_of(*app_, companion.controller) + ".");
        }
        announced_ = companions;
    }

    // The lobby and the podium lie over the game while its room waits. When play begins, nothing hides it.
    void follow_waiting() {
        const bool waiting = online_.waiting() && !online_.destination().skips_lobby;
        const bool was_here = std::exchange(has_seen_play_, has_seen_play_ || !waiting);
        if (waiting && chat_) return;  // the player may finish the line first
        if (std::exchange(waiting_, waiting) == waiting) return;
        app_->close_above(*this);
        if (!waiting) return;
        const bool celebrates = was_here && !online_.room()->match_winner.empty();
        if (big()) return app_->open(big_lobby_screen(*app_, *this, online_, view_.feed(), sidebar_, celebrates));
        if (online_.party() != nullptr) app_->open(lobby_screen(*app_, *this, online_, view_.feed()));
        if (celebrates) app_->open(podium_screen(*app_, online_, view_.feed()));
    }

    void follow_daily(const Frame& frame) {
        constexpr Ticks look_at_crash{20};
        const World& world = *frame.world;
        if (!traits_of(world.setup.mode).dated || !frame.own) return;
        daily_.follow(world, *frame.own);
        if (world.round.phase == Phase::playing || !daily_.under_way() || !app_->on_top(*this)) return;
        if (world.round.results_end_at - world.tick > results_length - look_at_crash) return;
        app_->open(daily_screen(*app_, *this, online_, daily_.finish()));
    }

    void play_sounds(const Frame& frame) {
        const std::vector<SeatId> here = seats_here(frame);
        std::set<Sound> sounds;  // several players hear one countdown
        for (std::size_t index = 0; index < std::max<std::size_t>(1, here.size()); ++index) {
            const std::vector<Sound> heard =
                big() ? cues_[0].hear_all(frame)
                      : cues_.at(index).hear(frame, here.size() > 1 ? here[index] : view_.followed());
            sounds.insert(heard.begin(), heard.end());
        }
        for (const Sound sound : sounds) app_->play(sound);
    }

    // A party's rounds are played by its own rules, and set no hi-score.
    [[nodiscard]] std::uint32_t best() const {
        return online_.party() == nullptr ? hi_score_.best()
                                          : app_->profile().history().hi_score(online_.frame()->world->setup.mode);
    }

    [[nodiscard]] std::string heading() {
        const RoomState* room = online_.room();
        if (room != nullptr && room->wins_needed > 0) return "First to " + std::to_string(room->wins_needed);
        if (online_.destination().solo()) return "SOLO";
        return online_.party() != nullptr ? "Party " + online_.party()->code
                                          : "Room " + isolate(client().welcome()->room);
    }

    // In solo play, once the round is over or everyone here is out of it. `daily` has a screen for that.
    [[nodiscard]] bool may_try_again() const {
        const Frame& frame = *online_.frame();
        const World& world = *frame.world;
        if (!online_.destination().solo() || online_.party() != nullptr || !frame.own ||
            traits_of(world.setup.mode).dated)
            return false;
        return std::ranges::all_of(seats_here(frame), [&](SeatId id) {
            const Seat& seat = world.seats[id.value];
            const bool out = !seat.snake && !traits_of(world.setup.mode).drop_in;
            return seat.played && (out || world.round.phase == Phase::results);
        });
    }

    void draw_try_again(Canvas& canvas, GameLayout& layout) {
        const Rect box = (canvas.upright() ? layout.feed : layout.scores).cut_bottom(canvas.row_height());
        const char* key = app_->pad_in_hand() ? "Try again: A" : "Try again: Enter";
        canvas.button(box, app_->touch_screen() ? "Try again" : key, [this] { try_again(*app_, *this, online_); });
    }

    void end(const Ending& ending) {
        if (online_.destination().from_command_line && !entered_ && !is_answerable(ending))
            return app_->quit(ending.text);
        app_->platform().log(ending.text);
        const RoomState* room = online_.room();
        app_->replace(*this, ending_screen(*app_, online_.destination(), ending,
                                           room != nullptr ? room->tally : std::vector<TallyRow>{}));
    }

    void act(Control control) {
        if (const std::optional<Direction> direction = direction_of(control)) return steer(*direction);
        if (control == Control::menu) app_->open(game_menu_screen(*app_, *this, online_));
        if (control == Control::pause) client().set_paused(!client().paused());  // the server says why not
        if (control == Control::chat) begin_chat();
    }

    void begin_chat() {
        switch (online_.chat_mode()) {
            case ChatMode::free: chat_.emplace(); break;
            case ChatMode::phrases: app_->open(phrases_screen(*app_, online_)); break;
            case ChatMode::off:
                if (!online_.destination().solo()) app_->notify("This server has no chat.");
                break;
        }
    }

    void steer(Direction direction) {
        if (big()) return;
        client().press(online_.is_pad() ? direction : view_.on_board(direction));
        const Frame& frame = *online_.frame();
        if (frame.own && view_.followed() == frame.own) return;
        view_.follow_next(*frame.world, direction == Direction::up || direction == Direction::left ? -1 : 1);
    }

    // False for a key that is not the chat line's, so that the arrows steer meanwhile.
    bool edit_chat(const KeyPress& key) {
        const MenuKey pressed = menu_key_of(key);
        if (pressed == MenuKey::erase) erase_character(*chat_);
        if (pressed == MenuKey::accept && !chat_->empty()) client().say(*chat_);
        if (pressed == MenuKey::accept || pressed == MenuKey::back) chat_.reset();
        return pressed > MenuKey::left && pressed != MenuKey::none;
    }

    // Solo play pauses while the window lacks focus or a menu is open, and so does `daily` under its last screen.
    // This never ends a pause that the player began.
    void pause_when_unattended(Time now) {
        constexpr std::chrono::milliseconds patience{500};  // the server may refuse
        const Frame& frame = *online_.frame();
        const World& world = *frame.world;
        const bool covered = !app_->on_top(*this);
        const bool after_daily = covered && frame.own && traits_of(world.setup.mode).dated && !daily_.under_way();
        const bool solo = online_.destination().solo();
        const bool unattended =
            world.round.number > 0 && !online_.waiting() && (solo ? covered || !app_->focused() : after_daily);
        if (!unattended) {
            if (std::exchange(auto_paused_at_, std::nullopt)) client().set_paused(false);
        } else if (!client().paused() && (!auto_paused_at_ || (solo && now > *auto_paused_at_ + patience))) {
            client().set_paused(true);
            auto_paused_at_ = now;
        }
    }

    [[nodiscard]] std::optional<Banner> banner() {
        if (connection_ == ConnectionState::lost) {
            const Frame& frame = *online_.frame();
            return Banner{"LINK LOST", drawn_snake(frame, frame.own) != nullptr
                                           ? "Reconnecting. Your snake waits, then takes the path you steered."
                                           : "Reconnecting."};
        }
        if (online_.waiting() && online_.party() == nullptr) {
            const int needed = online_.room()->min_players;
            return Banner{"WAITING", needed > 1 ? "A round begins once " + count_of(needed, "player") + " are here."
                                                : "The next match is about to begin."};
        }
        if (!client().paused()) return std::nullopt;
        if (online_.party() != nullptr && !online_.leads()) return Banner{"PAUSED", "The leader has paused the game."};
        const std::vector<std::string>& keys = app_->settings().bindings.keys(Control::pause);
        if (auto_paused_at_) return Banner{"PAUSED", "Come back to this window to go on."};
        if (app_->touch_screen()) return Banner{"PAUSED", "The menu ends the pause."};
        return Banner{"PAUSED", keys.empty() ? "" : "Press " + app_->key_label(keys.front()) + " to go on."};
    }

    void draw_status(Canvas& canvas, Rect row) {
        canvas.button(row.cut_right(canvas.text_width(" Menu  ")), "Menu", [this] { act(Control::menu); });
        const bool has_company = !big() && !traits_of(online_.frame()->world->setup.mode).dated;
        if (online_.chat_mode() != ChatMode::off && has_company) {
            canvas.button(row.cut_right(canvas.text_width(" Say  ")), "Say",
                          [this] { app_->open(phrases_screen(*app_, online_)); });
        }
        Rect line = row.centred({row.width, canvas.line_height()});
        if (app_->settings().muted)
            canvas.text(line.cut_right(canvas.text_width("mute ")), "mute", canvas.palette().soft_ink);
        if (!online_.destination().solo()) network_panel_.draw_line(canvas, line, connection_);
    }

    // Tall keys for left and right, with up and down between them.
    void draw_touch_pad(Canvas& canvas, Rect area) {
        const int third = area.width / 3;
        const Rect left = area.cut_left(third);
        const Rect right = area.cut_right(third);
        const Rect up = area.cut_top(area.height / 2);
        const std::array keys{up, right, area, left};
        const int unit = canvas.unit();
        for (const Direction direction : all_directions) {
            const Rect key = keys[static_cast<std::size_t>(direction)];
            const Sprite& arrow = arrow_sprites[static_cast<std::size_t>(direction)];
            canvas.fill(key.inset(unit / 2, unit / 2), faded(canvas.palette().ink, 0.15F));
            canvas.sprite(key.centred(arrow.size() * unit).corner(), arrow, unit, canvas.palette().ink);
            canvas.add({.area = key,
                        .click = [this, direction](Point /*at*/) { steer(direction); },
                        .label = label_of(static_cast<Control>(direction)),
                        .immediate = true});
        }
    }

    void draw_chat_line(Canvas& canvas, Rect board) {
        Rect line = board.cut_bottom(canvas.line_height() + (3 * canvas.unit()));
        canvas.fill(line, canvas.palette().ink);
        line = line.inset(2 * canvas.unit(), 0);
        canvas.text(line.cut_left(canvas.text_width("Say: ")), "Say:", canvas.palette().paper);
        draw_field(canvas, line, {.text = *chat_}, canvas.palette().paper, true);
    }

    App* app_;
    OnlineGame online_;
    GameView view_{random_number(), big() ? Showing::big_screen : Showing::game};
    BigScreenSidebar sidebar_{*app_, online_};
    std::array<Cues, max_screen_players> cues_;
    NetworkPanel network_panel_;
    ConnectionState connection_ = ConnectionState::connecting;
    std::optional<std::string> chat_;  // the line being typed
    std::vector<Companion> announced_;
    HiScore hi_score_{app_->profile(), app_->platform().may_end_unwarned};
    DailyRun daily_{app_->profile(), app_->platform().may_end_unwarned};
    Hints hints_{*app_};
    bool waiting_ = false;
    bool has_seen_play_ = false;
    bool entered_ = false;
    bool overdue_ = false;
    std::optional<Time> heard_at_;
    bool paused_ = false;
    bool shows_figures_ = false;
    std::optional<Time> auto_paused_at_;
};

}  // namespace

ScreenPtr game_screen(App& app, Destination destination) {
    return std::make_unique<GameScreen>(app, std::move(destination));
}

}  // namespace snake::view
