// The real client on the keyboards and screens that people have.
#include "client/profile/settings.hpp"
#include "shared/platform/files.hpp"
#include "tests/window/desk.hpp"

namespace snake {
namespace {

// X's key codes, by the labels of a US keyboard. xdotool takes a number for the key in that place.
constexpr const char* w_place = "25";
constexpr const char* a_place = "38";
constexpr const char* s_place = "39";
constexpr const char* d_place = "40";

void await_settings(const Desk& desk, const std::function<bool(const ClientSettings&)>& suit) {
    const std::filesystem::path file = desk.folder / "profile/client.toml";
    await_true("the settings to be saved", [&] { return std::filesystem::exists(file) && suit(read_settings(file)); });
}

void await_size(const Desk& desk, const std::string& size) {
    await_true("a window of " + size,
               [&] { return desk.display.on_window({"getwindowgeometry"}).find(size) != std::string::npos; });
}

}  // namespace

TEST_CASE("steering goes by a key's place, and shortcuts work, in other layouts") {
    for (const auto& [layout, mute_place] : {std::pair{"ru", "58"}, std::pair{"fr", "47"}}) {
        INFO(std::string{layout});
        Desk desk;
        const std::string address = desk.start_server(open_field());
        Onlooker onlooker{address};
        Process client = desk.window({address, "--name", "Kaa"});
        client.await_line("connected to room");
        desk.display.press({"Shift_L"});  // X copies the layout from a keyboard at its first key
        desk.display.run({"setxkbmap", layout});

        const std::map<std::string, std::array<std::string, 2>> clockwise{{"up", {d_place, "right"}},
                                                                          {"right", {s_place, "down"}},
                                                                          {"down", {a_place, "left"}},
                                                                          {"left", {w_place, "up"}}};
        nlohmann::json now = onlooker.await_snakes([](const nlohmann::json& all) { return all[0]["steps"] > 0; })[0];
        for (int turns = 0; turns < 4; ++turns) {
            const auto& [key, expected] = clockwise.at(now["heading"]);
            desk.display.press({key});
            now = onlooker.await_snakes(
                [&](const nlohmann::json& all) { return all[0]["heading"] != now["heading"]; })[0];
            CHECK(now["heading"] == expected);
            const int turned_at = now["steps"];  // on for a few cells, or four turns would bite the tail
            onlooker.await_snakes([&](const nlohmann::json& all) { return all[0]["steps"] > turned_at + 2; });
        }
        desk.display.press({mute_place});
        await_settings(desk, [](const ClientSettings& settings) { return settings.muted; });
    }
}

TEST_CASE("the window opens on a display without RANDR, and opens again at the size it was given") {
    const Desk desk{"800x600", {"-extension", "RANDR"}};
    {
        Process client = desk.window({});
        await_size(desk, "800x600");
        desk.display.on_window({"windowsize", "700", "400"});
        await_settings(desk, [](const ClientSettings& settings) { return settings.window_width == 700; });
        client.signal(SIGTERM);
        CHECK(client.await_exit() == 0);
    }
    const Process again = desk.window({});
    await_size(desk, "700x400");
}

TEST_CASE("the window speaks the system's language, whose locale need not be installed") {
    const Desk desk;
    std::filesystem::create_directories(desk.folder / "profile");
    write_file_atomically(desk.folder / "profile/client.toml", "[network]\nhost_ip = \"127.0.0.1\"\nhost_port = 0\n");
    const Process client = desk.window({}, {"LANG=de_DE.UTF-8", "LC_ALL=es_MX.UTF-8", "LANGUAGE=it"});
    desk.display.press({"Down", "Return", "Return"});  // it asks for a name, and gets none
    await_settings(desk, [](const ClientSettings& settings) { return !settings.name.empty(); });
    CHECK(read_settings(desk.folder / "profile/client.toml").name == "jugador");
}

TEST_CASE("on a dense screen the window opens twice as large") {
    const Desk desk{"3840x2160", {"-dpi", "192"}};
    const Process client = desk.window({});
    await_size(desk, "2560x1440");
}

TEST_CASE("a solo game pauses while its window is minimised or the desktop is shown") {
    const Desk desk;
    Process client = desk.window({"--solo"});
    client.await_line("connected to room");
    desk.display.press({"Shift_L"});
    const auto show_desktop = [&](const char* shown) {
        desk.display.run(
            {"xprop", "-root", "-f", "_NET_SHOWING_DESKTOP", "32c", "-set", "_NET_SHOWING_DESKTOP", shown});
    };
    show_desktop("1");
    client.await_line("paused");
    show_desktop("0");
    client.await_line("playing on");
    desk.display.on_window({"windowunmap"});
    client.await_line("paused");
}

TEST_CASE("scrolling sideways moves no menu") {
    const Desk desk;
    Process client = desk.window({});
    desk.display.on_window({"mousemove", "--window", "%1", "2", "2", "click", "7", "click", "7", "click", "6"});
    desk.display.press({"Return"});
    client.await_line("connected to room");
}

}  // namespace snake
