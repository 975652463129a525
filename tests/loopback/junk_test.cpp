#include <doctest/doctest.h>
#include <malloc.h>

#include "tests/loopback/loopback_network.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

Bytes noise(Rng& rng, int size) {
    Bytes bytes(static_cast<std::size_t>(size));
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(rng.next());
    return bytes;
}

// Made from real traffic, whose connect carries a cookie for another port and so, from here, none.
Bytes junk(Rng& rng, const std::vector<Bytes>& real) {
    Bytes datagram = real[static_cast<std::size_t>(rng.below(static_cast<int>(real.size())))];
    const auto somewhere = static_cast<std::size_t>(rng.below(static_cast<int>(datagram.size())));
    switch (rng.below(6)) {
        case 0: return noise(rng, rng.below(200));
        case 1: return noise(rng, rng.chance(10) ? 9000 : 1500);
        case 2: datagram.resize(somewhere); break;
        case 3: datagram[somewhere] ^= static_cast<std::uint8_t>(rng.between(1, 255)); break;
        default: break;
    }
    return datagram;
}

}  // namespace

TEST_CASE("junk, cut-off, oversized and repeated datagrams and cookieless connects cost the players nothing") {
    Loopback game{one_room(), LoopbackNetwork::Route::relayed};
    SimPlayer& player = game.add();
    Relay& relay = game.sockets().relay_of(player);
    relay.capture.emplace();
    game.run_until([&] { return game.current(player); });
    const std::vector<Bytes> real = *relay.capture;
    relay.capture.reset();
    game.run_until([&] { return player.tally().turns > 0; });

    const LoopbackUdp sender;
    Rng rng{1};
    const auto pelt_for = [&](int ticks) {
        for (; ticks > 0; --ticks) {
            for (int count = 0; count < 100; ++count)
                sender.send(game.sockets().server_address().port, junk(rng, real));
            game.run_for(std::chrono::ceil<Duration>(Ticks{1}));
            while (const auto reply = sender.receive()) REQUIRE(read_reply(reply->bytes));  // no connect is answered
        }
    };
    pelt_for(30);
    const std::size_t memory = ::mallinfo2().uordblks;
    const std::uint64_t ticks = player.client->stats().ticks;
    pelt_for(120);

    CHECK(::mallinfo2().uordblks <= memory + 32'768);
    CHECK(player.client->stats().ticks - ticks >= 119);
    CHECK(player.tally().held_ticks == 0);
    CHECK(player.client->stats().resumes == 0);
    CHECK(game.server().counters().rejected_packets > 300);
    CHECK(game.server().player_count() == 1);
}

TEST_CASE("a reply is never larger than its query, and a short query gets none") {
    ServerSettings settings = one_room();
    for (int count = 0; count < 32; ++count)
        settings.rooms["蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇" + std::to_string(count)] = settings.room;
    Loopback game{settings, LoopbackNetwork::Route::direct};
    const LoopbackUdp asker;
    for (const std::size_t size : {std::size_t{20}, short_query_bytes, full_query_bytes}) {
        asker.send(game.sockets().server_address().port,
                   write_query({.nonce = static_cast<std::uint32_t>(size)}, size));
    }
    for (const std::size_t size : {short_query_bytes, full_query_bytes}) {
        std::optional<LoopbackUdp::Datagram> reply;
        game.run_until([&] { return (reply = asker.receive()).has_value(); });
        CHECK(reply->bytes.size() <= size);
        CHECK(read_reply(reply->bytes).value().nonce == size);
    }
}

}  // namespace snake
