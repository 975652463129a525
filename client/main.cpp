// snake-client: the game.
#include <CLI/CLI.hpp>

#include "client/desktop/desktop_platform.hpp"
#include "client/desktop/main_loop.hpp"
#include "client/desktop/native.hpp"
#include "client/netcode/flags.hpp"
#include "client/view/screens/screens.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/this_program.hpp"

namespace snake {
namespace {

struct Flags {
    std::string address;
    std::string name;
    std::string room;
    std::string password;
    bool spectate = false;
    bool solo = false;
    bool big_screen = false;
    std::string replay;
    std::string profile;
    std::pair<int, int> size{0, 0};
};

void describe_flags(CLI::App& line, Flags& flags) {
    line.set_version_flag("--version", "snake-client " SNAKE_VERSION);
    auto* address = line.add_option("ADDRESS", flags.address,
                                    "Join this server at once: host, host:port or a link; or watch a replay's link");
    line.add_option("--name", flags.name, "The player's name, in place of the saved one");
    line.add_option("--room", flags.room, "The room to join; with --solo, the mode");
    line.add_option("--password", flags.password, "The server's password");
    line.add_flag("--spectate", flags.spectate, "Watch without a snake");
    auto* solo = line.add_flag("--solo", flags.solo, "Play against bots at once")->excludes(address);
    auto* big = line.add_flag("--big-screen", flags.big_screen,
                              "Show a party to a room full of phones; without ADDRESS, host it")
                    ->excludes(solo);
    line.add_option("--replay", flags.replay, "Watch a replay")->type_name("FILE")->excludes(address, solo, big);
    line.add_option("--profile", flags.profile, "Keep settings, identity and hi-scores here")->type_name("DIR");
    line.add_option("--size", flags.size, "The window's size, such as 1280x720")
        ->delimiter('x')
        ->type_name("WxH")
        ->check(CLI::Range(view::smallest_side, largest_window_side));
}

// Also takes the room and the name from a link. Throws std::invalid_argument.
void check_flags(Flags& flags) {
    check_join_flags(flags.name, flags.room, flags.password);
    if (!flags.address.empty()) fill_from_link(parse_address(flags.address), flags.name, flags.room);
    if (flags.solo && !flags.room.empty() && !mode_named(flags.room)) {
        throw std::invalid_argument{"With --solo, --room is a mode: daily, " + group_mode_names() + "."};
    }
    const bool unused_password = !flags.password.empty() && !flags.big_screen;
    if (flags.address.empty() && !flags.solo && (flags.spectate || !flags.room.empty() || unused_password)) {
        throw std::invalid_argument{"--room, --password and --spectate need an ADDRESS or --solo."};
    }
}

void open_first_screens(view::App& app, const Flags& flags) {
    app.open(view::title_screen(app));
    if (!flags.replay.empty()) return app.open(view::replay_screen(app, flags.replay));
    view::Destination to{view::RemoteServer{flags.address, flags.password, true}, flags.room};
    if (flags.spectate) to.role = view::ScreenRole::spectator;
    if (flags.big_screen) to.role = view::ScreenRole::big_screen;
    if (!flags.address.empty()) return app.open(view::link_screen(app, to, parse_address(flags.address)));
    if (!flags.solo && !flags.big_screen) return;
    to.server = (flags.solo ? view::solo_destination(app) : view::hosted_party_destination(app, flags.password)).server;
    app.open(view::link_screen(app, to, {}));
}

void play(const Flags& flags) {
    const std::atomic<bool>& quit_requested = catch_stop_requests();
    Profile profile{flags.profile.empty() ? ProfileFolders{user_config_folder(), user_data_folder()}
                                          : ProfileFolders{flags.profile, flags.profile}};
    view::Platform platform = view::desktop_platform(profile.games_folder(), view::system_languages());
    platform.key_label = view::key_label;
    platform.copy_text = view::copy_to_clipboard;
    view::App app{profile, std::move(platform)};
    app.visit().name = clean_text(flags.name, max_name_characters);
    open_first_screens(app, flags);
    const view::Point saved_size{profile.settings().window_width, profile.settings().window_height};
    view::Window window{flags.size.first > 0 ? view::Point{flags.size.first, flags.size.second} : saved_size};
    view::run_in_window(app, window, quit_requested);
    if (app.failure()) throw std::runtime_error{*app.failure()};
}

int run_client(int argc, char** argv) {
    Flags flags;
    CLI::App line{"Glitch Snake: networked Snake in which lag never steers you. With no arguments it shows the menu.",
                  "snake-client"};
    describe_flags(line, flags);
    try {
        line.parse(argc, argv);
        check_flags(flags);
    } catch (const CLI::ParseError& error) {
        return line.exit(error) == 0 ? 0 : 2;
    } catch (const std::invalid_argument& error) {
        view::report_failure(error.what());
        return 2;
    }
    play(flags);
    return 0;
}

}  // namespace
}  // namespace snake

int main(int argc, char** argv) {
    try {
        snake::start_program(argc, argv);
        return snake::run_client(argc, argv);
    } catch (const std::exception& error) {
        snake::view::report_failure(error.what());
        return 1;
    }
}
