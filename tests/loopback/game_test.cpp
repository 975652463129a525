// The loopback integration test: one server and several clients on real ENet sockets. Simulation throws if any
// replica differs from the server's world at any tick.
#include <doctest/doctest.h>

#include <algorithm>

#include "client/netcode/prediction.hpp"
#include "tests/loopback/loopback_network.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

ServerSettings small_arena() {
    ServerSettings settings = one_room(Mode::arena, 4);
    settings.rooms.begin()->second.setup.width = 32;
    settings.rooms.begin()->second.setup.height = 26;
    return settings;
}

void check_compared_every_tick(const SimPlayer& player) {
    CHECK(player.ticks_compared > 10);
    CHECK(player.ticks_not_compared == 0);
}

}  // namespace

TEST_CASE("clients join, steer, eat, die, join late and leave, and every replica equals the server's world") {
    Loopback game{small_arena(), LoopbackNetwork::Route::direct};
    SimPlayer& keys = game.join({.join = {.name = "Zoë"}, .strength = std::nullopt, .compared_whole = true});
    SimPlayer& one = game.join({.join = {.name = "one"}, .compared_whole = true});
    SimPlayer& two = game.join({.join = {.name = "two"}, .compared_whole = true});
    const SeatId steered = keys.client->seat().value();
    const auto as_two_sees_it = [&] { return two.client->world()->snake_of(steered); };

    game.run_until([&] { return as_two_sees_it() != nullptr && keys.client->prediction().snake() != nullptr; });
    CHECK(two.client->world()->seats[steered.value].name == "Zoë");
    const Direction key = clockwise(as_two_sees_it()->heading);
    REQUIRE(keys.client->press(key));
    game.run_until([&] { return as_two_sees_it() == nullptr || as_two_sees_it()->steps.value == 1; });
    REQUIRE(as_two_sees_it() != nullptr);
    CHECK(as_two_sees_it()->heading == key);

    game.run_until([&] { return as_two_sees_it() == nullptr; });  // nobody steers it now
    game.run_until([&] { return game.snake_of(one) != nullptr && game.snake_of(one)->eaten > 0; });
    CHECK(game.seat_of(one).score >= 5);

    SimPlayer& late = game.join({.join = {.name = "late"}, .compared_whole = true});
    game.run_until([&] { return late.tally().turns > 0 && game.seat_of(keys).life == 2; });

    keys.client->leave();
    game.run_until([&] { return late.client->world()->seats[steered.value].name != "Zoë"; }, 3s);
    CHECK(game.server().player_count() == 3);
    for (const SimPlayer& player : game.players) {
        check_compared_every_tick(player);
        CHECK(player.tally().exact == player.tally().turns);
    }
}

TEST_CASE("through a faulty relay, loss, an outage and a new address cost nothing") {
    Loopback game{one_room(), LoopbackNetwork::Route::relayed};
    const NetworkConditions conditions{
        .delay = 40ms, .jitter = 15ms, .loss_per_mille = 100, .duplicates_per_mille = 50};
    SimPlayer& player = game.join({.conditions = conditions, .compared_whole = true});
    const auto seat = player.client->seat();
    game.run_until([&] { return player.tally().turns > 0; });

    player.link.cut(Way::both, game.now(), 2s);
    game.run_until([&] { return player.client->state() == ConnectionState::lost; }, 1s);
    game.run_until([&] { return game.snake_of(player)->state == SnakeState::suspended; }, 2s);
    player.link.change_address();
    const Step steps = game.snake_of(player)->steps;
    game.run_until([&] { return game.snake_of(player)->steps - steps > 6; });

    CHECK(player.client->stats().resumes >= 1);
    CHECK(player.client->seat() == seat);
    CHECK(game.seat_of(player).life == 1);
    CHECK(game.server().player_count() == 1);
    CHECK(player.tally().exact == player.tally().turns);
    check_compared_every_tick(player);
}

TEST_CASE("a capture of a game holds no password, token, name or chat") {
    ServerSettings settings = one_room();
    settings.name = "in the clear";
    settings.password = "open sesame";
    Loopback game{settings, LoopbackNetwork::Route::relayed};
    SimPlayer& player = game.add({.join = {.name = "Łukasz", .password = settings.password}});
    std::vector<Bytes>& capture = game.sockets().relay_of(player).capture.emplace();
    game.run_until([&] { return game.current(player); });
    player.client->say("meet me at the portal");
    game.run_until([&] { return !player.chat.empty(); });
    player.link.change_address();
    game.run_until([&] { return player.client->stats().resumes == 1; });
    player.client->leave();
    game.run_until([&] { return game.server().player_count() == 0; });

    const auto seen = [&](const auto& secret) {
        const Bytes needle{secret.begin(), secret.end()};
        return std::ranges::any_of(
            capture, [&](const Bytes& datagram) { return !std::ranges::search(datagram, needle).empty(); });
    };
    CHECK(seen(settings.name));  // the query's reply is public, which shows that the search works
    CHECK_FALSE(seen(settings.password));
    CHECK_FALSE(seen(player.options.join.token));
    CHECK_FALSE(seen(player.client->player()->name));
    CHECK_FALSE(seen(player.chat[0].said.text));
}

}  // namespace snake
