// snake-bot: the real client without a window.
#include <csignal>
#include <iostream>
#include <map>

#include <CLI/CLI.hpp>

#include "client/bot/swarm.hpp"
#include "client/netcode/flags.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/key_file.hpp"
#include "shared/platform/routes.hpp"

namespace snake {
namespace {

constexpr int most_bots = 4000;
constexpr int most_rounds = 1'000'000;
constexpr double most_seconds = 1e9;

std::atomic<bool> stop_requested{false};

void prepare_process() {
    const auto stop = [](int /*signal*/) { stop_requested = true; };
    static_cast<void>(std::signal(SIGINT, stop));
    static_cast<void>(std::signal(SIGTERM, stop));
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));  // a reader that goes away ends the run like any other stop

    raise_open_file_limit();  // each bot has a socket, and two while it resumes
}

int run(int argc, char** argv) {
    SwarmOptions options;
    std::string address;
    std::optional<double> seconds;
    std::optional<std::string> identity_file;
    std::string strength{name_of(options.strength)};
    std::map<std::string, Strength> strengths;
    for (const Strength one : all_strengths) strengths.emplace(name_of(one), one);

    CLI::App app{"Plays Glitch Snake without a window, steered by the built-in bot or by another program.",
                 "snake-bot"};
    app.set_version_flag("--version", "snake-bot " SNAKE_VERSION);
    app.add_option("ADDRESS", address, "The server, as host, host:port or a link")->required();
    app.add_option("--name", options.join.name, "The player's name");
    app.add_option("--room", options.join.room, "The room to join");
    app.add_option("--password", options.join.password, "The server's password");
    app.add_flag("--spectate", options.join.spectate, "Watch without a snake");
    app.add_option("--count", options.count, "How many clients to run")->check(CLI::Range(1, most_bots));
    app.add_option("--seconds", seconds, "Leave after this long")->check(CLI::Range(0.001, most_seconds));
    app.add_option("--rounds", options.rounds, "Leave when this many rounds that it played have ended")
        ->check(CLI::Range(1, most_rounds));
    app.add_option("--identity", identity_file, "Keep the player's key in this file, which is made if need be")
        ->type_name("FILE");
    app.add_option("--strength", strength, "How well the built-in bot plays")
        ->transform(CLI::IsMember(strengths, CLI::ignore_case))
        ->capture_default_str();
    app.add_flag("--json", options.json, "End with one JSON line of totals");
    app.add_flag("--stdio", options.stdio, "Read up, down, left or right from standard input, and write JSON lines");

    ServerAddress target;
    try {
        app.parse(argc, argv);
        check_join_flags(options.join.name, options.join.room, options.join.password);
        if (options.stdio && options.count > 1)
            throw std::invalid_argument{"--stdio steers one client, so --count must be 1."};
        if (identity_file && options.count > 1)
            throw std::invalid_argument{"--identity holds one player's key, so --count must be 1."};
        target = parse_address(address);
        fill_from_link(target, options.join.name, options.join.room);
        if (target.damaged && options.join.room.empty())
            throw std::invalid_argument{std::string{damaged_link_text} + " Give the code with --room party=CODE."};
        if (app.count("--name") == 0 && options.join.name.empty()) options.join.name = "snake-bot";
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::invalid_argument& error) {
        std::cerr << "snake-bot: " << error.what() << '\n';
        return 2;
    }
    if (identity_file) options.identity = load_or_create_identity(*identity_file);
    options.routes = find_routes(target);
    options.strength = strengths.at(strength);
    if (seconds) options.duration = std::chrono::round<Duration>(std::chrono::duration<double>{*seconds});

    prepare_process();
    const SwarmResult result = run_swarm(options, stop_requested);
    if (result.farewell) std::cerr << "snake-bot: " << *result.farewell << '\n';
    for (const std::string& failure : result.failures) std::cerr << "snake-bot: " << failure << '\n';
    return result.failures.empty() ? 0 : 1;
}

}  // namespace
}  // namespace snake

int main(int argc, char** argv) {
    try {
        return snake::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "snake-bot: " << error.what() << '\n';
        return 1;
    }
}
