// A party on real servers that are killed and drained: alone, and behind nginx on PostgreSQL.
#include <doctest/doctest.h>

#include <csignal>

#include "shared/platform/routes.hpp"
#include "tests/dedicated/live_server.hpp"
#include "tests/support/fleet_proxy.hpp"
#include "tests/support/postgres.hpp"

namespace snake {
namespace {

class LiveParty {
public:
    // A leader by WebSocket, and a guest by whatever works.
    explicit LiveParty(Address link)
        : leader{join(link, Via::websocket, join_of({.name = "Ada"}, ScreenPlan{quick_cup}))},
          guest{join(link, Via::any, join_of({.name = "Bo", .room = leader.welcome().value().room}, ScreenPlan{}))} {
        leader.command({PartyCommand::Action::start});
        guests.await([&] { return played() > 0; });
    }

    [[nodiscard]] int played() const { return leader.room() ? leader.room()->cup.value().played : 0; }

    // The party must go on with both of them, and with no round lost.
    void survive(const std::function<void()>& blow) {
        const std::string code = leader.room().value().party.value().code;
        const std::uint64_t run = leader.welcome().value().session_id.run;
        const int before = played();
        blow();
        guests.await([&] {
            return std::ranges::all_of(std::array{&leader, &guest}, [&](const Client* one) {
                if (one->ending()) throw std::runtime_error{in_english(one->ending()->why)};
                return one->welcome()->session_id.run != run && one->room() && one->world() != nullptr &&
                       one->world()->round.number > 0;
            });
        });
        CHECK(guest.room()->party.value().code == code);
        CHECK(guest.room()->party->leader == leader.player()->id);
        CHECK(guest.room()->roster.size() == 2);
        CHECK(played() >= before);
    }

    Guests guests;
    Client& leader;
    Client& guest;

private:
    static inline const PartyOptions quick_cup{
        .mode = Mode::tron, .width = 20, .height = 20, .speed = Speed::fast, .bots = 0, .rounds = max_rounds};

    Client& join(Address link, Via via, const Join& join) {
        Client& client =
            guests.join(find_routes({to_string(link.ip), link.port, via}), {KeyPair::generate(), join}).client;
        REQUIRE_FALSE(client.ending());
        return client;
    }
};

// The store has the round that has just ended.
void await_saved(LiveParty& party) {
    party.guests.await(
        [&] { return party.leader.world() != nullptr && party.leader.world()->round.phase == Phase::playing; });
}

TEST_CASE("a lone server that is killed or stopped in mid-cup brings its party back") {
    const TempFolder folder;
    std::optional<LiveServer> server{std::in_place, folder.path()};
    const Words same_port{"--port", std::to_string(server->game.port)};
    LiveParty party{server->game};
    for (const int signal : {SIGKILL, SIGTERM}) {
        await_saved(party);
        party.survive([&] {
            server->process.signal(signal);
            server->process.await_exit();
            server.emplace(folder.path(), same_port);
        });
    }
}

TEST_CASE("behind nginx, a party moves on from a server that is drained, and from one that is killed" *
          doctest::skip(lacks_postgres() || lacks_fleet_proxy())) {
    const TempFolder folder;
    TestPostgres postgres;
    const std::string url = "store.url=" + postgres.new_database();
    const Words names{"a", "b", "c"};
    const FleetProxy proxy{names};
    std::map<std::string, LiveServer> servers;
    for (std::uint32_t index = 0; index < names.size(); ++index) {
        const Address own = proxy.server(index);
        servers.try_emplace(names[index], folder / names[index],
                            Words{"--bind", to_string(own.ip), "--port", std::to_string(own.port), "--set", url,
                                  "--set", "fleet.name=" + names[index], "--set", "fleet.address=" + to_string(own)});
    }
    LiveParty party{proxy.address()};
    const auto home = [&]() -> LiveServer& { return servers.at(party.leader.welcome().value().home.name); };
    LiveServer& first = home();
    party.survive([&] { CHECK(first.admin({"drain"}).status == 0); });
    CHECK(first.process.await_exit() == 0);
    await_saved(party);
    party.survive([&] { home().process.signal(SIGKILL); });
}

}  // namespace
}  // namespace snake
