#include "client/desktop/window.hpp"

#include <clocale>
#include <utility>

#include "client/desktop/gamepads.hpp"
#include "client/desktop/native.hpp"
#include "client/desktop/renderer.hpp"

namespace snake::view {
namespace {

Typed typed(const sf::String& text) {
    std::string utf8;
    sf::Utf32::toUtf8(text.begin(), text.end(), std::back_inserter(utf8));
    return {utf8};
}

// In the middle of the monitor.
std::unique_ptr<NativeWindow> open_window(sf::RenderWindow& window, const Monitor& monitor, Point size) {
    constexpr Point usual_size{1280, 720};
    if (size.x == 0 || size.y == 0) size = usual_size * std::max(monitor.density, monitor.area.height / 1080);
    const Rect place = monitor.area.centred({std::min(std::max(size.x, smallest_side), monitor.area.width),
                                             std::min(std::max(size.y, smallest_side), monitor.area.height)});
    std::streambuf* errors = sf::err().rdbuf(nullptr);  // the game needs neither vsync nor RANDR, which SFML misses
    window.create({static_cast<unsigned>(place.width), static_cast<unsigned>(place.height)}, "Glitch Snake");
    window.setPosition({place.x, place.y});
    window.setVerticalSyncEnabled(true);
    sf::err().rdbuf(errors);
    return adopt_window(window.getSystemHandle(), {smallest_side, smallest_side});
}

}  // namespace

struct Window::Parts {
    Parts(const Monitor& monitor, Point size) : density{monitor.density}, native{open_window(window, monitor, size)} {}

    void set_icon(const Palette& palette);
    void translate(const sf::Event& event, std::vector<UserInput>& inputs);

    int density;
    sf::RenderWindow window;
    std::unique_ptr<NativeWindow> native;
    Renderer renderer;
    Gamepads gamepads;
    const Palette* icon_palette = nullptr;
    bool full_screen = false;
    bool has_focus = true;
    bool seen = true;
    bool attended = true;  // it has the focus and can be seen
};

void Window::Parts::set_icon(const Palette& palette) {
    constexpr int side = 64;
    constexpr int pitch = 16;
    Dots icon;
    icon.reset({side, side}, palette.paper);
    food_sprite.for_each_dot([&](Point dot) {
        const Point corner = (dot * pitch) + Point{1 + (pitch / 2), 1 + (pitch / 2)};
        for (int y = 0; y < pitch - 2; ++y) {
            for (int x = 0; x < pitch - 2; ++x) icon.at(corner + Point{x, y}) = palette.food;
        }
    });
    window.setIcon(side, side, reinterpret_cast<const sf::Uint8*>(icon.colours().data()));
    icon_palette = &palette;
}

void Window::Parts::translate(const sf::Event& event, std::vector<UserInput>& inputs) {
    switch (event.type) {
        case sf::Event::Closed: inputs.emplace_back(CloseRequest{}); break;
        case sf::Event::GainedFocus: has_focus = true; break;
        case sf::Event::LostFocus: has_focus = false; break;
        case sf::Event::TextEntered:
            if (event.text.unicode >= U' ' && event.text.unicode != U'\x7F')
                inputs.emplace_back(typed(event.text.unicode));
            break;
        case sf::Event::MouseMoved:
            inputs.emplace_back(
                PointerMove{{event.mouseMove.x, event.mouseMove.y}, sf::Mouse::isButtonPressed(sf::Mouse::Left)});
            break;
        case sf::Event::MouseButtonPressed:
            if (event.mouseButton.button == sf::Mouse::Left)
                inputs.emplace_back(Click{{event.mouseButton.x, event.mouseButton.y}});
            break;
        case sf::Event::MouseWheelScrolled:
            if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel)
                inputs.emplace_back(KeyPress{event.mouseWheelScroll.delta > 0 ? "WheelUp" : "WheelDown"});
            break;
        default: break;
    }
}

Window::Window(Point size) {
    static_cast<void>(std::setlocale(LC_CTYPE, ""));  // for dead keys and the compose key
    parts_ = std::make_unique<Parts>(primary_monitor(), size);
}

Window::~Window() = default;

// Keys come from the native window and text from SFML. Each key takes the place of SFML's event for it, so that
// it comes just before the text that it types.
std::vector<UserInput> Window::poll() {
    std::vector<sf::Event> events;
    for (sf::Event event{}; parts_->window.pollEvent(event);) events.push_back(event);
    std::deque<KeyPress> keys = parts_->native->poll();

    std::vector<UserInput> inputs;
    const auto take_key = [&] {
        const KeyPress& key = keys.front();
        inputs.push_back(key.name == "Paste" ? UserInput{typed(sf::Clipboard::getString())} : key);
        keys.pop_front();
    };
    for (const sf::Event& event : events) {
        if (event.type == sf::Event::KeyPressed && !keys.empty()) take_key();
        parts_->translate(event, inputs);
    }
    while (!keys.empty()) take_key();

    if (const bool seen = visible(); std::exchange(parts_->seen, seen) != seen)
        inputs.emplace_back(VisibilityChange{!seen});
    const bool attended = parts_->has_focus && visible();
    if (std::exchange(parts_->attended, attended) != attended) inputs.emplace_back(FocusChange{attended});
    for (KeyPress& key : parts_->gamepads.poll()) {
        if (attended) inputs.emplace_back(std::move(key));  // a pad reaches every window, so only this one listens
    }
    return inputs;
}

void Window::show(const Picture& picture) {
    if (picture.palette != parts_->icon_palette) parts_->set_icon(*picture.palette);
    parts_->renderer.draw(parts_->window, picture);
    parts_->window.display();
}

void Window::set_full_screen(bool full_screen) {
    if (std::exchange(parts_->full_screen, full_screen) != full_screen) parts_->native->set_full_screen(full_screen);
}

void Window::while_held(std::function<void()> work) { parts_->native->while_held = std::move(work); }

bool Window::visible() const { return parts_->native->visible(); }

Surface Window::surface() const {
    const sf::Vector2i size{parts_->window.getSize()};
    return {.size = {std::max(size.x, smallest_side), std::max(size.y, smallest_side)},
            .text_width = [renderer = &parts_->renderer](std::string_view text) { return renderer->text_width(text); },
            .density = static_cast<float>(parts_->density)};
}

void copy_to_clipboard(const std::string& text) {
    sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
}

}  // namespace snake::view
