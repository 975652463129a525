#include "server/runtime/embedded_server.hpp"

#include <doctest/doctest.h>

#include "shared/platform/files.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

TEST_CASE("embedded servers share a folder, and each plays until it is destroyed") {
    const TempFolder folder;
    const EmbeddedServer other{{}, {loopback_ip, 0}, folder / "data"};
    auto server = std::make_unique<EmbeddedServer>(ServerSettings{}, Address{loopback_ip, 0}, folder / "data");
    Party party;
    const Guest& guest = party.join(server->address(), {.name = "Ann"});
    party.await([&] { return guest.client.stats().ticks > 5; });
    server.reset();
    CHECK(party.await_ending(guest).reason == Reason::shutting_down);
    CHECK_FALSE(std::filesystem::is_empty(folder / "data/replays"));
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
