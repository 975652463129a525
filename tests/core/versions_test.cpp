// Other versions, and a server that says what the client cannot use.
#include <doctest/doctest.h>

#include "tests/sim/scripted_server.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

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

Bytes message(const ServerMessage& value) { return encode(value); }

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

TEST_CASE("a query of another version is answered with the older of the two, and no rooms") {
    Simulation sim{1};
    CHECK(reply_to(sim, protocol_version).rooms.size() == all_modes.size());
    for (const std::uint16_t version : {std::uint16_t{1}, std::uint16_t{3}, std::uint16_t{99}}) {
        const ServerInfo reply = reply_to(sim, version);
        CHECK(reply.protocol == std::min(version, protocol_version));
        CHECK(reply.rooms.empty());
    }
}

TEST_CASE("a message that will not decode ends the client with the cause") {
    std::vector<Bytes> script{welcome, keyframe};
    SUBCASE("a longer Welcome") { script[0].push_back(0); }
    SUBCASE("an unknown message") { script.push_back({99, 1, 2}); }
    SUBCASE("an unknown mode") { script[1][1] = 9; }
    SUBCASE("an impossible board") { script[1][2] = 3; }
    SUBCASE("an unknown event") { script.push_back(message(Update{{1}, 0, {}, 1, Bytes{0, 1, 99}})); }
    const Ending ending = ending_after(script).value();
    CHECK(ending.kind == Ending::Kind::failed);
    CHECK(ending.why.code == NoticeCode::unreadable);
}

TEST_CASE("a client that is let in and gets no keyframe gives up") {
    CHECK(ending_after({welcome}).value().why.code == NoticeCode::no_keyframe);
}

}  // namespace snake
