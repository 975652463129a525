#include "client/view/screens/play.hpp"

#include "client/view/ui/keyboard.hpp"

namespace snake::view {
namespace {

void draw_arrow_key(Canvas& canvas, Rect key, const Sprite& arrow, int pitch) {
    if (key.height == 0) return;
    canvas.fill(key.inset(canvas.unit() / 2, canvas.unit() / 2), faded(canvas.palette().ink, 0.15F));
    canvas.sprite(key.centred(arrow.size() * pitch).corner(), arrow, pitch, canvas.palette().ink);
}

}  // namespace

void PlayScreen::on_key(const KeyPress& key) {
    if (claims(key) || (chat_ && edit_chat(key))) return;
    if (const std::optional<Controller> controller = controller_of(key)) {
        room.note_controller(*controller);
        const std::optional<Slot> slot = slot_with(stay.client().lineup(), *controller);
        const std::optional<Direction> direction = slot ? steering_of(*controller, key) : std::nullopt;
        if (direction && !key.repeat) stay.client().press(*direction, *slot);
        if (direction) return;
    }
    if (key.control && !key.repeat) {
        act(*key.control);
    } else if (menu_key_of(key) == MenuKey::back) {
        act(Control::menu);  // so that no rebinding can lock the player in
    }
}

void PlayScreen::on_text(std::string_view text) {
    if (chat_) field_of(*chat_, max_chat_characters).type(app, text);
}

// False for a key that is not the chat line's, so that the arrows steer meanwhile.
bool PlayScreen::edit_chat(const KeyPress& key) {
    const MenuKey pressed = menu_key_of(key);
    if (pressed == MenuKey::erase) erase_character(*chat_);
    if (pressed == MenuKey::accept && !chat_->empty()) stay.client().say(*chat_);
    if (pressed == MenuKey::accept || pressed == MenuKey::back) chat_.reset();
    return pressed > MenuKey::left && pressed != MenuKey::none;
}

void PlayScreen::act(Control control) {
    if (const std::optional<Direction> direction = direction_of(control)) on_swipe(*direction);
    if (control == Control::link_stats) shows_figures_ = !shows_figures_;
    // Android takes a swipe from the edge for Back, which opens the menu while a pad's player looks at the big screen.
    if (control == Control::menu) app.open(game_menu_screen(room, stay.is_pad()));
    if (control == Control::pause) stay.client().set_paused(!stay.client().paused());  // the server says why not
    if (control != Control::chat || stay.alone()) return;
    switch (stay.chat_mode()) {
        case ChatMode::free: chat_.emplace(); break;
        case ChatMode::phrases: app.open(phrases_screen(room)); break;
        case ChatMode::off: app.notify("This server has no chat."); break;
    }
}

void PlayScreen::open_lobby(bool celebrates) {
    if (stay.party() != nullptr) app.open(lobby_screen(room));
    if (celebrates) app.open(podium_screen(room));
}

std::vector<Sound> PlayScreen::advance_view(Duration elapsed) {
    return room.view.advance(stay.frame(), stay.client().paused() ? Duration::zero() : elapsed, app.settings(),
                             stay.room());
}

void PlayScreen::play_cues() {
    const std::vector<SeatId> here = seats_here(stay.frame());
    std::set<Sound> sounds;  // several players hear one countdown
    for (std::size_t index = 0; index < std::max<std::size_t>(1, here.size()); ++index) {
        const std::vector<Sound> heard =
            cues_.at(index).hear(stay.frame(), here.size() > 1 ? here[index] : room.view.followed());
        sounds.insert(heard.begin(), heard.end());
    }
    app.play({sounds.begin(), sounds.end()});
}

std::string PlayScreen::heading() const {
    // Translators: A faint snake that repeats an earlier attempt, and its score.
    if (room.ghost) return tr("Ghost {score}", {{"score", room.ghost->score()}});
    if (stay.room() != nullptr && stay.room()->wins_needed > 0)
        return tr("First to {wins}", {{"wins", stay.room()->wins_needed}});
    if (stay.server().solo()) return tr("SOLO");
    return stay.party() != nullptr ? tr("Party {code}", {{"code", stay.party()->code}})
                                   : tr("Room {name}", {{"name", isolate(stay.client().welcome()->room)}});
}

std::optional<Banner> PlayScreen::banner() const {
    if (stay.moving()) return Banner{tr("BACK IN A MOMENT"), stay.why_lost()};
    if (stay.lost()) {
        return Banner{tr("LINK LOST"), drawn_snake(stay.frame(), stay.frame().own) != nullptr
                                           ? tr("Reconnecting. Your snake waits, then takes the path you steered.")
                                           : tr("Reconnecting.")};
    }
    if (stay.room() != nullptr && stay.room()->regrouping)
        return Banner{tr("BACK IN A MOMENT"), tr("Waiting for everyone to come back.")};
    if (stay.waiting() && stay.party() == nullptr) {
        const int needed = stay.room()->min_players;
        return Banner{tr("WAITING"), needed > 1 ? trn("A round begins once {count} player is here.",
                                                      "A round begins once {count} players are here.", needed)
                                                : tr("The next match is about to begin.")};
    }
    if (!stay.client().paused()) return std::nullopt;
    if (stay.party() != nullptr && !stay.leads()) return Banner{tr("PAUSED"), tr("The leader has paused the game.")};
    if (room.paused_by_itself()) return Banner{tr("PAUSED"), tr("Come back to this window to go on.")};
    const std::vector<std::string>& keys = app.settings().bindings.keys(Control::pause);
    if (app.touch_screen() || keys.empty()) return Banner{tr("PAUSED"), tr("The menu ends the pause.")};
    return Banner{tr("PAUSED"), tr("Press {key} to go on.", {{"key", app.key_label(keys.front())}})};
}

void PlayScreen::draw_game(Canvas& canvas, GameLayout layout) {
    draw_status(canvas, layout.status);
    if (shows_figures_ && !canvas.upright()) room.network.draw_figures(canvas, layout.scores);
    const Captions captions{.room = heading(),
                            .hi_score = room.bests.hi_score(stay.frame().world->setup.mode),
                            .banner = banner(),
                            .under_menu = !app.on_top(*this),
                            .steerable = stay.client().world() != nullptr,
                            .match = stay.room(),
                            .result = stay.client().result()};
    room.view.draw(canvas, layout, stay.frame(), captions, app.settings());
    if (shows_figures_ && canvas.upright()) room.network.draw_figures(canvas, layout.board);
    draw_chat_line(canvas, layout.board);
    if (!stay.client().paused() && app.on_top(*this)) room.view.finish(canvas);
}

void PlayScreen::draw_status(Canvas& canvas, Rect row) {
    canvas.button(row.cut_right(canvas.button_width(tr("Menu"))), tr("Menu"),
                  [this] { app.open(game_menu_screen(room)); });
    if (stay.chat_mode() != ChatMode::off && stay.role() != ScreenRole::big_screen)
        // Translators: A small button that opens the chat.
        canvas.button(row.cut_right(canvas.button_width(tr("Say"))), tr("Say"),
                      [this] { app.open(phrases_screen(room)); });
    Rect line = row.centred({row.width, canvas.line_height()});
    if (app.settings().muted)
        canvas.text(line.cut_right(canvas.text_width(tr("sound is off|mute") + " ")), tr("sound is off|mute"),
                    canvas.palette().soft_ink);
    if (!stay.server().solo()) room.network.draw_line(canvas, line, stay.client().state());
}

void PlayScreen::draw_chat_line(Canvas& canvas, Rect area) const {
    const auto mirrored = canvas.as_read(area);
    if (!chat_) return;
    Rect line = area.cut_bottom(canvas.line_height() + (3 * canvas.unit()));
    canvas.fill(line, canvas.palette().ink);
    line = line.inset(2 * canvas.unit(), 0);
    canvas.text(line.cut_left(canvas.text_width(tr("Say:") + " ")), tr("Say:"), canvas.palette().paper);
    draw_field(canvas, line, {.text = *chat_}, canvas.palette().paper, true);
}

void PlayScreen::steer(Direction seen) {
    const Direction heading = stay.client().prediction().last_heading();
    if (!app.settings().two_buttons) {
        stay.client().press(stay.is_pad() ? seen : room.view.on_board(seen));
    } else if (seen == Direction::left || seen == Direction::right) {
        stay.client().press(seen == Direction::left ? anticlockwise(heading) : clockwise(heading));
    }
}

int PlayScreen::arrows_height(const Canvas& canvas) const {
    return app.settings().touch_pad || (app.settings().two_buttons && stay.is_pad()) ? canvas.row_height() * 5 / 2 : 0;
}

void PlayScreen::draw_halves(Canvas& canvas, Rect keys) {
    for (const Rect area : {canvas.area(), keys}) {
        const auto turn = [this, area](Point at) {
            on_swipe(at.x < area.centre().x ? Direction::left : Direction::right);
        };
        canvas.add({.area = area, .click = turn, .immediate = true});
    }
    draw_arrow_key(canvas, keys.cut_left(keys.width / 2), turn_sprites[0], 2 * canvas.unit());
    draw_arrow_key(canvas, keys, turn_sprites[1], 2 * canvas.unit());
}

// Tall keys for left and right, with up and down between them.
void PlayScreen::draw_arrows(Canvas& canvas, Rect area) {
    if (app.settings().two_buttons) return draw_halves(canvas, area);
    if (!app.settings().touch_pad) return;
    const int third = area.width / 3;
    const Rect left = area.cut_left(third);
    const Rect right = area.cut_right(third);
    const Rect up = area.cut_top(area.height / 2);
    const std::array keys{up, right, area, left};
    for (const Direction direction : all_directions) {
        const Rect key = keys[static_cast<std::size_t>(direction)];
        draw_arrow_key(canvas, key, arrow_sprites[static_cast<std::size_t>(direction)], canvas.unit());
        canvas.add({.area = key,
                    .click = [this, direction](Point /*at*/) { on_swipe(direction); },
                    .label = label_of(static_cast<Control>(direction)),
                    .immediate = true});
    }
}

}  // namespace snake::view
