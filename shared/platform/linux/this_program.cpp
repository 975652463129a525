#include "shared/platform/this_program.hpp"

#include <poll.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <ctime>
#include <fstream>
#include <thread>

namespace snake {
namespace {

std::atomic<void (*)(Signal)> signal_handler{nullptr};

template <Signal which>
void on_signal(int /*number*/) {
    const int interrupted_errno = errno;
    signal_handler.load()(which);
    errno = interrupted_errno;
}

// Polling spares setting O_NONBLOCK, which would also change the descriptor for the parent process.
bool ready(int descriptor, short events) {
    pollfd watched{.fd = descriptor, .events = events};
    return ::poll(&watched, 1, 0) > 0;
}

}  // namespace

void start_program(int& /*count*/, char**& /*words*/) {}

bool catch_signals(void (*handler)(Signal)) {
    signal_handler = handler;
    for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
    static_cast<void>(std::signal(SIGINT, on_signal<Signal::interrupt>));
    static_cast<void>(std::signal(SIGTERM, on_signal<Signal::terminate>));
    return std::signal(SIGHUP, on_signal<Signal::hang_up>) == SIG_IGN;
}

std::optional<std::string> read_ready_input() {
    if (!ready(STDIN_FILENO, POLLIN)) return "";
    std::string block(PIPE_BUF, '\0');
    const ssize_t size = ::read(STDIN_FILENO, block.data(), block.size());
    if (size <= 0) return std::nullopt;
    return block.substr(0, static_cast<std::size_t>(size));
}

std::optional<std::size_t> write_ready_output(std::string_view text) {
    std::size_t done = 0;
    while (done < text.size() && ready(STDOUT_FILENO, POLLOUT)) {
        // A pipe that polls as writable has room for PIPE_BUF bytes, and perhaps no more.
        const ssize_t size = ::write(STDOUT_FILENO, &text[done], std::min<std::size_t>(text.size() - done, PIPE_BUF));
        if (size < 0) return std::nullopt;
        done += static_cast<std::size_t>(size);
    }
    return done;
}

bool errors_go_to_terminal() { return ::isatty(STDERR_FILENO) == 1; }

void sleep_until(Time time) { std::this_thread::sleep_until(time); }

int usable_cores() {
    cpu_set_t cores{};
    ::sched_getaffinity(0, sizeof cores, &cores);
    return std::max(1, CPU_COUNT(&cores));
}

double cpu_seconds_used() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

std::int64_t resident_memory_bytes() {
    std::int64_t mapped_pages = 0;
    std::int64_t resident_pages = 0;
    std::ifstream{"/proc/self/statm"} >> mapped_pages >> resident_pages;
    return resident_pages * ::sysconf(_SC_PAGESIZE);
}

}  // namespace snake
