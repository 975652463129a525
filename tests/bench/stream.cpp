// What a client receives over real ENet sockets, counted as UDP payload at the relay, and what a tick allocates.
#include <fmt/format.h>

#include "tests/bench/allocations.hpp"
#include "tests/loopback/loopback_network.hpp"
#include "tests/sim/links.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

constexpr auto measured = 20s;

// Bots of the server play the rest of the seats, and the measured client joins once they are up to speed.
void measure(std::string_view name, std::uint16_t snakes, int clients, const NetworkConditions& conditions) {
    ServerSettings settings = one_room(Mode::arena, snakes);
    settings.rooms.begin()->second.setup.seats = snakes;
    Loopback game{settings, LoopbackNetwork::Route::relayed};
    for (int count = 1; count < clients; ++count) game.add({.conditions = conditions});
    game.run_for(20s);

    const Time asked = game.now();
    const SimPlayer& player = game.add({.conditions = conditions});
    game.run_until([&] { return game.current(player); });
    const Duration joining = game.now() - asked;
    game.run_for(3s);

    int ticks = 0;
    int allocating = 0;
    std::uint64_t before = 0;
    game.before_server_tick = [&] { before = allocations_by_this_thread(); };
    game.on_server_tick = [&] {
        ++ticks;
        if (allocations_by_this_thread() != before) ++allocating;
    };
    const Relay& relay = game.sockets().relay_of(player);
    const std::uint64_t bytes = relay.bytes_down;
    const Counters counters = game.server().counters();
    game.run_for(measured);
    const Counters& after = game.server().counters();
    fmt::print("| {} | {} | {:.1f} | {} | {} of {} |\n", name, (relay.bytes_down - bytes) / measured.count(),
               static_cast<double>(after.delta_bytes - counters.delta_bytes) /
                   static_cast<double>(after.deltas - counters.deltas),
               joining / 1ms, allocating, ticks);
}

// A party of four, the size at which play itself takes the fewest bytes.
void measure_still_rooms(std::string_view name, const NetworkConditions& conditions) {
    Loopback game{{}, LoopbackNetwork::Route::relayed};
    SimPlayer& leader = game.join({.conditions = conditions, .screen = ScreenPlan{.new_party = PartyOptions{}}});
    while (game.players.size() < 4) game.join({.join = {.room = leader.client->welcome()->room}});
    const auto bytes_a_second = [&] {
        game.run_for(3s);
        const Relay& relay = game.sockets().relay_of(leader);
        const std::uint64_t before = relay.bytes_down;
        game.run_for(10s);
        return static_cast<double>(relay.bytes_down - before) / 10;
    };
    const double lobby = bytes_a_second();
    leader.client->command({PartyCommand::Action::start});
    const double play = bytes_a_second();
    leader.client->set_paused(true);
    const double pause = bytes_a_second();
    fmt::print("| {} | {:.0f} | {:.0f}, x{:.2f} | {:.0f}, x{:.2f} |\n", name, play, lobby, lobby / play, pause,
               pause / play);
}

// The share of 30 s of ticks that eight players receive, counted from when they begin to join.
void measure_ticks_received(std::uint16_t snakes) {
    constexpr int players = 8;
    constexpr auto length = 30s;
    ServerSettings settings = one_room(Mode::arena, snakes);
    settings.rooms.begin()->second.setup.seats = snakes;
    Loopback game{settings, LoopbackNetwork::Route::relayed};
    game.join({.join = {.spectate = true}});
    game.run_for(5s);
    for (int count = 0; count < players; ++count) game.add({.conditions = reference_links[3].conditions});
    game.run_for(length);

    std::uint64_t ticks = 0;
    for (std::size_t index = 1; index < game.players.size(); ++index)
        ticks += game.players[index].client->stats().ticks;
    fmt::print("| {} | {}% | {} |\n", snakes, 100 * ticks / (players * Ticks{length}.count()),
               game.server().counters().keyframes - 1);
}

}  // namespace
}  // namespace snake

int main() {
    using namespace snake;
    fmt::print(
        "| Room and link | B/s to a client | Bytes a delta | Join, ms | Server ticks that allocate "
        "|\n|---|---|---|---|---|\n");
    measure("16 clients, loopback", 16, 16, {});
    measure("16 clients, 100 ms", 16, 16, hundred_ms);
    measure("1,000 snakes, 100 ms, 5% loss", 1000, 2, {.delay = hundred_ms.delay, .loss_per_mille = 50});

    fmt::print("\n| A party of four | B/s in play | In the lobby | Paused |\n|---|---|---|---|\n");
    measure_still_rooms("loopback", {});
    measure_still_rooms("100 ms", hundred_ms);

    fmt::print("\n| Snakes, at 300 ms and 20% loss | Ticks received | Keyframes for 8 players |\n|---|---|---|\n");
    measure_ticks_received(16);
    measure_ticks_received(1000);
}
