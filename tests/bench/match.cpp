// How fast the real snake-bot plays matches, in tron on 25x25.
#include <fmt/core.h>
#include <sys/resource.h>

#include "tests/bot/players.hpp"

namespace snake {
namespace {

// User and system time of all that this program has started and awaited, and of what they in turn have.
double cpu_seconds_of_children() {
    rusage usage{};
    ::getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
}

void measure(std::string_view label, int games, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--games", std::to_string(games), "--seed", "1", "--json"});
    const double cpu_before = cpu_seconds_of_children();
    const auto began = std::chrono::steady_clock::now();
    const nlohmann::json table = BotRun{arguments}.json();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
    fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.1f}% | {:.1f}% |\n", label, games, games / elapsed.count(),
               games / (cpu_seconds_of_children() - cpu_before),
               100 * table["players"][0]["wins"].get<double>() / games, 100 * table["draws"].get<double>() / games);
}

}  // namespace
}  // namespace snake

int main() try {
    using namespace snake;
    fmt::print(
        "| Players | Games | A second | A second of CPU | The first wins | Draws |\n|---|---|---|---|---|---|\n");
    measure("`hard` and `easy`, on one core", 2000, {"--match", "hard", "easy", "--jobs", "1"});
    measure("`hard` and `easy`", 2000, {"--match", "hard", "easy"});
    measure("`hard` and `normal`", 1000, {"--match", "hard", "normal"});
    measure("Two copies of the Python example", 100, {"--match", example_player, example_player});
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
