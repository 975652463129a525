#include <cstdlib>
#include <memory>
#include <span>
#include <stdexcept>
#include <utility>

#include "client/desktop/linux/x11.hpp"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/Xrandr.h>

// Xlib's macro has the name of our type.
constexpr int x11_key_press = KeyPress;
#undef KeyPress

namespace snake::view {
namespace {

Atom atom(const char* name) { return XInternAtom(x11_display(), name, False); }
::Window root_window() { return XDefaultRootWindow(x11_display()); }

// A property that is a list of numbers. Empty if the window does not have it.
std::vector<unsigned long> numbers_in(::Window window, const char* property) {
    constexpr long most = 64;
    Atom type = 0;
    int bits = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char* data = nullptr;
    XGetWindowProperty(x11_display(), window, atom(property), 0, most, False, AnyPropertyType, &type, &bits, &count,
                       &left, &data);
    const std::unique_ptr<unsigned char, int (*)(void*)> owner{data, XFree};
    const auto* first = reinterpret_cast<const unsigned long*>(data);
    return bits == 32 ? std::vector(first, first + count) : std::vector<unsigned long>{};
}

// Desktops announce their scale in Xft.dpi. A bare X server only knows its size.
double dots_per_inch() {
    Display* display = x11_display();
    if (const char* announced = XGetDefault(display, "Xft", "dpi")) return std::strtod(announced, nullptr);
    const int screen = XDefaultScreen(display);
    return 25.4 * XDisplayWidth(display, screen) / std::max(1, XDisplayWidthMM(display, screen));
}

class X11Window final : public NativeWindow {
public:
    X11Window(::Window id, Point least_size);

    std::deque<KeyPress> poll() override;
    [[nodiscard]] bool visible() const override { return visible_; }
    void set_full_screen(bool full_screen) override;

private:
    [[nodiscard]] bool query_visible() const;

    ::Window id_;
    std::optional<Rect> windowed_;  // to return to, where no window manager remembers it
    bool visible_ = true;
    std::array<bool, 256> held_{};  // by key code
};

}  // namespace

Display* x11_display() {
    // Never closed: an X server with no other client resets when its last one goes, and SFML would find it shut.
    static Display* const display = XOpenDisplay(nullptr);
    if (display == nullptr) {
        const std::string name = XDisplayName(nullptr);
        throw std::runtime_error{
            (name.empty() ? "There is no display: DISPLAY is not set." : "The display " + name + " cannot be opened.") +
            std::string{" snake-server and snake-bot need none."}};
    }
    return display;
}

Monitor primary_monitor() {
    Display* display = x11_display();
    const int screen = XDefaultScreen(display);
    Monitor monitor{{0, 0, XDisplayWidth(display, screen), XDisplayHeight(display, screen)},
                    static_cast<int>(std::clamp((dots_per_inch() + 48) / 96, 1.0, 4.0))};
    int unused = 0;
    if (XRRQueryExtension(display, &unused, &unused) == 0) return monitor;
    int count = 0;
    const std::unique_ptr<XRRMonitorInfo, void (*)(XRRMonitorInfo*)> listed{
        XRRGetMonitors(display, root_window(), True, &count), XRRFreeMonitors};
    // The primary monitor is listed first.
    if (count > 0 && listed->width > 0) monitor.area = {listed->x, listed->y, listed->width, listed->height};
    return monitor;
}

X11Window::X11Window(::Window id, Point least_size) : id_{id} {
    Display* display = x11_display();
    XkbSetDetectableAutoRepeat(display, True, nullptr);  // a held key then sends no releases
    XSelectInput(display, id,
                 KeyPressMask | KeyReleaseMask | FocusChangeMask | StructureNotifyMask | PropertyChangeMask);
    XSelectInput(display, root_window(), PropertyChangeMask);
    XSizeHints hints{.flags = PMinSize | USPosition, .min_width = least_size.x, .min_height = least_size.y};
    XSetWMNormalHints(display, id, &hints);
    XSync(display, False);
}

std::deque<KeyPress> X11Window::poll() {
    Display* display = x11_display();
    XSync(display, False);  // so that every key that SFML has seen is here too
    std::deque<KeyPress> keys;
    bool changed = false;
    while (XPending(display) > 0) {
        XEvent event{};
        XNextEvent(display, &event);
        if (event.type == x11_key_press) {
            keys.push_back(key_press_of(event.xkey.keycode, event.xkey.state));
            keys.back().repeat = std::exchange(held_.at(event.xkey.keycode), true);
        } else if (event.type == KeyRelease) {
            held_.at(event.xkey.keycode) = false;
        } else if (event.type == FocusOut) {
            held_ = {};
        } else if (event.type == MappingNotify) {
            XRefreshKeyboardMapping(&event.xmapping);
        } else {
            changed = true;
        }
    }
    if (changed) visible_ = query_visible();
    return keys;
}

bool X11Window::query_visible() const {
    XWindowAttributes attributes{};
    XGetWindowAttributes(x11_display(), id_, &attributes);
    return attributes.map_state == IsViewable &&
           std::ranges::count(numbers_in(id_, "_NET_WM_STATE"), atom("_NET_WM_STATE_HIDDEN")) == 0 &&
           std::ranges::count(numbers_in(root_window(), "_NET_SHOWING_DESKTOP"), 1) == 0;
}

void X11Window::set_full_screen(bool full_screen) {
    Display* display = x11_display();
    if (numbers_in(root_window(), "_NET_SUPPORTING_WM_CHECK").empty()) {
        XWindowAttributes now{};
        XGetWindowAttributes(display, id_, &now);
        const Rect before{now.x, now.y, now.width, now.height};
        const Rect after = full_screen ? primary_monitor().area : windowed_.value_or(before);
        windowed_ = before;
        XMoveResizeWindow(display, id_, after.x, after.y, static_cast<unsigned>(after.width),
                          static_cast<unsigned>(after.height));
        return;
    }
    XEvent request{};
    request.xclient = {.type = ClientMessage, .window = id_, .message_type = atom("_NET_WM_STATE"), .format = 32};
    request.xclient.data.l[0] = full_screen ? 1 : 0;
    request.xclient.data.l[1] = static_cast<long>(atom("_NET_WM_STATE_FULLSCREEN"));
    XSendEvent(display, root_window(), False, SubstructureRedirectMask | SubstructureNotifyMask, &request);
}

std::unique_ptr<NativeWindow> adopt_window(sf::WindowHandle window, Point least_size) {
    return std::make_unique<X11Window>(window, least_size);
}

}  // namespace snake::view
