// Real servers on one PostgreSQL: their key, bans and mutes, and moving a host there and back.
#include <doctest/doctest.h>

#include <csignal>

#include "shared/platform/files.hpp"
#include "tests/dedicated/live_server.hpp"
#include "tests/support/postgres.hpp"

namespace snake {
namespace {

TEST_CASE("a ban or a mute holds on every server, also one made while PostgreSQL is down" *
          doctest::skip(lacks_postgres())) {
    const TempFolder folder;
    TestPostgres postgres;
    const std::string url = "store.url=" + postgres.new_database() + "&password=hush";
    LiveServer one{folder / "one", {"--set", url, "--set", "fleet.name=one"}};
    LiveServer two{folder / "two", {"--set", url, "--set", "fleet.name=two"}};
    const auto key_of = [](const LiveServer& server) {
        return server.process.output().substr(server.process.output().find("public key "), 75);
    };
    CHECK(key_of(one) == key_of(two));

    const KeyPair bob = KeyPair::generate();
    const Guest& guest = two.join({.name = "Bob"}, bob);
    CHECK(one.admin({"mute", to_hex(bob.public_key)}).status == 0);
    two.guests.await([&] { return holds(two.admin({"players", "--json"}).output, R"("muted":true)"); });

    postgres.stop();
    const Finished waiting = one.admin({"ban", to_hex(bob.public_key)});
    CHECK(holds(waiting.output, "is saved as soon as it can be"));
    CHECK(two.admin({"ban", "192.0.2.1"}).status == 1);
    CHECK(holds(one.admin({"bans"}).output, to_hex(bob.public_key)));
    postgres.start();
    CHECK(two.guests.await_ending(guest).reason() == Reason::banned);
    one.guests.await([&] { return holds(one.admin({"bans"}).output, "192.0.2.1"); });

    CHECK(two.admin({"unban", to_hex(bob.public_key)}).status == 0);
    one.guests.await([&] { return !holds(one.admin({"bans"}).output, to_hex(bob.public_key)); });
    CHECK_FALSE(one.join({.name = "Bob"}, bob).client.ending());

    one.process.signal(SIGTERM);
    CHECK(one.process.await_exit() == 0);
    CHECK_FALSE(holds(one.process.output() + waiting.output, "hush"));
}

TEST_CASE("a mute outlives a killed server") {
    const TempFolder folder;
    const KeyPair bob = KeyPair::generate();
    CHECK(LiveServer{folder.path()}.admin({"mute", to_hex(bob.public_key)}).status == 0);
    LiveServer server{folder.path()};
    server.join({.name = "Bob"}, bob);
    CHECK(holds(server.admin({"players", "--json"}).output, R"("muted":true)"));
}

TEST_CASE("no way of giving store.url shows its password") {
    const TempFolder folder;
    const std::string url = "postgresql://me:hush@/db?host=" + folder.path().string();
    write_file_atomically(folder / "bare.toml", "[store]\nurl = " + url + "\n");
    write_file_atomically(folder / "twice.toml", "[store]\nurl = ''\nurl = '" + url + "'\n");
    for (Words words : std::vector<Words>{{"--check-config", "--set", "store.url=" + url},
                                          {"--bind", "127.0.0.1", "--port", "0", "--set", "store.url=" + url},
                                          {"scores", "--set", "store.url=" + url},
                                          {"scores", "--set", "store.url", url},
                                          {"scores", "--set", "store.url " + url},
                                          {"scores", "--set", "store.uri=" + url},
                                          {"scores", "--set", "store=" + url},
                                          {"scores", "--config", folder / "bare.toml"},
                                          {"scores", "--config", folder / "twice.toml"}}) {
        words.insert(words.end(), {"--data-dir", folder / "data"});
        const std::string output = run_server_command(words).output;
        CHECK_MESSAGE(((holds(output, "store") || holds(output, "url")) && !holds(output, "hush")), output);
    }
}

}  // namespace
}  // namespace snake
