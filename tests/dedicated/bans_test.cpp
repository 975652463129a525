#include "server/dedicated/bans.hpp"

#include <doctest/doctest.h>

#include "server/dedicated/durations.hpp"
#include "server/dedicated/sanctions.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/network.hpp"
#include "tests/records/either_store.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t bans_file_limit = 1'000'000;

TEST_CASE("a ban on a range covers just its addresses") {
    const Ban ban{parse_ban_target("192.0.2.77/24").value_or(BanTarget{})};
    CHECK(to_string(ban.target) == "192.0.2.0/24");
    CHECK(ban.covers({}, ipv4(0xC00002FF)));
    CHECK_FALSE(ban.covers({}, ipv4(0xC0000300)));
    for (const char* text :
         {"", "Bob", "192.0.2", "192.0.2.0/", "192.0.2.0/0", "192.0.2.0/33", "192.0.2.0/8x", "abcd"}) {
        CHECK_FALSE(parse_ban_target(text));
    }
}

TEST_CASE("a ban on an IPv6 address covers its /64, and no IPv4 address") {
    const Ban ban{parse_ban_target("2001:DB8:0:7:1::9").value()};
    CHECK(to_string(ban.target) == "2001:db8:0:7::/64");
    CHECK(ban.covers({}, parse_ip("2001:db8:0:7:ffff::1").value()));
    CHECK_FALSE(ban.covers({}, parse_ip("2001:db8:0:8::9").value()));
    CHECK_FALSE(Ban{parse_ban_target("::1").value()}.covers({}, loopback_ip));
    CHECK_FALSE(Ban{parse_ban_target("0.0.0.0/1").value()}.covers({}, parse_ip("::1").value()));
    CHECK(to_string(parse_ban_target("2001:db8:ffff::/33").value()) == "2001:db8:8000::/33");
    CHECK_FALSE(parse_ban_target("::/129"));
}

TEST_CASE("a ban tells its reason and the time left, and ends") {
    const std::chrono::sys_seconds start{1000s};
    const Ban ban{.reason = "spam", .until = start + 2h};
    CHECK(in_english(ban.notice(start + 1s)) == "You are banned from this server for 2 hours. The host's reason: spam");
    CHECK(ban.term(start + 2h - 1s) == "for 1 second");
    CHECK_FALSE(ban.over(start + 2h - 1s));
    CHECK(ban.over(start + 2h));
    CHECK(in_english(Ban{}.notice(start)) == "You are banned from this server for good.");
}

TEST_CASE("a ban that seems to have ended stays in the list, until the list is full") {
    const std::chrono::sys_seconds now{1000s};
    const Ban timed{.target = PublicKey{1}, .until = now + 2h};
    std::vector<Ban> bans{timed};
    add_ban(bans, {PublicKey{2}}, now + std::chrono::days{400});
    CHECK(bans.front() == timed);

    bans.resize(max_bans, bans.back());
    CHECK_THROWS_WITH(add_ban(bans, {PublicKey{3}}, now), doctest::Contains{"the list is full"});
    add_ban(bans, {PublicKey{3}}, now + 2h);
    CHECK(bans.size() == max_bans);
    CHECK(bans.front() != timed);
}

TEST_CASE("a duration is a number and a unit") {
    CHECK(parse_duration("90s") == 90s);
    CHECK(parse_duration("30m") == 30min);
    CHECK(parse_duration("2w") == 336h);
    for (const char* text : {"", "30", "h", "0h", "-1h", "1.5h", "1hh", "3651d", "99999999999999s"}) {
        CHECK_FALSE(parse_duration(text));
    }
}

TEST_CASE("bans and mutes come back from the store as they were, and two servers' changes both stay") {
    const EitherStore store;
    SanctionList one{store};
    SanctionList two{store};
    CHECK(one.current() == Sanctions{});
    const Sanctions all{{{PublicKey{1, 2}, "Zoë'); DROP TABLE bans;--", "蛇", std::chrono::sys_seconds{99s}},
                         {Subnet{ipv4(0x0A000000), 8}}},
                        {{PublicKey{3}, "Łukasz"}}};
    one.change([&](Sanctions& list) { list = {{all.bans[0]}, all.mutes}; });
    two.change([&](Sanctions& list) { add_ban(list.bans, all.bans[1], {}); });
    CHECK(SanctionList{store}.current() == all);
}

// The fixture is a file as the first release wrote it, so never make it anew.
TEST_CASE("a file of bans of the first format still opens") {
    const TempFolder folder;
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/server-1/bans.db", folder.path());
    const std::vector<Ban> bans = SanctionList{{folder.path()}}.current().bans;
    REQUIRE(bans.size() == 2);
    CHECK(bans[0].name == "Zoë");
    CHECK(bans[0].reason == "spam");
    CHECK(bans[0].until);
    CHECK(bans[1] == Ban{Subnet{ipv4(0xC0000200), 24}});

    SanctionList{{folder.path()}}.change([](Sanctions& list) { list.mutes[{1}] = "Bob"; });
    CHECK(SanctionList{{folder.path()}}.current() == Sanctions{bans, {{{1}, "Bob"}}});
}

TEST_CASE("the bans of the second release still open, IPv6 ranges too") {
    const TempFolder folder;
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/party-server-2/bans.db", folder.path());
    const std::vector<Ban> bans = SanctionList{{folder.path()}}.current().bans;
    REQUIRE(bans.size() == 4);
    CHECK(std::holds_alternative<PublicKey>(bans[0].target));
    CHECK(bans[0].name == "Zoë");
    CHECK(bans[0].reason == "Ärger 蛇");
    CHECK(bans[0].until);
    CHECK(bans[1] == Ban{Subnet{ipv4(0xC0000200), 24}});
    CHECK(bans[2].covers({}, parse_ip("2001:db8:0:7:ffff::1").value()));
    CHECK(to_string(bans[3].target) == "2001:db8:100::/48");
}

TEST_CASE("a damaged or newer file of bans is refused by name and left alone") {
    const TempFolder folder;
    const std::filesystem::path file = folder / "bans.db";
    SanctionList{{folder.path()}}.change([](Sanctions&) {});
    std::string newer = read_file(file, bans_file_limit);
    newer[63] = 99;  // the low byte of SQLite's user_version
    for (const std::string& content : {newer, std::string(200, 'x')}) {
        write_file_atomically(file, content);
        CHECK_THROWS_WITH(SanctionList{{folder.path()}}, doctest::Contains{file.c_str()});
        CHECK(read_file(file, bans_file_limit) == content);
    }
}

}  // namespace
}  // namespace snake
