// A live game, from connecting to leaving.
#include "client/view/game/game_view.hpp"
#include "client/view/game/network_panel.hpp"
#include "client/view/screens/invitation.hpp"
#include "client/view/screens/screens.hpp"
#include "client/view/sound/cues.hpp"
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
        save_hi_score();
        if (entered_) app_->platform().log("left the game");
    }

    void update(Time now, Duration elapsed) override {
        online_.update(now);
        if (online_.ending()) return end(*online_.ending());
        for (const Chat& chat : online_.take_chat()) view_.say(chat_line(chat));
        const Frame* frame = online_.frame();
        if (frame == nullptr) return;
        if (!std::exchange(entered_, true) && app_->touch_screen()) view_.say("* Swipe to steer.");
        announce_invitation();

        const ConnectionState state = client().state();
        if (std::exchange(connection_, state) != state && state == ConnectionState::lost) view_.tear();
        pause_when_unattended(now);
        if (std::exchange(paused_, client().paused()) != client().paused())
            app_->platform().log(paused_ ? "paused" : "playing on");
        view_.advance(*frame, client().paused() ? Duration::zero() : elapsed, app_->settings());
        network_panel_.update(client().stats(), elapsed);
        for (const Sound sound : cues_.hear(*frame, view_.followed())) app_->play(sound);
        if (frame->own) track_hi_score(*frame->world, *frame->own);
    }

    void draw(Canvas& canvas) override {
        if (online_.frame() == nullptr) return draw_connecting(canvas);
        const bool pad = app_->settings().touch_pad;
        GameLayout layout = view_.begin(canvas, pad ? canvas.row_height() * 5 / 2 : 0);
        draw_status(canvas, layout.status);
        if (pad) draw_touch_pad(canvas, layout.controls);
        if (shows_figures_ && !canvas.upright()) network_panel_.draw_figures(canvas, layout.scores);
        const Captions captions{
            .room = online_.destination().solo() ? "SOLO" : "Room " + isolate(client().welcome()->room),
            .hi_score = hi_score_,
            .banner = banner(),
            .under_menu = !app_->on_top(*this),
            .steerable = client().world() != nullptr};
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
        if (chat_ && edit_chat(key)) return;
        if (key.control && !key.repeat) {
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

private:
    Client& client() { return *online_.client(); }

    // A host hears of the link at the start, and again when the router has answered.
    void announce_invitation() {
        if (!online_.destination().local || online_.destination().solo()) return;
        const Invitation invitation = invitation_to(*app_, online_);
        if (std::exchange(announced_.link, invitation.link) != invitation.link) {
            view_.say("* Friends can join at " + invitation.link);
        }
        if (std::exchange(announced_.explanation, invitation.explanation) != invitation.explanation) {
            view_.say("* " + invitation.explanation);
        }
    }

    void end(const Ending& ending) {
        const bool answerable = ending.kind == Ending::Kind::key_changed || ending.reason == Reason::password;
        if (online_.destination().from_command_line && !entered_ && !answerable) return app_->quit(ending.text);
        app_->platform().log(ending.text);
        app_->replace(*this, ending_screen(*app_, online_.destination(), ending));
    }

    void act(Control control) {
        if (const std::optional<Direction> direction = direction_of(control)) return steer(*direction);
        if (control == Control::menu) app_->open(game_menu_screen(*app_, *this, online_));
        if (control == Control::pause) toggle_pause();
        if (control == Control::chat && !online_.destination().solo()) chat_.emplace();
    }

    void steer(Direction direction) {
        client().press(direction);
        const Frame& frame = *online_.frame();
        if (frame.own && view_.followed() == frame.own) return;
        view_.follow_next(*frame.world, direction == Direction::up || direction == Direction::left ? -1 : 1);
    }

    // False for a key that is not the chat line's, so that the arrows steer meanwhile.
    bool edit_chat(const KeyPress& key) {
        const MenuKey pressed = claims(key) ? MenuKey::none : menu_key_of(key);
        if (pressed == MenuKey::erase) erase_character(*chat_);
        if (pressed == MenuKey::accept && !chat_->empty()) client().say(*chat_);
        if (pressed == MenuKey::accept || pressed == MenuKey::back) chat_.reset();
        return pressed > MenuKey::left && pressed != MenuKey::none;
    }

    void toggle_pause() {
        const std::vector<Seat>& seats = online_.frame()->world->seats;
        if (std::ranges::count_if(seats, [](const Seat& seat) { return seat.taken && !seat.bot; }) > 1) {
            view_.say("* You can pause only when no other person is in the room.");
        } else {
            client().set_paused(!client().paused());
        }
    }

    // Solo play pauses while the window lacks focus or a menu is open. This never ends a pause that the player began.
    void pause_when_unattended(Time now) {
        constexpr std::chrono::milliseconds patience{500};  // the server may refuse, as before its first round
        const bool unattended = online_.destination().solo() && (!app_->focused() || !app_->on_top(*this));
        if (!unattended) {
            if (std::exchange(auto_paused_at_, std::nullopt)) client().set_paused(false);
        } else if (!client().paused() && (!auto_paused_at_ || now > *auto_paused_at_ + patience)) {
            client().set_paused(true);
            auto_paused_at_ = now;
        }
    }

    void track_hi_score(const World& world, SeatId own) {
        const Seat& seat = world.seats[own.value];
        mode_ = world.setup.mode;
        hi_score_ = std::max(hi_score_, app_->profile().history().hi_score(mode_));
        if (seat.score == 0) celebrated_ = hi_score_ == 0;
        if (seat.score > hi_score_ && !std::exchange(celebrated_, true)) {
            app_->play(Sound::hi_score);
            view_.say("* A new hi-score!");
        }
        hi_score_ = std::max(hi_score_, seat.score);
        if (!seat.snake || world.round.phase == Phase::results) save_hi_score();  // not in play: the disk may block
    }

    void save_hi_score() {
        if (hi_score_ <= app_->profile().history().hi_score(mode_)) return;
        app_->profile().change_history([&](PlayerHistory& history) { history.note_score(mode_, hi_score_); });
    }

    [[nodiscard]] std::optional<Banner> banner() {
        if (connection_ == ConnectionState::lost) {
            const Frame& frame = *online_.frame();
            return Banner{"LINK LOST", drawn_snake(frame, frame.own) != nullptr
                                           ? "Reconnecting. Your snake waits, then takes the path you steered."
                                           : "Reconnecting."};
        }
        if (!client().paused()) return std::nullopt;
        const std::vector<std::string>& keys = app_->settings().bindings.keys(Control::pause);
        if (auto_paused_at_) return Banner{"PAUSED", "Come back to this window to go on."};
        return Banner{"PAUSED", keys.empty() ? "" : "Press " + app_->key_label(keys.front()) + " to go on."};
    }

    void draw_connecting(Canvas& canvas) {
        Rect area = canvas.area().centred({canvas.area().width, 24 * canvas.unit() + (2 * canvas.line_height())});
        const Palette& palette = canvas.palette();
        const Destination& destination = online_.destination();
        canvas.dot_text(area.cut_top(20 * canvas.unit()), destination.local ? "STARTING" : "CONNECTING", Type::large,
                        palette.ink, Align::centre);
        if (!destination.local)
            canvas.text(area.cut_top(canvas.line_height()), destination.address, palette.ink, Align::centre);
        canvas.text(area.cut_bottom(canvas.line_height()),
                    app_->touch_screen() ? "Tap to cancel." : "Press Escape or click to cancel.", palette.soft_ink,
                    Align::centre);
        canvas.add({canvas.area(), [this](Point /*at*/) { app_->close(*this); }});
    }

    void draw_status(Canvas& canvas, Rect row) {
        canvas.button(row.cut_right(canvas.text_width(" Menu  ")), "Menu", [this] { act(Control::menu); });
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
    GameView view_{random_number()};
    Cues cues_;
    NetworkPanel network_panel_;
    ConnectionState connection_ = ConnectionState::connecting;
    std::optional<std::string> chat_;  // the line being typed
    Invitation announced_;
    Mode mode_ = Mode::arena;
    std::uint32_t hi_score_ = 0;
    bool celebrated_ = false;
    bool entered_ = false;
    bool paused_ = false;
    bool shows_figures_ = false;
    std::optional<Time> auto_paused_at_;
};

}  // namespace

ScreenPtr game_screen(App& app, Destination destination) {
    return std::make_unique<GameScreen>(app, std::move(destination));
}

}  // namespace snake::view
