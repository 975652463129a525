// snake-bot: the real client without a window, and matches between bots.
#include <iostream>

#include <CLI/CLI.hpp>

#include "client/bot/match_command.hpp"
#include "client/bot/swarm.hpp"
#include "client/netcode/flags.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/key_file.hpp"
#include "shared/platform/routes.hpp"
#include "shared/platform/this_program.hpp"

namespace snake {
namespace {

constexpr int most_bots = 4000;
constexpr int most_rounds = 1'000'000;
constexpr double most_seconds = 1e9;
constexpr int most_games = 100'000'000;
constexpr int most_jobs = 256;
constexpr int longest_timeout_ms = 3'600'000;  // time enough to stop a player in a debugger

const std::string server_group = "On a server";
const std::string match_group = "In a match";

struct ServerFlags {
    SwarmOptions options;
    std::optional<std::string> address;
    std::optional<double> seconds;
    std::optional<std::string> identity_file;
    std::optional<std::string> player;
    std::string strength{name_of(Strength::normal)};
};

void add_server_flags(CLI::App& app, ServerFlags& flags) {
    SwarmOptions& options = flags.options;
    std::vector<std::string> strengths;
    strengths.reserve(all_strengths.size());
    for (const Strength one : all_strengths) strengths.emplace_back(name_of(one));

    app.option_defaults()->group(server_group);
    app.add_option("ADDRESS", flags.address, "The server, as host, host:port or a link");
    app.add_option("--name", options.name, "The player's name");
    app.add_option("--room", options.room, "The room to join");
    app.add_option("--password", options.password, "The server's password");
    app.add_flag("--spectate", options.spectate, "Watch without a snake");
    app.add_option("--count", options.count, "How many clients to run")->check(CLI::Range(1, most_bots));
    app.add_option("--seconds", flags.seconds, "Leave after this long")->check(CLI::Range(0.001, most_seconds));
    app.add_option("--rounds", options.rounds, "Leave when this many rounds that it played have ended")
        ->check(CLI::Range(1, most_rounds));
    app.add_option("--identity", flags.identity_file, "Keep the player's key in this file, which is made if need be")
        ->type_name("FILE");
    app.add_option("--strength", flags.strength, "How well the built-in bot plays")
        ->transform(CLI::IsMember(strengths, CLI::ignore_case))
        ->capture_default_str();
    app.add_flag("--stdio", options.stdio, "Read up, down, left or right from standard input, and write JSON lines");
    app.add_option("--player", flags.player, "Let this player steer")
        ->type_name("PLAYER")
        ->excludes("--strength", "--stdio");
}

void add_match_flags(CLI::App& app, MatchFlags& flags) {
    MatchOptions& options = flags.options;
    const CLI::Range side{min_match_side, max_side};

    app.option_defaults()->group(match_group);
    app.add_option("--match", flags.players, "Play these against each other, with no server")->type_name("PLAYER");
    app.add_option("--games", options.games, "How many games")->check(CLI::Range(1, most_games))->capture_default_str();
    app.add_option("--mode", flags.mode, group_mode_names())->capture_default_str();
    app.add_option("--width", options.width, "Of the board, ring and lane included")
        ->check(side)
        ->capture_default_str();
    app.add_option("--height", options.height, "Likewise")->check(side)->capture_default_str();
    app.add_option("--map", flags.map, "A built-in map or a map's file, which sets the size");
    app.add_option("--seed", flags.seed, "Repeat the openings of an earlier match")->type_name("N");
    app.add_option("--timeout", flags.timeout_ms, "Milliseconds for a move")
        ->check(CLI::Range(1, longest_timeout_ms))
        ->capture_default_str();
    app.add_option("--replays", flags.replays, "Keep each game's replay in this folder")->type_name("DIR");
    app.add_option("--jobs", flags.jobs, "Games at once: one for each core, or with a Battlesnake one")
        ->check(CLI::Range(1, most_jobs));
}

void refuse_group(const CLI::App& app, const std::string& group, const std::string& cause) {
    for (const CLI::Option* option : app.parse_order()) {
        if (option->get_group() == group) throw std::invalid_argument{option->get_name() + cause};
    }
}

// Completes `flags.options` but for what needs the disk or the network. Throws std::invalid_argument.
ServerAddress check_server_flags(ServerFlags& flags, bool name_given) {
    SwarmOptions& options = flags.options;
    if (!flags.address) throw std::invalid_argument{"Give a server's ADDRESS, or --match and its players. See --help."};
    check_join_flags(options.name, options.room, options.password);
    options.player = parse_player(flags.player.value_or("snake-bot=" + flags.strength));
    if (options.count > 1) {
        if (options.stdio) throw std::invalid_argument{"--stdio steers one client, so --count must be 1."};
        if (flags.identity_file)
            throw std::invalid_argument{"--identity holds one player's key, so --count must be 1."};
        if (!std::holds_alternative<Strength>(options.player.kind))
            throw std::invalid_argument{"A program or a Battlesnake steers one client, so --count must be 1."};
    }
    ServerAddress target = parse_address(*flags.address);
    fill_from_link(target, options.name, options.room);
    if (target.damaged && options.room.empty())
        throw std::invalid_argument{std::string{damaged_link_text} + " Give the code with --room party=CODE."};
    if (!name_given && options.name.empty()) options.name = options.player.name;
    if (flags.seconds) options.duration = std::chrono::round<Duration>(std::chrono::duration<double>{*flags.seconds});
    return target;
}

int play_on_server(ServerFlags& flags, const ServerAddress& target) {
    if (flags.identity_file) flags.options.identity = load_or_create_identity(*flags.identity_file);
    flags.options.routes = find_routes(target);
    raise_open_file_limit();  // each bot has a socket, and two while it resumes
    const SwarmResult result = run_swarm(flags.options, catch_stop_requests());
    if (result.farewell) std::cerr << "snake-bot: " << *result.farewell << '\n';
    for (const std::string& failure : result.failures) std::cerr << "snake-bot: " << failure << '\n';
    return result.failures.empty() ? 0 : 1;
}

int run(int argc, char** argv) {
    ServerFlags server;
    MatchFlags match;
    CLI::App app{"Plays Glitch Snake without a window: on a server, or in a match between bots.", "snake-bot"};
    app.footer("A PLAYER is easy, normal or hard, a Battlesnake's http:// URL, or a command. NAME=PLAYER names it.");
    app.set_version_flag("--version", "snake-bot " SNAKE_VERSION);
    app.add_flag("--json", server.options.json, "End with one JSON line of totals");
    add_server_flags(app, server);
    add_match_flags(app, match);

    std::optional<MatchOptions> match_options;
    ServerAddress target;
    try {
        app.parse(argc, argv);
        if (app.count("--match") > 0) {
            refuse_group(app, server_group, " is for play on a server, and --match needs none.");
            if (match.map && app.count("--width") + app.count("--height") > 0)
                throw std::invalid_argument{"A map has its own size, so --map takes no --width or --height."};
            match_options = match_options_from(match);
        } else {
            refuse_group(app, match_group, " goes with --match.");
            target = check_server_flags(server, app.count("--name") > 0);
        }
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::invalid_argument& error) {
        std::cerr << "snake-bot: " << error.what() << '\n';
        return 2;
    }
    return match_options ? run_match(*match_options, server.options.json) : play_on_server(server, target);
}

}  // namespace
}  // namespace snake

int main(int argc, char** argv) {
    try {
        snake::start_program(argc, argv);
        return snake::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "snake-bot: " << error.what() << '\n';
        return 1;
    }
}
