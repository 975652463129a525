// What a frame costs at 1920x1080 in software rendering, and what a still screen costs.
#include <fmt/core.h>

#include <ctime>
#include <numeric>
#include <thread>

#include "client/desktop/window.hpp"
#include "client/view/scene/bot_game.hpp"
#include "client/view/scene/game_view.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/window/virtual_display.hpp"

namespace snake::view {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

Milliseconds read_clock(clockid_t clock) {
    timespec time{};
    ::clock_gettime(clock, &time);
    return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

double timed(clockid_t clock, auto&& work) {
    const Milliseconds start = read_clock(clock);
    work();
    return (read_clock(clock) - start).count();
}

double mean_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double percentile_99(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() * 99 / 100];
}

// Ten seconds of a game a minute old, as seen by whoever has eaten most, and so has the most glitches.
void measure_game(Window& window, std::uint16_t seats) {
    constexpr Duration frame_time = Duration{std::chrono::seconds{1}} / 60;
    const ClientSettings settings;
    BotGame game{{.width = 0, .height = 0, .seats = seats}, 1};
    for (int quarter = 0; quarter < 4 * 60; ++quarter) game.advance(Accumulator::longest_gap);
    const std::vector<Seat>& sitters = game.advance({}).world->seats;
    const auto fattest =
        std::ranges::max_element(sitters, {}, [](const Seat& seat) { return seat.snake ? seat.snake->eaten : 0; });
    const SeatId own{static_cast<std::uint16_t>(fattest - sitters.begin())};

    GameView view{1};
    Picture picture;
    std::vector<double> building;
    std::vector<double> whole;
    std::vector<double> drawing;
    const auto build = [&](const Frame& frame) {
        view.advance(frame, frame_time, settings);
        Canvas canvas{picture, window.surface()};
        view.draw(canvas, view.begin(canvas), frame, {.room = "bench", .hi_score = 0}, settings);
        view.finish(canvas);
    };
    for (int count = 0; count < 10 * 60; ++count) {
        // The bots' thinking is a server's work, so laying the snakes out is timed apart, in a call that plays no tick.
        const double layout = timed(CLOCK_THREAD_CPUTIME_ID, [&] { game.advance({}); });
        Frame& frame = game.advance(frame_time);
        frame.own = own;
        whole.push_back(layout + timed(CLOCK_MONOTONIC, [&] {
                            building.push_back(layout + timed(CLOCK_THREAD_CPUTIME_ID, [&] { build(frame); }));
                            window.poll();
                            drawing.push_back(timed(CLOCK_PROCESS_CPUTIME_ID, [&] { window.show(picture); }));
                        }));
    }
    fmt::print("| {} | {:.2f} ms | {:.2f} ms | {:.1f} ms | {:.1f} ms | {:.1f} ms | {:.0f} |\n", seats,
               mean_of(building), percentile_99(building), mean_of(drawing), mean_of(whole), percentile_99(whole),
               1000 / mean_of(whole));
}

void measure_still_screen(const VirtualDisplay& display) {
    constexpr std::chrono::seconds settling{4};
    constexpr std::chrono::seconds span{10};
    const TempFolder profile;
    const Process client{{program("snake-client"), "--profile", profile.path()}, display.environment()};
    display.press({"Up", "Up", "Up", "Return"});
    std::this_thread::sleep_for(settling);
    clockid_t clock{};
    ::clock_getcpuclockid(client.id(), &clock);
    const Milliseconds used{timed(clock, [&] { std::this_thread::sleep_for(span); })};
    fmt::print("\nThe settings screen, left alone, takes {:.1f}% of a core, its audio mixer included.\n",
               100 * used / span);
}

void measure_frames() {
    const VirtualDisplay display{"1920x1080"};
    ::setenv("DISPLAY", display.name().c_str(), 1);
    fmt::print(
        "| Snakes | Building a frame, CPU | 99% | Drawing it in software, CPU | Both, by the clock | 99% | Frames a "
        "second, uncapped |\n"
        "|---|---|---|---|---|---|---|\n");
    {
        Window window{{1920, 1080}};
        measure_game(window, 16);
        measure_game(window, 1000);
    }
    measure_still_screen(display);
}

}  // namespace
}  // namespace snake::view

int main() try {
    snake::view::measure_frames();
    static_cast<void>(std::fflush(stdout));
    std::_Exit(0);  // SFML's globals would look for the display, which has gone
} catch (const std::exception& error) {
    fmt::print(stderr, "bench-frame: {}\n", error.what());
    return 1;
}
