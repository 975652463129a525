#include "server/runtime/embedded_server.hpp"

#include <doctest/doctest.h>

#include "shared/platform/files.hpp"
#include "shared/platform/routes.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

TEST_CASE("embedded servers share a folder, and each plays until it is destroyed") {
    const TempFolder folder;
    const EmbeddedServer other{{}, {loopback_ip, 0}, folder / "data"};
    auto server = std::make_unique<EmbeddedServer>(ServerSettings{}, Address{loopback_ip, 0}, folder / "data");
    Guests guests;
    Guest& guest = guests.join(server->address(), {.name = "Ann"});
    guests.await_turn(guest);
    server.reset();
    CHECK(guests.await_ending(guest).reason() == Reason::shutting_down);
    CHECK_FALSE(std::filesystem::is_empty(folder / "data/replays"));
}

TEST_CASE("a hosted game takes WebSocket players, and a solo game opens no TCP port") {
    const TempFolder folder;
    const EmbeddedServer solo{{}, {loopback_ip, 0}, folder.path()};
    CHECK_FALSE(solo.port().serves_web());
    CHECK(solo.port().links().empty());

    EmbeddedServer hosted{{}, {loopback_ip, 0}, folder.path(), Hosting::for_friends};
    CHECK(hosted.port().links() == Words{"http://" + to_string(hosted.address()) + "/"});
    Guests guests;
    CHECK(guests.join(find_routes(parse_address("ws://" + to_string(hosted.address()))), {KeyPair::generate()})
              .client.welcome());

    CHECK(hosted.internet().state == PortMapping::State::off);
    hosted.open_to_internet(true);  // on loopback this sends nothing
    guests.await([&] { return hosted.internet().state == PortMapping::State::failed; });
    CHECK(holds(hosted.internet().problem.in_english(), "listens only on 127.0.0.1"));
    hosted.open_to_internet(false);
    CHECK(hosted.internet().state == PortMapping::State::off);
}

TEST_CASE("an embedded server names what stops it") {
    const TempFolder folder;
    const EmbeddedServer first{{}, {loopback_ip, 0}, folder.path()};
    CHECK_THROWS_WITH((EmbeddedServer{{}, first.address(), folder.path()}), doctest::Contains{"already in use"});
    write_file_atomically(folder / "server.key", "damaged");
    CHECK_THROWS_WITH((EmbeddedServer{{}, {loopback_ip, 0}, folder.path()}), doctest::Contains{"server.key"});
}

}  // namespace
}  // namespace snake
