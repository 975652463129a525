// The running program: its start, its signals, its standard streams and what it uses.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>

#include "shared/base/time.hpp"

namespace snake {

// The first call of `main`. From then on the arguments and the standard streams are UTF-8, with lines that end in \n.
void start_program(int& count, char**& words);

// On Windows, Ctrl-C and Ctrl-Break interrupt, and closing the console terminates.
enum class Signal : std::uint8_t { interrupt, terminate, hang_up };

// The handler may only set atomics and wake a Waker. From now on a write to a closed pipe, or past a limit on file
// sizes, only fails. Returns true if the program was started to ignore a hang-up, as by nohup.
bool catch_signals(void (*handler)(Signal));

// From now on a signal only sets this flag.
inline const std::atomic<bool>& catch_stop_requests() {
    static std::atomic<bool> stop{false};
    static std::atomic<bool> under_nohup{false};
    under_nohup = catch_signals([](Signal signal) {
        if (signal != Signal::hang_up || !under_nohup) stop = true;
    });
    return stop;
}

// What has come on standard input, which may be nothing. None at its end. It never blocks.
std::optional<std::string> read_ready_input();

// Writes as much as the reader has room for, and returns how much that was; the next call's text must begin with the
// rest. None if the reader has gone. It never blocks.
std::optional<std::size_t> write_ready_output(std::string_view text);

bool errors_go_to_terminal();

// Never early, and as little late as the system can.
void sleep_until(Time time);

// The cores that this process may run on.
int usable_cores();

double cpu_seconds_used();
std::int64_t resident_memory_bytes();

}  // namespace snake
