#include <doctest/doctest.h>

#include "shared/protocol/codec.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

TEST_CASE("the archive names what is wrong with bad bytes") {
    const auto read = [](const Bytes& bytes) { return decode<ClientMessage>(bytes); };
    CHECK(read({3, 1}) == ClientMessage{Pause{true}});
    CHECK_THROWS_WITH(read({3, 2}), "a number is out of range");     // a bool
    CHECK_THROWS_WITH(read({4, 9, 0}), "a number is out of range");  // an enum
    CHECK_THROWS_WITH(read({99}), "a number is out of range");       // a message of a later version
    CHECK_THROWS_WITH(read({3, 1, 0}), "bytes are left over");
    CHECK_THROWS_WITH(read({3}), "the bytes end too soon");
    CHECK_THROWS_WITH(read({3, 0x81, 0}), "a number is padded");
    CHECK_THROWS_WITH(read(Bytes(11, 0xFF)), "a number is too long");
    CHECK_THROWS_WITH(read({2, 100, 'a'}), "a list is longer than the bytes left");
    CHECK_THROWS_WITH(read({2, 0xFF, 0xFF, 0xFF, 0xFF, 0x03}), "a number is out of range");  // a gigabyte of chat
}

TEST_CASE("a list over its cap is not written") {
    CHECK_THROWS_AS(encode(ClientMessage{Say{std::string(max_chat_bytes + 1, 'a')}}), std::length_error);
}

TEST_CASE("a quiet tick takes two bytes, and a turn one more") {
    CHECK(encode(Delta{}).size() == 2);
    CHECK(encode(Delta{.turns = {{SeatId{15}, Direction::left}}}).size() == 3);
}

TEST_CASE("a later version's fields are left out for an older one, and cleared on reading it") {
    PartyOptions older = mixed_cup();
    older.rounds = 0;
    older.mixed = older.fitted = older.pickups = older.gentle_bots = false;
    const ClientMessage cup = mixed_cup();
    CHECK(encode(cup, party_protocol) == encode(ClientMessage{older}, party_protocol));

    ClientMessage reused;
    decode(encode(cup, cup_protocol), reused, cup_protocol);
    CHECK(reused == cup);
    decode(encode(cup, party_protocol), reused, party_protocol);
    CHECK(reused == ClientMessage{older});
}

}  // namespace snake
