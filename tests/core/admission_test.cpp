// Who gets in, what the others are told, and what they may say.
#include <doctest/doctest.h>

#include "shared/protocol/codec.hpp"
#include "tests/sim/scripted_client.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

Ending ending_of(Simulation& sim, SimPlayer& player) {
    sim.run_until([&] { return player.client->ending().has_value(); }, 10s);
    return *player.client->ending();
}

Reason refusal_of(Simulation& sim, const PlayerPlan& plan) { return ending_of(sim, sim.add(plan)).reason(); }

// Connects, sends one packet in place of a hello, and keeps the refusal.
struct Stranger final : TransportListener {
    Stranger(Simulation& sim, Bytes first) : socket{sim.network->open(link, loopback_ip)}, packet{std::move(first)} {
        socket->send_datagram(VirtualNetwork::server_address, write_query({}, short_query_bytes));
        sim.run_until(
            [&] {
                socket->poll(*this);
                return refusal.has_value();
            },
            2s);
    }

    void on_datagram(Address from, ByteView datagram) override {
        socket->connect(from, read_reply(datagram).value().cookie);
    }
    void on_connect(PeerId peer, Address /*from*/) override { socket->send(peer, Channel::reliable, packet); }
    void on_packet(PeerId /*peer*/, Channel /*channel*/, ByteView reply) override {
        refusal = std::get<HelloRefusal>(decode<HelloReply>(reply));
    }

    SimulatedLink link{{}, 0};
    std::unique_ptr<Transport> socket;
    Bytes packet;
    std::optional<HelloRefusal> refusal;
};

struct Banning final : Services {
    std::optional<Notice> ban_on(const PublicKey& /*identity*/, Ip ip) override {
        return ip == loopback_ip ? std::optional{Notice{.code = NoticeCode::banned,
                                                        .host_reason = "ru\x1b"
                                                                       "de"}}
                                 : std::nullopt;
    }
};

}  // namespace

TEST_CASE("a full server refuses a newcomer, and still lets its own players resume") {
    ServerSettings settings = one_room();
    settings.max_players = 1;
    Simulation sim{1, settings};
    SimPlayer& player = sim.join();
    CHECK(refusal_of(sim, {.join = {.spectate = true}}) == Reason::full);
    player.link.change_address();
    sim.run_until([&] { return player.client->stats().resumes == 1; }, 2s);
}

TEST_CASE("one address gets only so many players, and so many connections") {
    ServerSettings settings = one_room();
    settings.per_address = 1;
    Simulation sim{1, settings};
    sim.join({.ip = loopback_ip});
    CHECK(refusal_of(sim, {.ip = loopback_ip}) == Reason::full);
    for (int count = 0; count < 15; ++count) sim.add({.ip = loopback_ip});
    sim.run_for(1s);
    CHECK(sim.server().counters().refusals[static_cast<std::size_t>(Reason::too_fast)] > 0);
    CHECK(sim.join().client->state() == ConnectionState::connected);
}

TEST_CASE("a player who moves to another address still counts against the first") {
    ServerSettings settings = one_room();
    settings.per_address = 1;
    Simulation sim{1, settings};
    SimPlayer& player = sim.join({.ip = loopback_ip});
    player.link.change_address();
    sim.run_until([&] { return player.client->resumed(); });
    CHECK(refusal_of(sim, {.ip = loopback_ip}) == Reason::full);
}

TEST_CASE("a password is needed, and guessing it is slowed") {
    ServerSettings settings = one_room();
    settings.password = "right";
    settings.per_address = 2;
    Simulation sim{1, settings};
    CHECK(ending_of(sim, sim.add()).why.code == NoticeCode::password_needed);
    for (int tries = 0; tries < 10; ++tries) {
        CHECK(refusal_of(sim, {.join = {.password = "wrong"}, .ip = loopback_ip}) == Reason::password);
    }
    CHECK(refusal_of(sim, {.join = {.password = "right"}, .ip = loopback_ip}) == Reason::too_fast);
    sim.run_for(60s);
    CHECK(sim.join({.join = {.password = "right"}, .ip = loopback_ip}).client->state() == ConnectionState::connected);
}

TEST_CASE("a banned player reads why") {
    Banning services;
    Simulation sim{1, one_room(), &services};
    CHECK(ending_of(sim, sim.add({.ip = loopback_ip})).why ==
          Notice{.code = NoticeCode::banned, .host_reason = "rude"});
}

TEST_CASE("another version is told in words which side is older, and a malformed or weak hello is refused") {
    Simulation sim{1, one_room()};
    CHECK(Stranger{sim, {3, 1, 2, 3}}.refusal ==
          HelloRefusal{Reason::version,
                       "Your game is older than this server. Update it, or open the server's link in a browser."});
    CHECK(Stranger{sim, {42, 1, 2, 3}}.refusal->text.starts_with("This server is older"));
    CHECK(Stranger{sim, {protocol_version, 2, 3}}.refusal->text.ends_with("not valid."));
    CHECK(Stranger{sim, encode(Hello{})}.refusal->text.ends_with("not valid."));
}

TEST_CASE("a client sends nothing to a server whose key has changed") {
    Simulation sim{1, one_room()};
    SimPlayer& player = sim.add();
    player.options.known_key = KeyPair::generate().public_key;
    player.start();
    const Ending ending = ending_of(sim, player);
    CHECK(ending.kind == Ending::Kind::key_changed);
    CHECK(sim.server().counters().joins == 0);

    player.options.known_key = ending.new_key;
    player.start();
    sim.run_until([&] { return sim.current(player); }, 2s);
}

TEST_CASE("equal names are told apart, and nobody passes for a bot") {
    Simulation sim{1, one_room()};
    const auto shown = [&](const std::string& name) {
        return sim.join({.join = {.name = name}}).client->player()->name;
    };
    CHECK(shown("Zoë") == "Zoë");
    CHECK(shown("ZOE\u0308") == "ZOË (2)");
    CHECK(shown("Z\u200Boë\n") == "Zoë (3)");
    CHECK(shown("Bot Zig") == "Bot Zig (2)");
    CHECK(shown("sixteen letters!") == "sixteen letters!");
    CHECK(shown("sixteen letters!") == "sixteen lett (2)");
    CHECK(shown(" ") == "player");
}

TEST_CASE("chat reaches the room, but not from the muted or the hasty") {
    Simulation sim{1, one_room()};
    SimPlayer& speaker = sim.join();
    const SimPlayer& listener = sim.join();
    const SimPlayer& elsewhere = sim.join({.join = {.room = "other"}});
    ScriptedClient hasty{sim, {.name = "ann"}};  // the real client would pace itself
    for (int count = 0; count < 8; ++count) hasty.send(Say{"hi\x1b there"});
    sim.run_for(3s);
    CHECK(listener.chat == std::vector<Chat>(5, Chat{PlayerId{4}, "ann", {"hi there"}}));
    CHECK(hasty.notices.size() == 3);
    CHECK(elsewhere.chat.empty());

    sim.server().mutes()[speaker.options.identity.public_key] = "player";
    speaker.client->say("again");
    sim.run_for(1s);
    CHECK(listener.chat.size() == 5);
    CHECK(speaker.notices.back().code == NoticeCode::muted_by_host);
}

TEST_CASE("draining finishes the round and admits nobody; shutting down tells everyone") {
    ServerSettings settings = one_room();
    settings.rooms.begin()->second.setup.round_length = 10s;
    Simulation sim{1, settings};
    SimPlayer& player = sim.join();
    SUBCASE("drain") {
        sim.server().drain();
        CHECK(refusal_of(sim, {}) == Reason::shutting_down);
        sim.run_until([&] { return sim.truth(player).round.phase == Phase::results; });
    }
    SUBCASE("shut down") { sim.server().shut_down(); }
    CHECK(ending_of(sim, player).reason() == Reason::shutting_down);
    CHECK(sim.server().idle());
}

TEST_CASE("a client gets in by whichever of a name's addresses answers, and resumes there") {
    Simulation sim{1, one_room()};
    SimPlayer& player = sim.add();
    SimulatedLink dead{{.loss_per_mille = 1000}, 0};
    int dead_tries = 0;
    const auto open_dead = [&] {
        ++dead_tries;
        return sim.network->open(dead, loopback_ip);
    };
    player.routes.front().delay = 100ms;
    player.routes.insert(player.routes.begin(), {{ipv4(1), default_port}, open_dead});
    player.start();
    sim.run_until([&] { return sim.current(player); }, 1s);

    player.link.change_address();
    sim.run_until([&] { return player.client->resumed(); }, 2s);
    CHECK(dead_tries == 1);
}

TEST_CASE("the addresses of an IPv6 /64 count as one") {
    CHECK(Ip{0x2001'0DB8'0000'0001, 5}.subscriber() == Ip{0x2001'0DB8'0000'0001, 0xFFFF'0000'0009}.subscriber());
    CHECK(Ip{0x2001'0DB8'0000'0001, 5}.subscriber() != Ip{0x2001'0DB8'0000'0002, 5}.subscriber());
    CHECK(ipv4(5).subscriber() != ipv4(6).subscriber());
}

}  // namespace snake
