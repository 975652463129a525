// Protocols side by side, and a server that says what the client cannot use.
#include <doctest/doctest.h>

#include "tests/sim/scripted_server.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

// The default room needs the newest protocol, and "old" does not.
ServerSettings rooms_of_two_protocols() {
    ServerSettings settings;
    settings.rooms["arena"].setup.teams = 2;
    settings.rooms["old"] = {};
    return settings;
}

ServerInfo reply_to(Simulation& sim, std::uint16_t protocol) {
    struct Asker final : TransportListener {
        void on_datagram(Address /*from*/, ByteView datagram) override { info = read_reply(datagram); }
        std::optional<ServerInfo> info;
    } asker;
    SimulatedLink link{{}, 0};
    const auto transport = sim.network->open(link, loopback_ip);
    transport->send_datagram(VirtualNetwork::server_address, write_query({protocol}, full_query_bytes));
    sim.run_for(100ms);
    transport->poll(asker);
    return asker.info.value();
}

Bytes message(const ServerMessage& value) { return encode(value, newest_protocol); }

// Plays the messages to a real client, and then acks its input for a minute.
std::optional<Ending> ending_after(std::vector<Bytes> messages) {
    for (int tick = 1; tick < 60 * ticks_per_second; ++tick) {
        messages.push_back(message(
            Update{.tick = Tick{} + Ticks{tick}, .input_ack = static_cast<std::uint8_t>(std::max(0, tick - 8))}));
    }
    std::span<const Bytes> script = messages;
    ClientListener listener;
    Time now;
    int connections = 0;
    const auto open = [&] {
        ++connections;
        return std::make_unique<ScriptedServer>(script);
    };
    Client client{{.identity = KeyPair::generate()}, {{.open = open}}, listener, now};
    while (!script.empty() && !client.ending()) client.advance(now += std::chrono::ceil<Duration>(Ticks{1}));
    CHECK(connections == 1);
    return client.ending();
}

const Bytes welcome = message(Welcome{});
const Bytes keyframe = message(keyframe_of(World{Setup{}}));

}  // namespace

TEST_CASE("a query is answered in the newest protocol of both, with the rooms that it can play") {
    Simulation sim{1, rooms_of_two_protocols()};
    const ServerInfo old = reply_to(sim, oldest_protocol);
    CHECK(old.protocol == oldest_protocol);
    REQUIRE(old.rooms.size() == 1);
    CHECK(old.rooms[0].name == "old");

    const ServerInfo future = reply_to(sim, 99);
    CHECK(future.protocol == newest_protocol);
    CHECK(future.rooms.size() == 2);
}

TEST_CASE("each connection has its own protocol, and an old client gets only rooms that it can play") {
    Simulation sim{1, rooms_of_two_protocols()};
    const SimPlayer& future = sim.join({.protocol = 99});
    CHECK(future.client->protocol() == newest_protocol);
    CHECK(future.client->welcome()->room == "arena");

    const SimPlayer& old = sim.join({.protocol = oldest_protocol});
    CHECK(old.client->protocol() == oldest_protocol);
    CHECK(old.client->welcome()->room == "old");

    const SimPlayer& refused = sim.add({.join = {.room = "arena"}, .protocol = oldest_protocol});
    sim.run_until([&] { return refused.client->ending().has_value(); });
    CHECK(refused.client->ending()->reason == Reason::version);
    CHECK(refused.client->ending()->text == "The room \"arena\" needs a newer version of the game. Update yours.");
}

TEST_CASE("a leaderboard is cut to the rows that each protocol can read") {
    struct FullBoard final : Services {
        std::vector<ScoreRow> top_scores(AskScores /*asked*/) override { return {max_score_rows, {"Zoë", 7}}; }
    } services;
    Simulation sim{1, {}, &services};
    for (const auto& [protocol, rows] : {std::pair{oldest_protocol, 20U}, std::pair{newest_protocol, 100U}}) {
        SimPlayer& player = sim.join({.protocol = protocol});
        player.client->ask_scores({});
        sim.run_until([&] { return !player.scores.empty(); });
        CHECK(player.scores.front().rows.size() == rows);
    }
}

TEST_CASE("a listed room of an unknown mode is skipped, and not its server") {
    const ServerInfo info{.name = "Den", .rooms = {{"new", static_cast<Mode>(9)}, {"tron", Mode::tron}}};
    const ServerInfo read = read_reply(write_reply(info, full_query_bytes).value()).value();
    CHECK(read.name == "Den");
    CHECK(read.rooms == std::vector{info.rooms[1]});
}

TEST_CASE("a message of an unknown number is ignored") { CHECK_FALSE(ending_after({welcome, {99, 1, 2}, keyframe})); }

TEST_CASE("a known message that will not decode ends the client with the cause") {
    std::vector<Bytes> script{welcome, keyframe};
    SUBCASE("a longer Welcome") { script[0].push_back(0); }
    SUBCASE("an unknown mode") { script[1][1] = 9; }
    SUBCASE("an impossible board") { script[1][2] = 3; }
    SUBCASE("an unknown event") { script.push_back(message(Update{{1}, 0, {}, 1, Bytes{0, 1, 99}})); }
    const Ending ending = ending_after(script).value();
    CHECK(ending.kind == Ending::Kind::failed);
    CHECK(ending.text.starts_with("The server sent something that this game cannot read ("));
}

TEST_CASE("a refusal for an unknown reason still shows its sentence") {
    const Ending ending = ending_after({message(Refusal{static_cast<Reason>(99), "Not on Sundays."})}).value();
    CHECK(ending.reason == Reason::other);
    CHECK(ending.text == "Not on Sundays.");
}

TEST_CASE("a client that is let in and gets no keyframe gives up") {
    CHECK(
        ending_after({welcome}).value().text.starts_with("The server let you in, but the game's state never arrived."));
}

}  // namespace snake
