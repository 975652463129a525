// The current programs against those of every release, both ways round.
#include <doctest/doctest.h>

#include <csignal>
#include <list>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "shared/game/setup.hpp"
#include "shared/platform/http/http.hpp"
#include "shared/platform/routes.hpp"
#include "tests/core/evening.hpp"
#include "tests/dedicated/live_server.hpp"
#include "tests/loopback/loopback_network.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::json;

constexpr std::array releases{1, 2};

std::string released(int release, const std::string& name) {
    return SNAKE_RELEASES_DIR "/" + std::to_string(release) + "/build/bin/" + name;
}

std::string output_of(const Words& command) {
    Process process{command};
    const int status = process.await_exit();
    REQUIRE_MESSAGE(status == 0, process.output());
    return process.output();
}

std::string last_word(const std::string& line) { return line.substr(line.rfind(' ') + 1); }

std::uint16_t port_in(const std::string& line) { return parse_address(last_word(line)).port; }

struct ServerProcess {
    // Short rounds with many bugs and portals, so that a short game has every kind of event.
    ServerProcess(const std::string& path, const TempFolder& data)
        : process{{path, "--bind", "127.0.0.1", "--port", "0", "--data-dir", data.path(), "--set",
                   "room.round_seconds=12", "--set", "room.bug_percent=100", "--set", "room.portal_percent=100",
                   "--set", "http.port=0"}},
          public_key{last_word(process.await_line("public key"))},
          http{loopback_ip, port_in(process.await_line("serving HTTP on"))},
          port{port_in(process.await_line("listening on"))} {}

    [[nodiscard]] std::string get(const std::string& path) const {
        return send_request(http, {.path = path}, test_patience).value().body;
    }

    [[nodiscard]] std::string address() const { return to_string(Address{loopback_ip, port}); }

    void stop() {
        process.signal(SIGTERM);
        CHECK(process.await_exit() == 0);
        CHECK_MESSAGE(process.output().find("desync") == std::string::npos, process.output());
    }

    Process process;
    std::string public_key;
    Address http;
    std::uint16_t port;
};

// Two bots play each mode for 25 s, on a lossy link that fails for 2 s on the way.
void play_every_mode(const std::string& bot, std::uint16_t server_port) {
    SimulatedLink link{{.delay = 40ms, .jitter = 10ms, .loss_per_mille = 50, .duplicates_per_mille = 10}, 1};
    link.cut(Way::both, std::chrono::steady_clock::now() + 10s, 2s);
    Relay relay{server_port, link};
    const std::jthread pump{[&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) relay.pump(std::chrono::steady_clock::now());
    }};

    std::list<Process> swarms;
    for (const Mode mode : all_modes) {
        swarms.emplace_back(Words{bot, to_string(relay.address()), "--room", std::string{name_of(mode)}, "--count", "2",
                                  "--seconds", "25", "--json"});
    }
    for (Process& swarm : swarms) {
        const Json totals = Json::parse(swarm.await_line("\"joined\""));
        INFO(swarm.output());
        CHECK(swarm.await_exit() == 0);
        CHECK(totals["joined"] == 2);
        CHECK(totals["ticks"] > 2 * 10 * ticks_per_second);
        CHECK(totals["turns"] > 0);
        CHECK(totals["turns_exact"] == totals["turns"]);
        CHECK(totals["desyncs"] == 0);
    }
}

// Later releases may add fields, but keep every row and every released field.
void check_rows_kept(const Json& before, const Json& now) {
    REQUIRE(!before.empty());
    REQUIRE(now.size() == before.size());
    for (std::size_t row = 0; row < before.size(); ++row) {
        for (const auto& [field, value] : before[row].items()) CHECK(now[row][field] == value);
    }
}

// A person at the current client, who never steers.
Client& seat_person(Guests& guests, const ServerProcess& server, const std::string& room,
                    const std::optional<PartyOptions>& new_party = {}) {
    const JoinOptions options{.identity = KeyPair::generate(),
                              .join = {.name = "Ada", .room = room},
                              .screen = ScreenInfo{new_screen().secret, 1, new_party}};
    Client& client = guests.join(find_routes(parse_address(server.address())), options).client;
    guests.await([&] { return client.room().has_value(); });
    return client;
}

// Returns the winner, on whom the current client and the released one agree.
std::string play_match(Guests& guests, const Client& current, Process& released_screen) {
    guests.await([&] { return !current.room()->match_winner.empty(); });
    std::string winner = current.room()->match_winner;
    CHECK(released_screen.await_line("won by") == "won by " + winner + ", desyncs 0");
    CHECK(current.stats().desyncs == 0);
    return winner;
}

void check_bot_played(Process& bot) {
    const Json totals = Json::parse(bot.await_line("\"joined\""));
    CHECK_MESSAGE(bot.await_exit() == 0, bot.output());
    CHECK(totals["ticks"] > 0);
    CHECK(totals["desyncs"] == 0);
}

}  // namespace

TEST_CASE("each released bot plays every mode on the current server") {
    for (const int release : releases) {
        CAPTURE(release);
        const TempFolder data;
        ServerProcess server{program("snake-server"), data};
        play_every_mode(released(release, "snake-bot"), server.port);
        server.stop();
    }
}

TEST_CASE("release 2 leads a party with teams on the current server, and on its own with current guests") {
    for (const std::string& path : {program("snake-server"), released(2, "snake-server")}) {
        CAPTURE(path);
        const TempFolder data;
        ServerProcess server{path, data};
        Process leader{{released(2, "released-screen"), server.address()}};
        const std::string room = last_word(leader.await_line("joined"));
        const std::string other_bot = path == program("snake-server") ? released(2, "snake-bot") : program("snake-bot");
        Process bot{{other_bot, server.address(), "--room", room, "--rounds", "1", "--json"}};
        Guests guests;
        Client& guest = seat_person(guests, server, room);
        guest.command({PartyCommand::Action::ready});
        CHECK(play_match(guests, guest, leader).ends_with(" team"));
        check_bot_played(bot);
        server.stop();
    }
}

TEST_CASE("the current client's cup is a first-to-N on release 2, where it leads a match with teams") {
    const TempFolder data;
    ServerProcess server{released(2, "snake-server"), data};
    Guests guests;
    Client& leader = seat_person(guests, server, "", mixed_cup());
    CHECK(leader.room()->wins_needed == mixed_cup().wins);
    Process guest{{released(2, "released-screen"), server.address(), leader.welcome()->room}};
    leader.choose({.mode = Mode::tron, .map = "yard", .speed = Speed::fast, .bots = 0, .teams = 2, .wins = 1});
    guests.await([&] { return std::ranges::count_if(leader.room()->party->members, &Member::ready) == 1; });
    leader.command({PartyCommand::Action::start});
    CHECK(play_match(guests, leader, guest).ends_with(" team"));
    server.stop();
}

TEST_CASE("both releases turn a party's pickups off, and play its cup") {
    const TempFolder data;
    ServerProcess server{program("snake-server"), data};
    Guests guests;
    const PartyOptions cup{
        .mode = Mode::tron, .width = 20, .height = 20, .speed = Speed::fast, .bots = 0, .rounds = 2, .pickups = true};
    Client& leader = seat_person(guests, server, "", cup);
    REQUIRE(leader.room()->party->options.pickups);
    const std::string room = leader.welcome()->room;
    Process person{{released(2, "released-screen"), server.address(), room}};
    Process bot{{released(1, "snake-bot"), server.address(), "--room", room, "--json"}};
    guests.await([&] { return std::ranges::count_if(leader.room()->party->members, &Member::ready) == 2; });
    CHECK_FALSE(leader.room()->party->options.pickups);
    leader.command({PartyCommand::Action::start});
    play_match(guests, leader, person);
    CHECK(leader.room()->cup.value().played == 2);
    bot.signal(SIGTERM);
    check_bot_played(bot);
    server.stop();
}

TEST_CASE("both releases follow a rotation of modes and maps, and are told that pickups need a newer version") {
    const TempFolder data;
    LiveServer server{data.path(),
                      {"--set", "rooms.cup.rounds=3", "--set", "rooms.cup.rotation=arena,survival:yard", "--set",
                       "rooms.cup.round_seconds=3", "--set", "rooms.new.pickups=true"}};
    std::list<Process> bots;
    for (const int release : releases) {
        const Finished refused = run_to_end({released(release, "snake-bot"), to_string(server.game), "--room", "new"});
        CHECK_MESSAGE(holds(refused.output, "needs a newer version"), refused.output);
        bots.emplace_back(Words{released(release, "snake-bot"), to_string(server.game), "--room", "cup", "--json"});
    }
    server.process.await_line("room \"cup\" round 3");
    for (Process& bot : bots) {
        bot.signal(SIGTERM);
        check_bot_played(bot);
    }
}

TEST_CASE("release 1 follows a party through its lobby, a change of map and a match, but keeps teams out") {
    Loopback game{{}, LoopbackNetwork::Route::direct};
    SimPlayer& leader = arrive(game, {.name = "Ada"}, ScreenInfo{new_screen().secret, 1, PartyOptions{}});
    const Words guest{released(1, "snake-bot"),
                      to_string(game.sockets().server_address()),
                      "--json",
                      "--name",
                      "Old",
                      "--room",
                      leader.client->welcome().value().room};
    Process bot{guest};
    game.run_until([&] { return room_of(leader).party && party_of(leader).members.size() == 2; });
    CHECK(party_of(leader).members.back().ready);

    leader.client->choose({.teams = 2});
    game.run_until([&] { return was_told(leader, "Old has an older version"); });

    leader.client->choose({.mode = Mode::tron, .map = "yard", .speed = Speed::fast, .bots = 0, .wins = 1});
    leader.client->command({PartyCommand::Action::start});
    game.run_until([&] { return !room_of(leader).match_winner.empty() && room_of(leader).waiting; });
    CHECK(room_of(leader).tally.size() == 2);

    bot.signal(SIGTERM);
    game.run_until([&] { return party_of(leader).members.size() == 1; });
    const Json totals = Json::parse(bot.await_line("\"joined\""));
    CHECK(bot.await_exit() == 0);
    CHECK(totals["turns"] > 0);
    CHECK(totals["desyncs"] == 0);

    leader.client->choose({.teams = 2});
    game.run_until([&] { return party_of(leader).options.teams == 2; });
    Process refused{guest};
    game.run_until([&] { return game.server().counters().refusals[static_cast<std::size_t>(Reason::version)] > 0; });
    game.run_for(200ms);
    CHECK(refused.await_exit() == 1);
    CHECK(refused.output().find("needs a newer version") != std::string::npos);
}

TEST_CASE("the current bot plays every mode on each released server, whose data the current server then opens") {
    for (const int release : releases) {
        CAPTURE(release);
        const TempFolder data;
        const auto ask = [&](const std::string& server, Words command) {
            command.insert(command.begin(), server);
            command.insert(command.end(), {"--data-dir", data.path()});
            return output_of(command);
        };
        const std::string old_server = released(release, "snake-server");
        const std::string new_server = program("snake-server");

        ServerProcess before{old_server, data};
        play_every_mode(program("snake-bot"), before.port);
        ask(old_server, {"admin", "ban", "192.0.2.0/24", "--reason", "Ärger"});
        const std::string bans = ask(old_server, {"admin", "bans"});
        CHECK_FALSE(
            Json::parse(ask(new_server, {"scores", "--history", "--json"})).empty());  // and it must not migrate
        before.stop();
        const Json boards = Json::parse(ask(old_server, {"scores", "--json"}));
        const Json history = Json::parse(ask(old_server, {"scores", "--history", "--json"}));
        std::map<std::string, std::string> verdicts;
        for (const auto& file : std::filesystem::directory_iterator{data / "replays"}) {
            verdicts[file.path()] = ask(old_server, {"verify", file.path()});
        }

        ServerProcess after{new_server, data};
        CHECK(after.public_key == before.public_key);
        CHECK(ask(new_server, {"admin", "bans"}) == bans);
        check_rows_kept(boards, Json::parse(ask(new_server, {"scores", "--json"})));
        check_rows_kept(history, Json::parse(ask(new_server, {"scores", "--history", "--json"})));
        CHECK(verdicts.size() >= all_modes.size());
        for (const auto& [file, verdict] : verdicts) CHECK(ask(new_server, {"verify", file}) == verdict);
        after.stop();
    }
}

TEST_CASE("every released metric and field of /status is still served") {
    for (const int release : releases) {
        CAPTURE(release);
        const TempFolder old_data;
        const TempFolder new_data;
        const ServerProcess before{released(release, "snake-server"), old_data};
        const ServerProcess now{program("snake-server"), new_data};
        const std::string metrics = now.get("/metrics");
        std::istringstream lines{before.get("/metrics")};
        int families = 0;
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("# TYPE")) continue;
            ++families;
            CHECK_MESSAGE(metrics.find(line + "\n") != std::string::npos, line);
        }
        CHECK(families > 20);

        const Json old_status = Json::parse(before.get("/status"));
        const Json status = Json::parse(now.get("/status"));
        for (const auto& field : old_status.items()) CHECK(status.at(field.key()).type() == field.value().type());
    }
}

}  // namespace snake
