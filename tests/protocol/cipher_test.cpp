#include "shared/protocol/cipher.hpp"

#include <doctest/doctest.h>

#include "shared/protocol/cookie.hpp"

namespace snake {
namespace {

struct Party {
    KeyPair identity = KeyPair::generate();
    KeyPair ephemeral_key = KeyPair::generate();

    [[nodiscard]] Hello hello() const {
        return {.identity = identity.public_key, .ephemeral_key = ephemeral_key.public_key};
    }
};

struct Handshake {
    Party player;
    Party host;
    Cipher client = Cipher::agree(Side::client, player.identity, player.ephemeral_key, host.hello()).value();
    Cipher server = Cipher::agree(Side::server, host.identity, host.ephemeral_key, player.hello()).value();
    Bytes plain{1, 2, 3};

    Bytes sealed(Channel channel = Channel::unreliable) {
        Bytes packet;
        client.seal(channel, plain, packet);
        return packet;
    }

    bool opens(const Bytes& packet, Channel channel = Channel::unreliable) {
        Bytes opened;
        return server.open(channel, packet, opened) && opened == plain;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Handshake, "a packet opens once, in any order, on its own channel and in its own direction") {
    const Bytes first = sealed();
    const Bytes second = sealed();
    Bytes opened;
    CHECK_FALSE(client.open(Channel::unreliable, first, opened));
    CHECK_FALSE(opens(first, Channel::reliable));
    CHECK(opens(second));
    CHECK(opens(first));
    CHECK_FALSE(opens(first));
    CHECK_FALSE(opens(second));
    CHECK(opens(sealed(Channel::reliable), Channel::reliable));
}

TEST_CASE_FIXTURE(Handshake, "any changed byte is refused, and leaves the true packet its chance") {
    const Bytes packet = sealed();
    for (std::size_t place = 0; place < packet.size(); ++place) {
        Bytes changed = packet;
        changed[place] ^= 1U;
        CHECK_FALSE(opens(changed));
    }
    CHECK(opens(packet));
}

TEST_CASE_FIXTURE(Handshake, "the counter outgrows its two bytes, even across losses") {
    const Bytes stale = sealed();
    for (int count = 1; count <= 70'000; ++count) {
        const Bytes packet = sealed();
        if (count % 5000 == 0) CHECK(opens(packet));
    }
    CHECK_FALSE(opens(stale));
}

TEST_CASE_FIXTURE(Handshake, "claiming an identity without its secret key gives other keys") {
    KeyPair impostor = KeyPair::generate();
    SUBCASE("the player's") {
        impostor.public_key = player.identity.public_key;
        client = Cipher::agree(Side::client, impostor, player.ephemeral_key, host.hello()).value();
    }
    SUBCASE("the server's") {
        impostor.public_key = host.identity.public_key;
        server = Cipher::agree(Side::server, impostor, host.ephemeral_key, player.hello()).value();
    }
    CHECK_FALSE(opens(sealed()));
}

TEST_CASE("a cookie is good for one address and port, for 10 to 20 s") {
    const Cookies cookies;
    const Address address{loopback_ip, 5000};
    const Time now = Time{} + std::chrono::hours{1};
    const std::uint32_t cookie = cookies.issue(address, now);
    CHECK(cookies.valid(cookie, address, now + Cookies::window));
    CHECK_FALSE(cookies.valid(cookie, address, now + (2 * Cookies::window)));
    CHECK_FALSE(cookies.valid(cookie, {loopback_ip, 5001}, now));
    CHECK_FALSE(cookies.valid(cookie, {ipv4(loopback_ip.v4() + 1), 5000}, now));
    CHECK_FALSE(Cookies{}.valid(cookie, address, now));
}

}  // namespace snake
