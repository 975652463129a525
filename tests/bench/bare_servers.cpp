#include "tests/bench/bare_servers.hpp"

#include <unistd.h>

#include <thread>

#include "tests/bench/hosted.hpp"

namespace snake {
namespace {

Duration thread_cpu_time() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

}  // namespace

double cpu_of_ticking(const std::function<void()>& server, const std::function<void()>& clients, Duration length) {
    constexpr Ticks warm_up = std::chrono::seconds{4};
    const Time start = Time::clock::now();
    const std::jthread load{[&](const std::stop_token& stop) {
        pin_thread(::gettid(), 1);
        for (Ticks tick{0}; !stop.stop_requested(); ++tick) {
            std::this_thread::sleep_until(start + tick + (Ticks{1} / 2.0));
            clients();
        }
    }};
    Duration used{};
    std::jthread{[&] {
        pin_thread(::gettid(), 0);
        for (Ticks tick{0}; tick < warm_up + length; ++tick) {
            std::this_thread::sleep_until(start + tick);
            if (tick == warm_up) used = -thread_cpu_time();
            server();
        }
        used += thread_cpu_time();
    }}.join();
    return std::chrono::duration<double>{used} / length;
}

}  // namespace snake
