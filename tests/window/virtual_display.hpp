// An X server of the test's own, so that no display is needed and none is disturbed.
#pragma once

#include <algorithm>
#include <csignal>
#include <stdexcept>

#include "tests/support/process.hpp"

namespace snake {

class VirtualDisplay {
public:
    explicit VirtualDisplay(const std::string& size, const std::vector<std::string>& options = {})
        : server_{command(size, options)}, name_{":" + server_.await_line(is_number)} {}
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;

    // Asked to stop, it removes its socket; killed, it would not.
    ~VirtualDisplay() {
        try {
            server_.signal(SIGTERM);
            server_.await_exit();
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is killed instead
        }
    }

    [[nodiscard]] const std::string& name() const { return name_; }

    // For a window that plays silently. Mesa and fontconfig keep memory to the end, which is no leak of the game's.
    [[nodiscard]] std::vector<std::string> environment() const {
        return {"DISPLAY=" + name_, "ALSOFT_DRIVERS=null", "ASAN_OPTIONS=detect_leaks=0"};
    }

    // Waits for the game's window, and presses keys in it. They are named as X names them.
    void press(std::vector<std::string> keys) const {
        keys.insert(keys.begin(), "key");
        keys.insert(keys.begin(), "xdotool");
        on_window({"windowfocus", "--sync"});
        run(keys);
    }

    // Waits for the game's window, and runs one of xdotool's commands on it. Returns what that printed.
    std::string on_window(std::vector<std::string> words) const {  // NOLINT(modernize-use-nodiscard)
        const std::vector<std::string> search{"xdotool", "search", "--sync", "--onlyvisible", "--name", "Glitch Snake"};
        // A window is mapped a moment before the game listens to it. Its icon comes with its first picture.
        const std::string id = std::to_string(std::stoul(run(search)));
        await_true("the window's first picture",
                   [&] { return run({"xprop", "-id", id, "-len", "8", "_NET_WM_ICON"}).starts_with("_NET_WM_ICON("); });
        words.insert(words.begin(), search.begin(), search.end());
        return run(words);
    }

    std::string run(const std::vector<std::string>& words) const {  // NOLINT(modernize-use-nodiscard)
        Process tool{words, environment()};
        if (tool.await_exit() != 0) throw std::runtime_error{words.front() + " failed: " + tool.output()};
        return tool.output();
    }

private:
    static bool is_number(const std::string& line) {
        return !line.empty() && line.find_first_not_of("0123456789") == std::string::npos;
    }

    static std::vector<std::string> command(const std::string& size, std::vector<std::string> options) {
        options.insert(options.begin(),
                       {"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-nolisten", "tcp", "-noreset"});
        return options;
    }

    Process server_;
    std::string name_;
};

}  // namespace snake
