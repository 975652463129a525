#include "client/desktop/main_loop.hpp"

#include "client/desktop/speaker.hpp"
#include "shared/platform/this_program.hpp"

namespace snake::view {
namespace {

// Saves the window's size once the player has stopped dragging it.
class SizeMemory {
public:
    explicit SizeMemory(Point size) : saved_{size}, latest_{size} {}

    void update(App& app, Point size, Time now) {
        constexpr std::chrono::milliseconds settling{500};
        if (app.settings().full_screen) size = saved_;
        if (std::exchange(latest_, size) != size) resized_at_ = now;
        if (now - resized_at_ > settling) save(app);
    }

    void save(App& app) {
        if (std::exchange(saved_, latest_) == latest_) return;
        app.profile().change_settings([&](ClientSettings& settings) {
            settings.window_width = std::min(saved_.x, largest_window_side);
            settings.window_height = std::min(saved_.y, largest_window_side);
        });
    }

private:
    Point saved_;
    Point latest_;
    Time resized_at_;
};

}  // namespace

void run_in_window(App& app, Window& window, const std::atomic<bool>& stop) {
    // SFML does not tell when a window is uncovered, so even a still picture is shown again now and then.
    constexpr std::chrono::seconds repaint_interval{2};
    constexpr std::chrono::seconds still_after{2};

    Loudspeaker speaker;
    if (!speaker.works()) app.notify("There is no audio device, so the game is silent.");
    SizeMemory size_memory{window.surface().size};
    Picture picture;
    Picture shown;
    Time due = std::chrono::steady_clock::now();
    Time changed_at = due;
    Time shown_at = due;
    const auto play_frame = [&] {
        const Time now = std::chrono::steady_clock::now();
        const ClientSettings& settings = app.settings();

        size_memory.update(app, window.surface().size, now);
        if (window.visible()) {
            Canvas canvas{picture, window.surface()};
            for (const Sound sound : app.frame(now, canvas)) speaker.play(sound, settings.muted ? 0 : settings.volume);
            if (picture != shown) changed_at = now;
            if (changed_at == now || now - shown_at > repaint_interval) {
                window.show(picture);
                std::swap(picture, shown);
                shown_at = now;
            }
        } else {
            app.update_unseen(now);
            shown = {};
        }
    };
    window.while_held([&] {
        if (app.running()) play_frame();
    });
    while (app.running() && !stop) {
        for (const UserInput& input : window.poll()) app.handle(input);
        window.set_full_screen(app.settings().full_screen);
        play_frame();

        const Time now = std::chrono::steady_clock::now();
        const bool resting = !window.visible() || now - changed_at > still_after;
        const int rate = resting ? ticks_per_second : app.settings().frame_rate;
        due = std::max(due + (Duration{std::chrono::seconds{1}} / rate), now);
        sleep_until(due);
    }
    window.while_held({});
    size_memory.save(app);
}

}  // namespace snake::view
