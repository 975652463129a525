#include "shared/net/address.hpp"

#include <doctest/doctest.h>

namespace snake {

TEST_CASE("addresses and links are taken as people paste them") {
    CHECK(parse_address("example.org") == ServerAddress{"example.org", 7333});
    CHECK(parse_address(" 192.0.2.7:7000/\r\n") == ServerAddress{"192.0.2.7", 7000});
    CHECK(parse_address("udp://192.0.2.7") == ServerAddress{"192.0.2.7", 7333, Via::udp});
    CHECK(parse_address("ws://example.org/play") == ServerAddress{"example.org", 80, Via::websocket});
    CHECK(parse_address("HTTP://example.org/") == ServerAddress{"example.org", 80});
    CHECK(parse_address("<http://example.org:7333/?from=chat#later=1&room=our%20den&name=Zo%C3%AB>") ==
          ServerAddress{"example.org", 7333, Via::any, "our den", "Zoë"});
    CHECK(parse_address("example.org#room=100%").room == "100%");
    CHECK(parse_address("example.org/#room=a://b").room == "a://b");
}

TEST_CASE("what is not an address is refused with the true reason") {
    using doctest::Contains;
    CHECK_THROWS_WITH(parse_address("https://example.org/"), Contains{"is for browsers"});
    CHECK_THROWS_WITH(parse_address("wss://example.org"), Contains{"is for browsers"});
    CHECK_THROWS_WITH(parse_address("ftp://example.org"), Contains{"udp://, ws:// or http://"});
    CHECK_THROWS_WITH(parse_address("http://example.org/snake/"), Contains{"has the path \"/snake/\""});
    CHECK_THROWS_WITH(parse_address("http://ann:secret@example.org"), Contains{"takes no user or password"});
    CHECK_THROWS_WITH(parse_address("example.org:"), Contains{"1 to 65535"});
    CHECK_THROWS_WITH(parse_address("http://"), Contains{"is not an address"});
    CHECK_THROWS_WITH(parse_address("example.org/#name=seventeen%20letters"), Contains{"over 16 characters"});
    CHECK_THROWS_WITH(parse_address("example.org/#room=%FF"), Contains{"not text"});
}

}  // namespace snake
