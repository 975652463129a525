// Where Windows differs from Linux.
#include <SDL_loadso.h>
#include <doctest/doctest.h>

#include "client/bot/player_spec.hpp"
#include "shared/platform/enet/udp_listener.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/http/private_server.hpp"
#include "shared/platform/processes.hpp"
#include "tests/loopback/loopback_network.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

// Wine's XInput starts a thread that crashes if SDL unloads the library under it.
const bool xinput_stays_loaded = SDL_LoadObject("xinput1_4.dll") != nullptr;

std::string stand_in() { return (program_folder() / "stand-in.exe").string(); }

}  // namespace

TEST_CASE("a path's text is UTF-8 both ways") {
    const std::filesystem::path path{"Zoë 蛇 🐍"};
    CHECK((path.native() == L"Zoë 蛇 🐍"));
    CHECK(path.string() == "Zoë 蛇 🐍");
}

TEST_CASE("a backslash in a command is part of a path") {
    const PlayerSpec spec = parse_player(R"("C:\Program Files\Python\python.exe" bots\mine.py \\pc\maps\)");
    CHECK(std::get<CommandWords>(spec.kind) ==
          CommandWords{R"(C:\Program Files\Python\python.exe)", R"(bots\mine.py)", R"(\\pc\maps\)"});
    CHECK(spec.name == "mine");
    CHECK(parse_player(R"(python.exe C:\bots\mine.py)").name == "mine");
    CHECK(parse_player(R"(C:\bots\fang.exe)").name == "fang");
}

TEST_CASE("a child gets its words unchanged, and more input than a pipe holds") {
    const std::vector<std::string> words{"", "a b", R"(say "hi")", R"(C:\a b\)", R"(\\")", "%PATH% & ^", "蛇 🐍"};
    std::vector<std::string> command{stand_in(), "echo"};
    std::string expected;
    for (const std::string& word : words) expected += command.emplace_back(word) + "\n";
    std::string unsent;
    for (int line = 0; line < 3000; ++line) unsent += std::string(100, 'x') + std::to_string(line) + "\n";
    expected += unsent;

    ChildProcess child{command};
    std::string received;
    const Time deadline = Time::clock::now() + test_patience;
    while (child.exchange(unsent, received, deadline) && Time::clock::now() < deadline) {
        if (unsent.empty()) child.close_input();
    }
    CHECK(received == expected);
    CHECK(child.end() == "exited with status 3");
}

TEST_CASE("a child that does not end is killed, and one that is missing is named") {
    CHECK(ChildProcess{{stand_in(), "player"}}.end() == "closed its output or was killed");
    CHECK_THROWS_WITH(ChildProcess{{"no-such-player"}}, doctest::Contains("cannot start no-such-player"));
}

TEST_CASE("a locked file can still be read and deleted, whatever its name") {
    const TempFolder folder;
    const std::filesystem::path path = folder / "Zoë 蛇 🐍";
    std::optional<LockedFile> file = LockedFile::open(path, LockedFile::Access::create_new);
    file.value().overwrite("a longer line\n");
    file->overwrite("one\n");
    file->append(Bytes{'\x1A', '\n'});
    CHECK(read_file(path, 100) == "one\n\x1A\n");
    CHECK_FALSE(LockedFile::open(path, LockedFile::Access::read));
    CHECK(std::filesystem::remove(path));
    file.reset();
    CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("the private port answers only those who can read its file") {
    const TempFolder folder;
    const auto server =
        serve_privately(folder / "port", [](const HttpRequest& /*request*/) { return HttpReply{.body = "yes"}; });
    CHECK(send_private_request(folder / "port", {.path = "/"}, test_patience).value().body == "yes");
    for (const HttpHeaders& headers : {HttpHeaders{}, HttpHeaders{{"authorization", std::string(64, '0')}}}) {
        const auto reply =
            send_request(Address{loopback_ip, server->port()}, {.path = "/", .headers = headers}, test_patience);
        CHECK(reply.value().status == HttpStatus::forbidden);
    }
}

TEST_CASE("empty and oversized datagrams, and replies to callers who have gone, cost a player nothing") {
    Loopback game{one_room(), LoopbackNetwork::Route::direct};
    SimPlayer& player = game.join({});
    const std::uint64_t ticks = player.client->stats().ticks;
    for (int tick = 0; tick < 60; ++tick) {
        for (const Bytes& datagram : {Bytes{}, Bytes(9000, 1), write_query({}, short_query_bytes)}) {
            for (int count = 0; count < 10; ++count) LoopbackUdp{}.send(game.sockets().server_address().port, datagram);
        }
        game.run_for(std::chrono::ceil<Duration>(Ticks{1}));
    }
    CHECK(player.client->stats().ticks - ticks >= 59);
    CHECK(player.tally().held_ticks == 0);
}

}  // namespace snake
