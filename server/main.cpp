// snake-server: its command line. The work is in server/dedicated.
#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include "server/dedicated/admin_socket.hpp"
#include "server/dedicated/backup.hpp"
#include "server/dedicated/durations.hpp"
#include "server/dedicated/lifecycle.hpp"
#include "server/records/reports.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/this_program.hpp"

namespace snake {
namespace {

constexpr int failure_status = 1;
constexpr int usage_status = 2;

struct Arguments {
    std::vector<std::string> overrides;
    std::optional<std::string> config_file;
    std::optional<std::string> bind;
    std::optional<std::string> port;
    std::optional<std::string> data_dir;
    bool check_config = false;
    bool invite = false;
    AdminCommand admin;
    std::vector<std::string> words;
    std::string file;
    std::string mode;
    std::string day;
    bool history = false;
    bool json = false;

    [[nodiscard]] std::filesystem::path data_folder() const {
        return data_dir ? std::filesystem::path{*data_dir} : user_data_folder() / "server";
    }

    [[nodiscard]] ConfigSources sources() const {
        ConfigSources all{config_file, overrides};
        if (bind) all.overrides.push_back("server.bind=" + *bind);
        if (port) all.overrides.push_back("server.port=" + *port);
        return all;
    }

    [[nodiscard]] StoreAddress store() const { return {data_folder(), load_config(sources()).store_url}; }
};

void add_data_dir(CLI::App& app, Arguments& arguments) {
    app.add_option("--data-dir", arguments.data_dir,
                   "The folder of the key, scores, replays, bans and admin socket "
                   "(default: glitch-snake/server in ~/.local/share, or in %LOCALAPPDATA%)")
        ->type_name("DIR");
}

void add_store_options(CLI::App& app, Arguments& arguments) {
    app.add_option("--config", arguments.config_file, "A TOML file of settings")->type_name("FILE");
    app.add_option("--set", arguments.overrides, "A setting that overrides the file; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    add_data_dir(app, arguments);
}

void add_server_options(CLI::App& app, Arguments& arguments) {
    add_store_options(app, arguments);
    app.add_option("--bind", arguments.bind, "The IPv4 address to listen on (default: all)")->type_name("IP");
    app.add_option("--port", arguments.port, "The UDP and TCP port; 0 picks a free one (default: 7333)")
        ->type_name("N");
    app.add_flag("--invite", arguments.invite, "Print the link to send to friends, and its QR code");
    app.add_flag("--check-config", arguments.check_config, "Check the settings, print them all and exit");
}

void add_record_commands(CLI::App& app, Arguments& arguments) {
    CLI::App& verify = *app.add_subcommand("verify", "Re-run a replay through the rules and print its scores");
    verify.add_option("FILE", arguments.file, "A replay's path, or its name in the store")->required();
    verify.add_flag("--json", arguments.json, "Print JSON, with the round's result");
    add_store_options(verify, arguments);

    std::vector<std::string> modes(all_modes.size());
    std::ranges::transform(all_modes, modes.begin(), [](Mode mode) { return name_of(mode); });
    CLI::App& scores = *app.add_subcommand("scores", "Print the leaderboard: the best score of each leading player");
    scores.add_option("--mode", arguments.mode, "Only this mode")->transform(CLI::IsMember(modes, CLI::ignore_case));
    scores.add_option("--day", arguments.day, "Only this UTC date")
        ->type_name("YYYY-MM-DD")
        ->check([](const std::string& text) { return parse_day(text) ? "" : "write a date as YYYY-MM-DD"; });
    scores.add_flag("--history", arguments.history, "List every result instead, oldest first");
    scores.add_flag("--json", arguments.json, "Print JSON");
    add_store_options(scores, arguments);

    for (CLI::App* command :
         {app.add_subcommand("backup",
                             "Save the key, scores, bans and replays to one file, also while the server runs"),
          app.add_subcommand(
              "restore",
              "Put a backup into the data folder, moving aside what is there, or into an empty PostgreSQL")}) {
        command->add_option("FILE", arguments.file, "The backup")->required();
        add_store_options(*command, arguments);
    }
}

void add_admin_commands(CLI::App& app, Arguments& arguments) {
    CLI::App& admin = *app.add_subcommand("admin", "Talk to the running server")->require_subcommand(0, 1);
    add_data_dir(admin, arguments);
    AdminCommand& command = arguments.admin;
    admin.callback([&command] {  // CLI11's own check would say this of a mistyped command too, and not name it
        if (command.name.empty()) throw CLI::RequiredError{"An admin command, such as status or players,"};
    });
    const auto add = [&](const std::string& name, const std::string& help) {
        CLI::App* added = admin.add_subcommand(name, help)->callback([&command, name] { command.name = name; });
        add_data_dir(*added, arguments);
        return added;
    };
    const auto add_aimed = [&](const std::string& name, const std::string& help, const std::string& target) {
        CLI::App* added = add(name, help);
        added->add_option("TARGET", command.target, target)->required();
        return added;
    };
    const std::string player = "A player's ID, name or identity";
    const std::string reason = "What the player is told";

    add("status", "Show the server and its rooms")->add_flag("--json", command.json, "Print JSON");
    add("players", "List the players")->add_flag("--json", command.json, "Print JSON");
    add("say", "Send a notice to every player")->add_option("TEXT", arguments.words, "The notice")->required();
    add_aimed("kick", "Send a player away", player)->add_option("--reason", command.text, reason);
    add_aimed("mute", "Stop a player's chat and changes of name", player);
    add_aimed("unmute", "Let a player chat again", player);
    CLI::App* ban = add_aimed("ban", "Keep a player out", player + ", an IP address, or a range such as 192.0.2.0/24");
    ban->add_option("--reason", command.text, reason);
    ban->add_option("--for", command.duration, "How long, such as 30m, 12h or 7d (default: for good)")
        ->check([](const std::string& text) {
            return parse_duration(text) ? "" : fmt::format("write {}", duration_format);
        });
    ban->add_flag("--address", command.by_address, "Ban the player's address instead of their identity");
    add_aimed("unban", "Lift a ban", "The identity, address, range or name that `bans` shows");
    add("bans", "List the bans");
    add_aimed("unscore", "Take a player off the leaderboards", player + ", also as `scores` shows them");
    add("reload", "Read the settings again");
    add("drain", "Finish the rounds in play, then exit");
}

int run_command_line(int count, char** words) {
    CLI::App app{"The dedicated server of Glitch Snake. It needs no file to run.", "snake-server"};
    app.set_version_flag("--version", "snake-server " SNAKE_VERSION);
    app.require_subcommand(0, 1);
    Arguments arguments;
    add_server_options(app, arguments);
    add_record_commands(app, arguments);
    add_admin_commands(app, arguments);
    try {
        app.parse(count, words);
    } catch (const CLI::ParseError& error) {
        // CLI11 quotes the words that it cannot place, and one may be a URL with its password.
        if (std::string_view{error.what()}.find("postgres") == std::string_view::npos)
            return app.exit(error) == 0 ? 0 : usage_status;
        throw ConfigError{"give the store as --set store.url=URL, or in the file of --config"};
    }

    if (app.got_subcommand("admin")) {
        if (!arguments.words.empty()) arguments.admin.text = fmt::to_string(fmt::join(arguments.words, " "));
        std::cout << send_admin_command(arguments.data_folder(), arguments.admin);
    } else if (app.got_subcommand("verify")) {
        std::cout << (arguments.json ? verify_json : verify_report)(arguments.file, arguments.store());
    } else if (app.got_subcommand("scores")) {
        const ScoreQuery query{mode_named(arguments.mode), parse_day(arguments.day), arguments.history};
        std::cout << (arguments.json ? scores_json : scores_table)(arguments.store(), query);
    } else if (app.got_subcommand("backup")) {
        std::cout << write_backup(arguments.store(), arguments.file);
    } else if (app.got_subcommand("restore")) {
        std::cout << restore_backup(arguments.store(), arguments.file);
    } else if (arguments.check_config) {
        std::cout << describe(load_config(arguments.sources()));
    } else {
        run_dedicated(arguments.sources(), arguments.data_folder(), arguments.invite);
    }
    if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
    return 0;
}

}  // namespace
}  // namespace snake

int main(int count, char** words) {
    try {
        snake::start_program(count, words);
        return snake::run_command_line(count, words);
    } catch (const snake::ConfigError& error) {
        std::cerr << error.what() << '\n';
        return snake::usage_status;
    } catch (const std::exception& error) {
        std::cerr << "snake-server: " << error.what() << '\n';
        return snake::failure_status;
    }
}
