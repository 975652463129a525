// The real executables, with the window on a virtual display.
#include <doctest/doctest.h>

#include <cmath>
#include <cstring>

#include "client/view/sound/synth.hpp"
#include "shared/platform/enet/udp_listener.hpp"
#include "shared/platform/files.hpp"
#include "tests/window/desk.hpp"

using namespace snake;
using nlohmann::json;

namespace {

std::vector<std::int16_t> samples_in(const std::filesystem::path& wave_file) {
    const std::string bytes = read_file(wave_file, std::size_t{1} << 26U);
    const std::size_t chunk = bytes.find("data");
    if (chunk == std::string::npos || bytes.size() < chunk + 10) return {};
    std::vector<std::int16_t> samples((bytes.size() - chunk - 8) / 2);
    std::memcpy(samples.data(), bytes.data() + chunk + 8, 2 * samples.size());
    return samples;
}

// 1 for the same waveform at any loudness.
double likeness(std::span<const std::int16_t> heard, std::span<const std::int16_t> wanted) {
    double product = 0;
    double heard_energy = 1;
    double wanted_energy = 1;
    for (std::size_t index = 0; index < wanted.size(); index += 7) {
        product += heard[index] * wanted[index];
        heard_energy += heard[index] * heard[index];
        wanted_energy += wanted[index] * wanted[index];
    }
    return product / std::sqrt(heard_energy * wanted_energy);
}

// Compares each variant with the recording wherever a silence ends.
bool holds(std::span<const std::int16_t> recording, view::Sound sound) {
    constexpr std::size_t slack = 64;
    std::size_t silence = 0;
    for (std::size_t at = 0; at < recording.size(); ++at) {
        const bool quiet = std::abs(recording[at]) < 20;
        const bool onset = !quiet && silence > 4 * slack;
        silence = quiet ? silence + 1 : 0;
        for (int variant = 0; onset && variant < view::sound_variants; ++variant) {
            const std::vector<std::int16_t> wanted = view::synthesise(sound, variant);
            for (std::size_t start = at - slack; start <= at && start + wanted.size() <= recording.size(); ++start) {
                if (likeness(recording.subspan(start), wanted) > 0.95) return true;
            }
        }
    }
    return false;
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "keys pressed in the window turn the snake that another client sees") {
    const std::string address = start_server(open_field());
    Onlooker onlooker{address};
    Process client = window({address, "--name", "Zoë"});
    client.await_line("connected to room");
    const json first = onlooker.await_snakes([](const json& snakes) { return snakes[0]["steps"] > 0; })[0];
    CHECK(first["name"] == "Zoë");

    // One key at a time: if the window stalls, its snake stands still, and a second key replaces the first.
    const std::map<std::string, std::array<std::string, 2>> clockwise_keys{
        {"up", {"Right", "right"}}, {"right", {"s", "down"}}, {"down", {"Left", "left"}}, {"left", {"w", "up"}}};
    json now = first;
    for (int turns = 0; turns < 2; ++turns) {
        const auto& [key, expected] = clockwise_keys.at(now["heading"]);
        display.press({key});
        now = onlooker.await_snakes([&](const json& snakes) { return snakes[0]["heading"] != now["heading"]; })[0];
        CHECK(now["heading"] == expected);
        CHECK(now["life"] == first["life"]);
    }
}

TEST_CASE_FIXTURE(Desk, "from the title into a game, out again, and quit") {
    Process client = window({});
    display.press({"Return"});
    client.await_line("connected to room \"arena\"");
    display.press({"Escape", "Up", "Return"});
    client.await_line("left the game");
    display.press({"Up", "Return", "Up", "Return"});
    CHECK(client.await_exit() == 0);
}

TEST_CASE_FIXTURE(Desk, "a killed client gets its snake back, and a second window is a second player") {
    const std::string address = start_server(open_field());
    Onlooker onlooker{address};
    Process killed = window({address, "--name", "Kaa"});
    killed.await_line("connected to room");
    killed.signal(SIGKILL);
    const json before = onlooker.await_snakes([](const json& snakes) { return snakes[0]["state"] == "suspended"; })[0];

    Process restarted = window({address, "--name", "Kaa"});
    restarted.await_line("resumed in room");
    const json after = onlooker.await_snakes([](const json& snakes) { return snakes[0]["state"] != "suspended"; });
    REQUIRE(after.size() == 1);
    for (const char* same : {"id", "life", "body"}) CHECK(after[0][same] == before[same]);

    Process second = window({address, "--name", "Kaa"});
    second.await_line("connected to room");
    const json both = onlooker.await_snakes([](const json& snakes) { return snakes.size() == 2; });
    CHECK(both[0]["name"] != both[1]["name"]);
}

TEST_CASE_FIXTURE(Desk, "the sound of eating reaches the audio device") {
    const std::string address = start_server({"room.bots=1", "room.width=20", "room.height=20"});
    const std::filesystem::path recording = folder / "heard.wav";
    write_file_atomically(
        folder / "alsoft.conf",
        "frequency = 44100\nchannels = mono\nsample-type = int16\n[wave]\nfile = " + recording.string() + "\n");
    Process client =
        window({address, "--spectate"}, {"ALSOFT_DRIVERS=wave", "ALSOFT_CONF=" + (folder / "alsoft.conf").string()});
    client.await_line("connected to room");

    await_true("the sound of eating", [&] { return holds(samples_in(recording), view::Sound::eat); });
    CHECK_FALSE(holds(samples_in(recording), view::Sound::hi_score));
}

TEST_CASE_FIXTURE(Desk, "without an audio device the game says so once, and nothing more") {
    Process client = window({"--solo"}, {"ALSOFT_DRIVERS=wave", "ALSOFT_CONF=/dev/null"});  // it has no file to write
    client.await_line("connected to room");
    client.signal(SIGTERM);
    CHECK(client.await_exit() == 0);
    const std::string& output = client.output();
    CHECK(output.find("no audio device") != std::string::npos);
    CHECK(output.find("audio") == output.rfind("audio"));
}

TEST_CASE_FIXTURE(Desk, "what stops the client is named, with the right exit status") {
    const auto silent = std::make_unique<UdpListener>(Address{loopback_ip, 0});
    Process unanswered = window({to_string(silent->address())});

    check_failure({}, 1, "no display", {"DISPLAY="});
    check_failure({"a..b"}, 1, "Unknown host");  // malformed, so that no DNS server is asked
    check_failure({"127.0.0.1:99999"}, 2, "1 to 65535");
    check_failure({"--name", "12345678901234567"}, 2, "16 characters");
    check_failure({"--solo", "127.0.0.1"}, 2, "excludes");
    check_failure({"--replay", SNAKE_SOURCE_DIR "/CMakeLists.txt"}, 1, "CMakeLists.txt");

    const std::string address = start_server({"server.max_players=1"});
    Onlooker onlooker{address};
    onlooker.await_snakes([](const json&) { return true; });
    check_failure({address}, 1, "full");

    CHECK(unanswered.await_exit() == 1);
    CHECK(unanswered.output().find(to_string(silent->address())) != std::string::npos);
}
