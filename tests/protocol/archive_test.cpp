#include <doctest/doctest.h>

#include "shared/protocol/codec.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

TEST_CASE("the archive names what is wrong with bad bytes") {
    const auto read = [](const Bytes& bytes) { return decode<ClientMessage>(bytes); };
    CHECK(read({5, 1}) == ClientMessage{Pause{true}});
    CHECK_THROWS_WITH(read({5, 2}), "a number is out of range");      // a bool
    CHECK_THROWS_WITH(read({11, 9, 0}), "a number is out of range");  // an enum
    CHECK_THROWS_WITH(read({99}), "a number is out of range");        // no such message
    CHECK_THROWS_WITH(read({5, 1, 0}), "bytes are left over");
    CHECK_THROWS_WITH(read({5}), "the bytes end too soon");
    CHECK_THROWS_WITH(read({5, 0x81, 0}), "a number is padded");
    CHECK_THROWS_WITH(read(Bytes(11, 0xFF)), "a number is too long");
    CHECK_THROWS_WITH(read({4, 100, 'a'}), "a list is longer than the bytes left");
    CHECK_THROWS_WITH(read({4, 0xFF, 0xFF, 0xFF, 0xFF, 0x03}), "a number is out of range");  // a gigabyte of chat
}

TEST_CASE("a list over its cap is not written") {
    CHECK_THROWS_AS(encode(ClientMessage{Say{std::string(max_chat_bytes + 1, 'a')}}), std::length_error);
}

TEST_CASE("a quiet tick takes two bytes, and a turn one more") {
    CHECK(encode(Delta{}).size() == 2);
    CHECK(encode(Delta{.turns = {{SeatId{15}, Direction::left}}}).size() == 3);
}

TEST_CASE("an empty slot takes no bytes, and reading clears it") {
    const ClientMessage two = Lineup{{LocalPlayer{"a"}, std::nullopt, LocalPlayer{"b"}}};
    CHECK(encode(two) == Bytes{3, 0b101, 1, 'a', 0, 0, 0, 1, 'b', 0, 0, 0});
    ClientMessage reused = Lineup{{LocalPlayer{}, LocalPlayer{}, LocalPlayer{}, LocalPlayer{}}};
    decode(encode(two), reused);
    CHECK(reused == two);
    CHECK_THROWS_AS(decode<ClientMessage>(Bytes{3, 16}), Malformed);
}

TEST_CASE("every notice has a sentence with its arguments, in which a player's braces stay text") {
    for (unsigned number = 0; number <= static_cast<unsigned>(last_of(NoticeCode{})); ++number) {
        const Notice notice{static_cast<NoticeCode>(number), "{other}", 2, "Bo"};
        const Wording wording = wording_of(notice.code);
        CHECK_FALSE(in_english(notice).empty());
        CHECK((wording.one.find("{count}") == std::string::npos) == wording.many.empty());
    }
    CHECK(in_english({NoticeCode::stands_in, "{other}", 0, "Bo"}) == "{other} stands in as leader while Bo is away.");
    CHECK(in_english({.code = NoticeCode::banned_days, .count = 1, .host_reason = "rude"}) ==
          "You are banned from this server for 1 day. The host's reason: rude");
}

}  // namespace snake
