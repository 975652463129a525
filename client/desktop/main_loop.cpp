#include "client/desktop/main_loop.hpp"

#include <thread>

#include "client/desktop/speaker.hpp"

namespace snake::view {

void run_in_window(App& app, Window& window, const std::atomic<bool>& stop) {
    // SFML does not tell when a window is uncovered, so even a still picture is shown again now and then.
    constexpr std::chrono::seconds repaint_interval{2};
    constexpr std::chrono::seconds still_after{2};

    Speaker speaker;
    if (!speaker.works()) app.notify("There is no audio device, so the game is silent.");
    Picture picture;
    Picture shown;
    Time due = std::chrono::steady_clock::now();
    Time changed_at = due;
    Time shown_at = due;
    while (app.running() && !stop) {
        for (const UserInput& input : window.poll()) app.handle(input);
        const Time now = std::chrono::steady_clock::now();
        const ClientSettings& settings = app.settings();

        window.set_full_screen(settings.full_screen);
        Canvas canvas{picture, window.size(), window.glyph_width()};
        for (const Sound sound : app.frame(now, canvas)) speaker.play(sound, settings.muted ? 0 : settings.volume);
        if (picture != shown) changed_at = now;
        if (changed_at == now || now - shown_at > repaint_interval) {
            window.show(picture);
            std::swap(picture, shown);
            shown_at = now;
        }

        const int rate = now - changed_at > still_after ? ticks_per_second : settings.frame_rate;
        due = std::max(due + (Duration{std::chrono::seconds{1}} / rate), std::chrono::steady_clock::now());
        std::this_thread::sleep_until(due);
    }
}

}  // namespace snake::view
