// What a three-minute round of 16 snakes costs to record, keep, verify and seek in.
#include "shared/replay/replay.hpp"

#include <fmt/core.h>

#include "server/records/records.hpp"
#include "server/records/verify.hpp"
#include "shared/protocol/codec.hpp"
#include "tests/bench/allocations.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

Milliseconds time_of(auto&& work) {
    const Time start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
}

Milliseconds median_time_of(auto&& work) {
    std::array<Milliseconds, 21> times{};
    for (Milliseconds& time : times) time = time_of(work);
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void measure_reading() {
    const Bytes file = recorded_round({}, 1);
    const Replay replay{file};
    Milliseconds slowest_seek{};
    for (Ticks position{0}; position <= replay.length(); ++position) {
        slowest_seek = std::max(slowest_seek, time_of([&] { return replay.world_at(position); }));
    }
    const Milliseconds verifying = median_time_of([&] { verify(file); });
    fmt::print("| Size | {:.1f} kB | under 100 kB |\n", static_cast<double>(file.size()) / 1000);
    fmt::print("| Verify | {:.1f} ms, {:.0f} times as fast as play | 2,000 times |\n", verifying.count(),
               replay.length() / verifying);
    fmt::print("| Open | {:.1f} ms | |\n", median_time_of([&] { return Replay{file}; }).count());
    fmt::print("| Slowest seek, of one to every tick | {:.2f} ms | under 50 ms |\n", slowest_seek.count());
}

// The game thread's share, with the real writing thread behind it.
void measure_recording() {
    const TempFolder folder;
    Records records{{folder.path()}, [](const std::string& line) { fmt::print(stderr, "{}\n", line); }};
    BotGame game{{}, 1};
    const auto observer = records.observe({"arena", test_day, 1, &game.world});
    observer->identify({0}, identity_in({0}));
    Milliseconds spent{};
    std::uint64_t allocated = 0;
    while (!game.over()) {
        const Delta& delta = game.tick();
        const Bytes encoded = encode(delta);
        const std::uint64_t before = allocations_by_this_thread();
        spent += time_of([&] { observer->on_tick(game.commands, delta, encoded, game.world); });
        allocated += allocations_by_this_thread() - before;
    }
    fmt::print("| Recording, on the game thread | {:.2f} µs a tick | |\n",
               1000 * spent.count() / game.world.tick.value);
    fmt::print("| Its allocations in the whole round | {} | |\n", allocated);
}

}  // namespace
}  // namespace snake

int main() try {
    fmt::print("| A three-minute replay of 16 snakes | Measured | Target |\n|---|---|---|\n");
    snake::measure_reading();
    snake::measure_recording();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
