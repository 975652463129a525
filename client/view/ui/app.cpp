#include "client/view/ui/app.hpp"

#include "shared/base/accumulator.hpp"
#include "shared/base/overloaded.hpp"

namespace snake::view {
namespace {

void draw_notice(Canvas& canvas, const std::string& text) {
    const int unit = canvas.unit();
    Rect box = canvas.area().cut_bottom(canvas.paragraph_height(text, canvas.area().width - (8 * unit)) + (2 * unit));
    canvas.fill(box, canvas.palette().ink);
    box = box.inset(4 * unit, unit);
    canvas.paragraph(box, text, canvas.palette().paper, Align::centre);
}

}  // namespace

App::~App() {
    quit();
    closed_.clear();
}

void App::handle(const UserInput& input) {
    if (!running()) return;
    speak();
    const bool after_control = std::exchange(key_was_control_, false);
    const auto on_typed = [&](const Typed& typed) {
        if (!after_control) screens_.back()->on_text(typed.text);  // the T that opens the chat is not its first letter
    };
    const auto on_move = [&](const PointerMove& move) { move_pointer(move); };
    std::visit(Overloaded{[&](const KeyPress& key) { press(key); }, on_typed, on_move,
                          [&](const Click& clicked) { click(clicked.at); }, [&](const Touch& finger) { touch(finger); },
                          [&](const FocusChange& change) { focused_ = change.focused; },
                          [&](const VisibilityChange& change) { set_hidden(change.hidden); },
                          [&](const CloseRequest& /*request*/) { ask_to_quit(); }},
               input);
}

void App::press(KeyPress key) {
    Screen& top = *screens_.back();
    pad_in_hand_ = from_pad(key) ? std::optional{key.pad} : std::nullopt;
    if (!top.claims(key) && stray_.swallows(key, now())) return;
    stray_.note_key(top.claims(key) && types_text(key), now());
    if (!top.claims(key)) {
        for (const std::string& name : key.names()) {
            if (!key.control) key.control = settings().bindings.control_of(name);
        }
        key_was_control_ = types_text(key);
    }
    if (key.control == Control::mute) {
        if (!key.repeat) set(&ClientSettings::muted, !settings().muted);
    } else if (key.control == Control::full_screen) {
        if (!key.repeat) set(&ClientSettings::full_screen, !settings().full_screen);
    } else {
        top.on_key(key);
    }
}

bool App::takes_tab() const { return running() && (top().claims({"Tab"}) || settings().bindings.control_of("Tab")); }

void App::ask_to_quit() {
    for (std::size_t index = 0; index < screens_.size() && !quit_questioned_; ++index) {
        if (screens_[index]->questions_quitting()) {
            quit_questioned_ = true;
            return;
        }
    }
    quit();
}

void App::click(Point at) {
    pad_in_hand_.reset();
    const std::optional<Hotspot> spot = hotspot_at(at);
    if (!spot) return;
    stray_.note_press(at, density_, now());
    spot->click(at);
}

void App::move_pointer(const PointerMove& move) {
    if (move.held) return drag(move.at);
    dragged_ = nullptr;
    if (const auto spot = hotspot_at(move.at); spot && spot->hover) spot->hover();
}

void App::drag(Point at) {
    if (const auto spot = hotspot_at(at); !dragged_ && spot && spot->draggable) dragged_ = spot->click;
    if (dragged_) dragged_(at);
}

void App::touch(const Touch& touch) {
    if (touch.phase != Touch::Phase::move) dragged_ = nullptr;
    if (dragged_) return drag(touch.at);
    if (touch.phase == Touch::Phase::down) {
        const std::optional<Hotspot> spot = hotspot_at(touch.at);
        if (spot && spot->immediate) return spot->draggable ? drag(touch.at) : click(touch.at);
        fingers_.insert_or_assign(touch.finger, Gesture{touch.at, density_});
        return;
    }
    const auto found = fingers_.find(touch.finger);
    if (found == fingers_.end()) return;
    Gesture& gesture = found->second;
    if (touch.phase == Touch::Phase::move) {
        const Point by = touch.at - gesture.latest();
        if (const auto direction = gesture.move_to(touch.at)) screens_.back()->on_swipe(*direction);
        if (!gesture.is_tap()) screens_.back()->on_drag(by);
        return;
    }
    const Gesture ended = fingers_.extract(found).mapped();
    if (touch.phase == Touch::Phase::up && ended.is_tap()) click(ended.start());
}

std::optional<Hotspot> App::hotspot_at(Point at) const {
    const auto found =
        std::find_if(hotspots_.rbegin(), hotspots_.rend(), [&](const Hotspot& spot) { return spot.area.contains(at); });
    return found == hotspots_.rend() ? std::nullopt : std::optional{*found};
}

std::vector<Sound> App::frame(Time now, Canvas& canvas) {
    density_ = canvas.surface().density;
    touch_screen_ = canvas.surface().touch;
    advance(now);
    draw(canvas);
    return headroom_.admit(std::exchange(sounds_, {}), now);
}

void App::update_unseen(Time now) {
    advance(now);
    sounds_.clear();
}

void App::advance(Time now) {
    speak();
    closed_.clear();
    const Duration elapsed = std::min(now - updated_at_.value_or(now), Accumulator::longest_gap);
    updated_at_ = now;
    // NOLINTNEXTLINE(modernize-loop-convert): a screen may open or close others
    for (std::size_t index = 0; index < screens_.size(); ++index) screens_[index]->update(now, elapsed);

    if (on_title()) {
        visit().fragment.clear();
        visit().spectate = false;
    }
    advance_notices(elapsed);
}

void App::draw(Canvas& canvas) {
    if (!running()) return;
    const bool preferred = std::ranges::any_of(screens_, &Screen::prefers_night);
    const bool night = settings().theme == Theme::night || (preferred && settings().theme == Theme::automatic);
    canvas.picture().palette = night ? &night_palette : &lcd_palette;
    canvas.read_from_the_right(right_to_left());
    const auto mirrored = canvas.as_read(canvas.area());
    auto lowest = screens_.end() - 1;
    while (lowest != screens_.begin() && (*lowest)->overlays()) --lowest;
    for (; lowest != screens_.end(); ++lowest) {
        (*lowest)->draw(canvas);
        hotspots_ = canvas.take_hotspots();
    }
    controls_.clear();
    std::ranges::copy_if(hotspots_, std::back_inserter(controls_),
                         [](const Hotspot& spot) { return spot.spoken.has_value(); });
    std::erase_if(hotspots_, [&](const Hotspot& spot) {
        return spot.area.height == 0 || (!spot.immediate && stray_.covers(spot.area, now()));
    });
    if (!notice().empty()) draw_notice(canvas, notice());
}

void App::note_new_screen() {
    hotspots_.clear();
    controls_.clear();
    ++screen_number_;
    dragged_ = nullptr;
    stray_.note_new_screen(now());
    for (auto& [finger, gesture] : fingers_) gesture.cancel_tap();
    if (platform().cancel_edit) platform().cancel_edit();
}

void App::open(ScreenPtr screen) {
    note_new_screen();
    screens_.push_back(std::move(screen));
}

void App::close(const Screen& screen) {
    note_new_screen();
    quit_questioned_ = false;
    const auto first = std::ranges::find(screens_, &screen, &ScreenPtr::get);
    std::move(screens_.rbegin(), std::reverse_iterator{first}, std::back_inserter(closed_));
    screens_.erase(first, screens_.end());
}

void App::close_above(const Screen& screen) {
    while (running() && !on_top(screen)) close(*screens_.back());
}

void App::replace(const Screen& screen, ScreenPtr successor) {
    close(screen);
    open(std::move(successor));
}

void App::exchange(const Screen& screen, ScreenPtr successor) {
    if (on_top(screen)) note_new_screen();
    closed_.push_back(std::exchange(*std::ranges::find(screens_, &screen, &ScreenPtr::get), std::move(successor)));
}

void App::quit(std::optional<std::string> failure) {
    failure_ = std::move(failure);
    if (running()) close(*screens_.front());
}

}  // namespace snake::view
