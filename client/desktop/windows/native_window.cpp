#include "shared/platform/windows/win32.hpp"

#include <commctrl.h>

#include <utility>

#include "client/desktop/native.hpp"
#include "client/desktop/windows/keys.hpp"

namespace snake::view {
namespace {

MONITORINFO info_of(HMONITOR monitor) {
    MONITORINFO info{.cbSize = sizeof info};
    ::GetMonitorInfoW(monitor, &info);
    return info;
}

// How far a window's title and borders reach past its picture, on each side.
RECT frame_margins() {
    RECT margins{};
    ::AdjustWindowRect(&margins, WS_OVERLAPPEDWINDOW, FALSE);
    return margins;
}

// It hears the window's messages before SFML does.
class Win32Window final : public NativeWindow {
public:
    Win32Window(HWND window, Point least_size) : window_{window}, least_size_{least_size} {
        ::SetWindowSubclass(window, on_message, 0, reinterpret_cast<DWORD_PTR>(this));
    }
    ~Win32Window() override { ::RemoveWindowSubclass(window_, on_message, 0); }

    std::deque<KeyPress> poll() override {
        if (failure_) std::rethrow_exception(failure_);
        return std::exchange(keys_, {});
    }

    [[nodiscard]] bool visible() const override { return !::IsIconic(window_); }

    void set_full_screen(bool full_screen) override {
        const LONG_PTR bare = ::GetWindowLongPtrW(window_, GWL_STYLE) & ~LONG_PTR{WS_OVERLAPPEDWINDOW};
        if (full_screen) ::GetWindowRect(window_, &windowed_);
        const RECT to =
            full_screen ? info_of(::MonitorFromWindow(window_, MONITOR_DEFAULTTONEAREST)).rcMonitor : windowed_;
        ::SetWindowLongPtrW(window_, GWL_STYLE, full_screen ? bare : bare | WS_OVERLAPPEDWINDOW);
        ::SetWindowPos(window_, HWND_TOP, to.left, to.top, to.right - to.left, to.bottom - to.top, SWP_FRAMECHANGED);
    }

private:
    static constexpr UINT_PTR held_timer = 1;

    // An exception must not pass through the system's own code, so it waits for the next poll.
    static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second, UINT_PTR /*id*/,
                                       DWORD_PTR data) {
        auto& self = *reinterpret_cast<Win32Window*>(data);  // NOLINT(performance-no-int-to-ptr)
        try {
            return self.handle(message, first, second);
        } catch (const std::exception&) {
            self.failure_ = std::current_exception();
            ::KillTimer(window, held_timer);
            return 0;
        }
    }

    LRESULT handle(UINT message, WPARAM first, LPARAM second) {
        switch (message) {
            case WM_KEYDOWN:
            case WM_SYSKEYDOWN:
                keys_.push_back(key_press_of(static_cast<unsigned>(first), static_cast<std::uint32_t>(second)));
                break;
            case WM_ENTERSIZEMOVE:
            case WM_ENTERMENULOOP: ::SetTimer(window_, held_timer, USER_TIMER_MINIMUM, nullptr); break;
            case WM_EXITSIZEMOVE:
            case WM_EXITMENULOOP: ::KillTimer(window_, held_timer); break;
            case WM_TIMER:
                if (first == held_timer && while_held) while_held();
                break;
            default: break;
        }
        const LRESULT result = ::DefSubclassProc(window_, message, first, second);
        if (message == WM_GETMINMAXINFO) {
            const RECT frame = frame_margins();
            auto* sizes = reinterpret_cast<MINMAXINFO*>(second);  // NOLINT(performance-no-int-to-ptr)
            sizes->ptMinTrackSize = {least_size_.x + frame.right - frame.left,
                                     least_size_.y + frame.bottom - frame.top};
        }
        return result;
    }

    HWND window_;
    Point least_size_;
    RECT windowed_{};
    std::deque<KeyPress> keys_;
    std::exception_ptr failure_;
};

}  // namespace

// SFML places a window by its frame and sizes it by its picture, so the area leaves room for the frame and the taskbar.
Monitor primary_monitor() {
    const RECT work = info_of(::MonitorFromPoint({}, MONITOR_DEFAULTTOPRIMARY)).rcWork;
    const RECT frame = frame_margins();
    return {{work.left, work.top, work.right - work.left - (frame.right - frame.left),
             work.bottom - work.top - (frame.bottom - frame.top)},
            std::clamp(static_cast<int>(::GetDpiForSystem() + 48) / 96, 1, 4)};
}

std::unique_ptr<NativeWindow> adopt_window(sf::WindowHandle window, Point least_size) {
    return std::make_unique<Win32Window>(window, least_size);
}

}  // namespace snake::view
