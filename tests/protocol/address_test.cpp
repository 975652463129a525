#include "shared/net/address.hpp"

#include <doctest/doctest.h>

#include "shared/net/link.hpp"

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
    CHECK_THROWS_WITH(parse_address("udp://example.org/snake/"), Contains{"has a path"});
    CHECK_THROWS_WITH(parse_address("http://example.org/a b"), Contains{"a link cannot have"});
    CHECK_THROWS_WITH(parse_address("http://ann:secret@example.org"), Contains{"takes no user or password"});
    CHECK_THROWS_WITH(parse_address("example.org:"), Contains{"1 to 65535"});
    CHECK_THROWS_WITH(parse_address("http://"), Contains{"is not an address"});
    CHECK_THROWS_WITH(parse_address("example.org/#name=seventeen%20letters"), Contains{"over 16 characters"});
    CHECK_THROWS_WITH(parse_address("example.org/#room=%FF"), Contains{"not text"});
}

TEST_CASE("a link may lead to a path behind a proxy") {
    for (const char* path : {"/games/snake", "/games/snake/", "/games/snake/index.html", "/games/snake/play?x=1"}) {
        CHECK(parse_address(std::string{"http://example.org"} + path + "#room=tron") ==
              ServerAddress{
                  .host = "example.org", .port = 80, .via = Via::websocket, .room = "tron", .path = "/games/snake"});
    }
    CHECK(parse_address("http://example.org/).") == ServerAddress{"example.org", 80});
}

TEST_CASE("a party's code is read through what chat and mail programs do to its link") {
    const ServerAddress party{"example.org", 80, Via::any, "party=BCDFGH"};
    for (const char* ending :
         {"#party=BCDFGH.", "#party=BCDFGH),", "#party=BCDFGH!!", "#party=BCDFGH%29", "#party=BCDFGH…",
          "#party=BCDFGH/", "#party=BCDFGH?utm_source=a-rather-long-name-of-a-chat&x=1", "?fbclid=1#party=BCDFGH",
          "#party=BCDFGH#x", "#party%3DBCDFGH", "%23party=BCDFGH", "%23party%3dBCDFGH", "%2523party%253DBCDFGH",
          "?a=b%23party%3DBCDFGH", "#party=3DBCDFGH", "#PARTY=bcdfgh", "#party=BCD%20FGH", "#party=BCDFGH%E2%80%8B",
          "#party=BCDFGH see you"}) {
        CHECK_MESSAGE(parse_address(std::string{"http://example.org/"} + ending) == party, std::string{ending});
    }
    for (const char* link : {"(http://example.org/#party=BCDFGH).", "“http://example.org/#party=BCDFGH”",
                             "*<http://example.org/#party=BCDFGH>*"}) {
        CHECK_MESSAGE(parse_address(link) == party, std::string{link});
    }
    for (const char* ending : {"&amp;name=Ann", "%26name%3DAnn", "&name=Ann?utm_source=a-rather-long-name"}) {
        const ServerAddress named = parse_address(std::string{"example.org/#party=BCDFGH"} + ending);
        CHECK(named.room + " " + named.name == "party=BCDFGH Ann");
    }
}

TEST_CASE("a party's link whose code cannot be read is damaged, and a room's name stays exact") {
    for (const char* ending : {"#party", "#party=", "#party=BCD", "#party=BCD…", "#party=BCDFGHJ", "#party=%FF"}) {
        CHECK(parse_address(std::string{"example.org/"} + ending) ==
              ServerAddress{.host = "example.org", .damaged = true});
    }
    for (const char* room : {"why?", "(den).", "a=b", "party time!", "100%25"}) {
        CHECK(parse_address("example.org/" + fragment_for(room)).room == room);
    }
    CHECK(parse_address("example.org/#room=why?!").room == "why?!");
}

TEST_CASE("a replay's link is read as chats pass it on") {
    for (const char* ending : {"#replay=a-1.snakereplay", "%23replay%3Da-1.snakereplay).",
                               "#name=Ann&Replay=a-1.snakereplay&utm=1", "#replay=a-1.snakereplay?fbclid=2"}) {
        CHECK(parse_address(std::string{"h/"} + ending).replay == "a-1.snakereplay");
    }
    for (const char* link : {"h", "h/?replay=a", "h#replay", "h#replay=", "h#room=replay%3Da", "h#room=a%26race%3Db"})
        CHECK(parse_address(link).replay.empty());

    CHECK(fragment_for_replay("a-1.snakereplay", "3d00dbde") == "#replay=a-1.snakereplay&follow=3d00dbde");
    for (const char* link : {"h#replay=a.b&follow=3d00dbde.", "h#replay%3Da.b%26follow%3D3d00dbde"})
        CHECK(parse_address(link) == ServerAddress{.host = "h", .replay = "a.b", .follow = "3d00dbde"});
    CHECK(parse_address("h" + fragment_for_race("a.b")) == ServerAddress{.host = "h", .replay = "a.b", .race = true});
}

}  // namespace snake
