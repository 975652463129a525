#include "tests/bench/hosted.hpp"

#include <sched.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include <fmt/format.h>

#include "shared/platform/http/http.hpp"

namespace snake {
namespace {

Address address_after(const std::string& output, std::string_view words) {
    const std::size_t port = output.find(':', output.find(words)) + 1;
    return {loopback_ip, static_cast<std::uint16_t>(std::stoi(output.substr(port)))};
}

}  // namespace

Duration cpu_time_of(pid_t process) {
    clockid_t clock{};
    timespec time{};
    if (::clock_getcpuclockid(process, &clock) != 0 || ::clock_gettime(clock, &time) != 0)
        throw std::runtime_error{"the process is gone"};
    return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

double resident_mebibytes_of(pid_t process) {
    double pages = 0;
    std::ifstream{fmt::format("/proc/{}/statm", process)} >> pages >> pages;
    return pages * static_cast<double>(::sysconf(_SC_PAGESIZE)) / (1 << 20);
}

void pin_thread(pid_t thread, int core) {
    cpu_set_t cores{};
    CPU_SET(static_cast<std::size_t>(core), &cores);
    ::sched_setaffinity(thread, sizeof cores, &cores);
}

void pin(pid_t process, int core) {
    for (const auto& thread : std::filesystem::directory_iterator{fmt::format("/proc/{}/task", process)})
        pin_thread(std::stoi(thread.path().filename()), core);
}

Hosted::Hosted(int max_players, int seats)
    : process_{{program("snake-server"), "--bind", "127.0.0.1", "--port", "0", "--data-dir", folder_.path(), "--set",
                "http.port=0", "--set", fmt::format("server.max_players={}", max_players), "--set",
                fmt::format("server.per_address={}", max_players), "--set",
                fmt::format("server.max_rooms={}", max_players), "--set", fmt::format("room.seats={}", seats)}} {
    const auto has = [&](std::string_view words) { return process_.output().find(words) != std::string::npos; };
    process_.await_line([&](const std::string& /*line*/) { return has("listening on ") && has("serving HTTP on "); });
    game_ = address_after(process_.output(), "listening on ");
    http_ = address_after(process_.output(), "serving HTTP on ");
}

Hosted::Metrics Hosted::metrics() const {
    Metrics metrics;
    const auto reply = send_request(http_, {.method = "GET", .path = "/metrics"}, test_patience);
    if (!reply) throw std::runtime_error{"the server does not answer over HTTP"};
    std::istringstream lines{reply->body};
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("snake_"))
            metrics[line.substr(0, line.rfind(' '))] = std::stod(line.substr(line.rfind(' ')));
    }
    return metrics;
}

}  // namespace snake
