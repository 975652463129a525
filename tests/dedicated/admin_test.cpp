#include <csignal>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "server/records/leaderboard.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

TEST_CASE("the admin socket and the key are their owner's alone, however deep the folder") {
    using std::filesystem::perms;
    const TempFolder folder;
    LiveServer server{folder / std::string(150, 'd')};
    for (const char* name : {"admin.sock", "server.key"}) {
        CHECK(std::filesystem::status(server.folder / name).permissions() == (perms::owner_read | perms::owner_write));
    }
    CHECK(holds(server.admin({"status"}).output, "players: 0 of 256"));
}

TEST_CASE("an admin lists, addresses, mutes and kicks players") {
    const TempFolder folder;
    LiveServer server{folder.path()};
    Guest& zoe = server.join({.name = "Zoë"});
    const Guest& namesake = server.join({.name = "zoë", .room = "den"});

    const auto players = nlohmann::json::parse(server.admin({"players", "--json"}).output);
    REQUIRE(players.size() == 2);
    CHECK(players[0]["name"] == "Zoë");
    CHECK(players[1]["room"] == "den");
    CHECK(players[0]["leader"] == false);
    CHECK(players[0].at("team").is_null());
    CHECK(players[0]["colour"].is_string());
    CHECK(holds(server.admin({"status"}).output, R"("den" (unlisted))"));
    CHECK(holds(server.admin({"kick", "Zoë"}).output, "several players"));
    CHECK(server.admin({"kick", "Nobody"}).status == 1);
    CHECK(server.admin({"say", std::string(201, 'x')}).status == 1);

    CHECK(server.admin({"say", "1+1 &", "100% 蛇"}).status == 0);
    server.guests.await([&] { return holds(namesake.heard, ": 1+1 & 100% 蛇\n"); });

    CHECK(server.admin({"mute", "1"}).status == 0);
    zoe.client.say("first");
    server.guests.await([&] { return holds(zoe.heard, "muted"); });
    CHECK(server.admin({"unmute", "1"}).status == 0);
    zoe.client.say("second");
    server.guests.await([&] { return holds(zoe.heard, "Zoë: second"); });
    CHECK_FALSE(holds(zoe.heard, "first"));

    // A mute is lifted while its identity is not here.
    const KeyPair key = KeyPair::generate();
    for (const std::string& target : {to_hex(key.public_key), std::string{"bo"}}) {
        Guest& muted = server.join({.name = "Bo"}, key);
        CHECK(server.admin({"mute", to_hex(key.public_key)}).status == 0);
        muted.client.leave();
        server.guests.await([&] { return !holds(server.admin({"players"}).output, "Bo"); });
        CHECK(server.admin({"unmute", target}).status == 0);
        CHECK(server.admin({"unmute", target}).status == 1);
        Guest& back = server.join({.name = "Bo"}, key);
        back.client.say("free");
        server.guests.await([&] { return holds(back.heard, "Bo: free"); });
        back.client.leave();
        server.guests.await([&] { return !holds(server.admin({"players"}).output, "Bo"); });
    }

    CHECK(server.admin({"kick", "2", "--reason", "Be nice."}).status == 0);
    CHECK(in_english(server.guests.await_ending(namesake).why) ==
          "You were kicked from this server. The host's reason: Be nice.");
    CHECK(holds(server.process.await_line("left: \""), "Be nice."));
    CHECK_FALSE(zoe.client.ending());
}

TEST_CASE("unscore takes one identity off every board, whether it is here or not, and players see that at once") {
    const TempFolder folder;
    const KeyPair present = KeyPair::generate();
    const auto entry = [](PublicKey identity, const char* name, Mode mode = Mode::tron) {
        return Entry{.mode = mode, .identity = identity, .name = name, .score = 9};
    };
    Leaderboard scores{{folder.path()}};
    scores.add(std::array{entry({0xA1}, "Cheat"), entry({0xA1}, "Cheat", Mode::survival), entry({0xA2}, "Twin"),
                          entry({0xA3}, "twin"), entry(present.public_key, "Old name")});
    LiveServer server{folder.path()};
    Guest& guest = server.join({.name = "New name"}, present);

    CHECK(holds(server.admin({"unscore", "CHEAT"}).output, R"(("Cheat") off 4 boards)"));
    CHECK(server.admin({"unscore", "Cheat"}).status == 1);
    CHECK(holds(server.admin({"unscore", "Twin"}).output, "several players"));
    CHECK(server.admin({"unscore", "a3000000"}).status == 0);
    CHECK(server.admin({"unscore", "1"}).status == 0);

    CHECK(scores.board(Mode::survival, {}).empty());
    CHECK(scores.board(Mode::tron, Day{}) == std::vector{entry({0xA2}, "Twin")});
    guest.client.ask_scores({Mode::tron, false});
    server.guests.await([&] { return guest.scores.has_value(); });
    CHECK(guest.scores.value_or(Scores{}).rows.size() == 1);
}

TEST_CASE("a ban on an identity shows its reason and outlives a killed server") {
    const TempFolder folder;
    const KeyPair identity = KeyPair::generate();
    {
        LiveServer server{folder.path()};
        const Guest& guest = server.join({.name = "Bob"}, identity);
        CHECK(server.admin({"ban", "bob", "--for", "3d", "--reason", "spam"}).status == 0);
        CHECK(in_english(server.guests.await_ending(guest).why) ==
              "You are banned from this server for 3 days. The host's reason: spam");
        server.process.signal(SIGKILL);
        server.process.await_exit();
    }
    LiveServer server{folder.path()};
    CHECK(server.join({.name = "Not Bob"}, identity).ending().reason() == Reason::banned);
    CHECK_FALSE(server.join({.name = "Ann"}).client.ending());
    CHECK(holds(server.admin({"bans"}).output, to_hex(identity.public_key)));
    CHECK(server.admin({"unban", "Bob"}).status == 0);
    CHECK(server.admin({"unban", "Bob"}).status == 1);
    CHECK_FALSE(server.join({.name = "Bob"}, identity).client.ending());
}

TEST_CASE("a ban on an address holds against a new identity until it ends") {
    const TempFolder folder;
    LiveServer server{folder.path()};
    server.join({.name = "Bob"});
    CHECK(holds(server.admin({"ban", "Bob", "--address"}).output, R"(banned 127.0.0.1 ("Bob") for good)"));
    CHECK(server.join({}).ending().reason() == Reason::banned);
    CHECK(server.admin({"ban", "127.0.0.1", "--for", "1s"}).status == 0);
    server.guests.await([&] { return holds(server.admin({"bans"}).output, "Nobody"); });
    CHECK_FALSE(server.join({}).client.ending());
}

TEST_CASE("a drain lets nobody new in") {
    const TempFolder folder;
    LiveServer server{folder.path()};
    const Guest& guest = server.join({.name = "Ann"});
    CHECK(server.admin({"drain"}).status == 0);
    CHECK(server.join({.name = "Late"}).ending().reason() == Reason::shutting_down);
    CHECK_FALSE(guest.client.ending());
}

TEST_CASE("a drain finishes the round, records it and exits") {
    const TempFolder folder;
    LiveServer server{folder.path(), {"--set", "room.round_seconds=5"}};
    Guest& guest = server.join({.name = "Ann"});
    server.guests.await_turn(guest);
    CHECK(server.admin({"drain"}).status == 0);
    CHECK(holds(in_english(server.guests.await_ending(guest).why), "The round is over"));
    CHECK(server.process.await_exit() == 0);

    const std::filesystem::directory_iterator replays{folder / "replays"};
    REQUIRE(replays != std::filesystem::directory_iterator{});
    const Finished verified = run_server_command({"verify", replays->path().filename(), "--data-dir", folder.path()});
    CHECK(verified.status == 0);
    CHECK(holds(verified.output, "Ann"));
    CHECK(holds(run_server_command({"scores", "--history", "--data-dir", folder.path()}).output, "Ann"));
}

}  // namespace
}  // namespace snake
