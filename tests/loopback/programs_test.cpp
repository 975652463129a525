// The real snake-server and snake-bot, as a script would use them.
#include <doctest/doctest.h>
#include <sys/wait.h>

#include <csignal>
#include <future>
#include <thread>

#include <nlohmann/json.hpp>

#include "shared/platform/files.hpp"
#include "tests/loopback/relay.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

using Json = nlohmann::json;

struct RunningServer {
    explicit RunningServer(const std::string& settings)
        : process{{program("snake-server"), "--bind", "127.0.0.1", "--port", "0", "--data-dir", folder.path(),
                   "--config", settings_file(settings)}} {
        const std::string line = process.await_line("listening on ");
        address = line.substr(line.find("127.0.0.1:"));
        address.resize(std::min(address.size(), address.find_first_not_of("0123456789.:")));
    }

    [[nodiscard]] std::string settings_file(const std::string& settings) const {
        write_file_atomically(folder / "server.toml", settings);
        return folder / "server.toml";
    }

    TempFolder folder;
    Process process;
    std::string address;
};

Json await_json(Process& process, const std::function<bool(const Json&)>& suits) {
    return Json::parse(
        process.await_line([&](const std::string& line) { return line.starts_with('{') && suits(Json::parse(line)); }));
}

// Each life goes one step up and then toward the middle. It reads until any program has been asked for a step twice. A
// suspension repeats steps too, so such a life does not count.
void meet_head_on(const Address& server, std::atomic<int>& repeated_steps) {
    Process bot{{program("snake-bot"), "udp://" + to_string(server), "--stdio"}};
    std::pair<int, int> latest;
    int suspended_life = -1;
    await_json(bot, [&](const Json& line) {
        for (const Json& snake : line.value("snakes", Json::array())) {
            if (snake["id"] != line["you"]) continue;
            if (snake["state"] == "suspended") suspended_life = snake["life"];
            if (snake["state"] == "starting" && latest.first != snake["life"]) bot.write("up\n");
        }
        if (line["type"] == "step") {
            const std::pair step{line["life"].get<int>(), line["step"].get<int>()};
            if (step.second == 1) bot.write(line["head"][0] < 20 ? "right\n" : "left\n");
            if (step <= std::exchange(latest, step) && step.first != suspended_life) ++repeated_steps;
        }
        return repeated_steps > 0;
    });
}

void check_fails(std::vector<std::string> arguments, int status, const std::string& cause) {
    arguments.insert(arguments.begin(), program("snake-bot"));
    Process bot{arguments};
    CHECK(bot.await_exit() == status);
    CHECK_MESSAGE(bot.output().find(cause) != std::string::npos, bot.output());
}

}  // namespace

TEST_CASE("a program steers through --stdio, and a swarm reports its totals when the server stops") {
    RunningServer server{"room.bots=0"};
    Process swarm{{program("snake-bot"), server.address, "--count", "3", "--json"}};
    Process steered{{program("snake-bot"), server.address, "--stdio", "--room", "private", "--name", "\"Zoë\""}};

    const Json start =
        await_json(steered, [](const Json& line) { return line["type"] == "tick" && !line["snakes"].empty(); });
    const Json& snake = start["snakes"][0];
    CHECK(start["you"] == snake["id"]);
    CHECK(snake["name"] == "\"Zoë\"");
    CHECK(snake["body"].size() == 5);
    const std::string key = snake["heading"] == "up" || snake["heading"] == "down" ? "left" : "up";
    steered.write("sideways\n" + key + "\r\n");
    steered.close_input();
    steered.await_line("ignored \"sideways\"");
    await_json(steered, [&](const Json& line) { return line["type"] == "step" && line["heading"] == key; });
    await_json(steered, [&](const Json& line) { return line["type"] == "tick" && line["tick"] > 120; });

    server.process.signal(SIGTERM);
    const Json totals = await_json(swarm, [](const Json&) { return true; });
    CHECK(totals["joined"] == 3);
    CHECK(totals["ticks"] > 0);
    CHECK(totals["turns_exact"] == totals["turns"]);
    CHECK(totals["desyncs"] == 0);
    CHECK(swarm.await_exit() == 0);
    CHECK(swarm.output().find("The server has shut down.") != std::string::npos);
}

TEST_CASE("tick lines tell of deaths and the result, --rounds ends the run, and verify prints the same result") {
    RunningServer server{"room = {mode = 'tron', bots = 2, teams = 2, wins = 1, width = 30, height = 24, seats = 4}"};
    const std::string key = server.folder / "bot.key";
    const std::vector<std::string> command{
        program("snake-bot"), server.address, "--stdio", "--rounds", "1", "--identity", key};
    Process bot{command};
    const Json death =
        await_json(bot, [](const Json& line) { return line["type"] == "tick" && !line["deaths"].empty(); });
    CHECK(death["mode"] == "tron");
    CHECK(death["round"] == 1);
    CHECK(death.at("ticks_left").is_null());
    CHECK(death["deaths"][0]["cause"].is_string());
    Json result = death["result"];
    if (result.is_null())
        result = await_json(
            bot, [](const Json& line) { return line["type"] == "tick" && !line["result"].is_null(); })["result"];
    CHECK(bot.await_exit() == 0);
    CHECK(result["match_winner"] == result["winner"]);
    CHECK(result["places"][0]["team"].get<int>() + result["places"][1]["team"].get<int>() == 1 + 2);

    const std::string joined = server.process.await_line("joined");
    const Process again{command};
    CHECK(server.process.await_line("joined").ends_with(joined.substr(joined.find("with identity"))));

    server.process.signal(SIGTERM);
    CHECK(server.process.await_exit() == 0);
    Process scores{{program("snake-server"), "scores", "--history", "--json", "--data-dir", server.folder.path()}};
    const std::string replay = Json::parse(scores.await_line("replay"))[0]["replay"];
    Process verify{{program("snake-server"), "verify", replay, "--json", "--data-dir", server.folder.path()}};
    CHECK(Json::parse(verify.await_line("result"))["result"] == result);
}

TEST_CASE("a last look repeats a step line for a program on a slow link") {
    const RunningServer server{
        "room = {mode = 'tron', bots = 0, min_players = 2, width = 40, height = 20, speed = 'slow'}"};
    SimulatedLink link{{.delay = std::chrono::milliseconds{120}}, 1};
    Relay relay{parse_address(server.address).port, link};
    const std::jthread pump{[&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds{2}))
            relay.pump(Time::clock::now());
    }};

    // Two snakes start in one row of 40 cells, so every round ends with each about to meet a head that it has not yet
    // seen.
    std::atomic<int> repeated_steps = 0;
    auto rival = std::async(std::launch::async, meet_head_on, relay.address(), std::ref(repeated_steps));
    meet_head_on(relay.address(), repeated_steps);
    rival.get();
    CHECK(repeated_steps > 0);
}

TEST_CASE("snake-bot names the cause when it cannot play") {
    check_fails({"wss://example.org"}, 2, "is for browsers");
    check_fails({"127.0.0.1:70000"}, 2, "1 to 65535");
    check_fails({"127.0.0.1", "--count", "0"}, 2, "--count");
    check_fails({"127.0.0.1", "--count", "2", "--identity", "key"}, 2, "--count must be 1");
    check_fails({"127.0.0.1", "--name", "seventeen letters"}, 2, "16 characters");
    check_fails({"empty..label"}, 1, "Unknown host");  // refused by the resolver before it asks anyone

    const LoopbackUdp silent;
    check_fails({to_string(silent.address())}, 1, "No server answers");

    const RunningServer server{"server.max_players=1"};
    Process first{{program("snake-bot"), server.address, "--stdio"}};
    first.await_line("\"tick\"");
    check_fails({server.address}, 1, "The server is full");
}

TEST_CASE("snake-bot ends on time, and on a signal, while nobody reads its output") {
    RunningServer server{"room.bots=16"};
    const auto unread = [&](const std::string& name, const char* seconds) {
        return std::vector<std::string>{program("snake-bot"), server.address, "--stdio", "--name", name,
                                        "--seconds",          seconds};
    };
    const Process timed{unread("timed", "3")};
    server.process.await_line("\"timed\" left: it quit");

    const Process signalled{unread("signalled", "1000")};
    server.process.await_line("\"signalled\" lost its connection");  // its pipe is full, so it stands still
    signalled.signal(SIGTERM);
    siginfo_t ended{};
    CHECK(::waitid(P_PID, static_cast<id_t>(signalled.id()), &ended, WEXITED | WNOWAIT) == 0);
    CHECK(ended.si_status == 0);
}

}  // namespace snake
