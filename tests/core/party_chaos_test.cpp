// A party under random commands, arrivals, outages and crashes. The simulator checks every replica at every tick.
#include "tests/core/evening.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

PartyOptions random_options(Rng& rng) {
    const auto pick = [&](const auto& list) {
        return list[static_cast<std::size_t>(rng.below(static_cast<int>(list.size())))];
    };
    return {.mode = pick(all_modes),
            .map = rng.chance(50) ? pick(built_in_maps()).name : "",
            .width = static_cast<std::uint16_t>(rng.below(60)),
            .height = static_cast<std::uint16_t>(rng.below(60)),
            .speed = pick(all_speeds),
            .round_length = Ticks{0},
            .bots = static_cast<std::uint16_t>(rng.below(20)),
            .teams = static_cast<std::uint8_t>(rng.below(6)),
            .wins = static_cast<std::uint8_t>(rng.below(3)),
            .rounds = static_cast<std::uint8_t>(rng.below(2) * 3),
            .mixed = rng.chance(30),
            .fitted = rng.chance(30),
            .pickups = rng.chance(40)};
}

void add_guest(Evening& party, Rng& rng) {
    std::optional<ScreenPlan> screen;
    if (rng.chance(80)) screen = {.companions = std::vector<std::string>(rng.chance(30) ? 2 : 0, "friend")};
    party.sim.add({.conditions = {1ms * rng.below(100), 5ms, rng.below(50)},
                   .join = {.name = "guest", .room = party.room, .spectate = rng.chance(10)},
                   .drawn = rng.chance(30),
                   .compared_whole = true,
                   .screen = screen});
}

void disturb(Evening& party, Rng& rng) {
    auto& players = party.sim.players;
    SimPlayer& player =
        rng.chance(50) ? party.leader : players[static_cast<std::size_t>(rng.below(static_cast<int>(players.size())))];
    Client& client = player.client.value();
    const int roll = rng.below(100);
    if (roll < 12) {
        add_guest(party, rng);
        client.choose(random_options(rng));  // while the guest is joining
    } else if (roll < 25) {
        client.choose(random_options(rng));
    } else if (roll < 35) {
        client.command({PartyCommand::Action::start});
    } else if (roll < 70) {
        const auto action =
            static_cast<PartyCommand::Action>(rng.below(static_cast<int>(last_of(PartyCommand::Action{})) + 1));
        client.command({action, static_cast<PlayerId>(rng.below(10)), static_cast<std::uint8_t>(rng.below(5))});
    } else if (roll < 74) {
        client.set_lineup(
            {{LocalPlayer{"renamed"}, std::nullopt, rng.chance(50) ? std::optional{LocalPlayer{}} : std::nullopt}});
    } else if (roll < 80) {
        client.set_paused(rng.chance(40));
    } else if (roll < 92) {
        player.link.cut(Way::both, party.sim.now(), 1ms * rng.below(4000));
    } else if (roll < 98 && !client.ending()) {
        player.options.join.room = party.room;
        player.kill();
        player.start();
    } else {
        client.leave();
    }
}

}  // namespace

TEST_CASE("after chaos in a party, everyone left agrees on the world and the lobby, and a present person leads") {
    int rounds_begun = 0;
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        CAPTURE(seed);
        Rng rng{seed};
        Evening party{random_options(rng), {}, seed};
        for (int step = 0; step < 60; ++step) {
            disturb(party, rng);
            party.sim.run_for(1ms * rng.below(rng.chance(20) ? 4000 : 300));
            const World* world = party.leader.client->world();
            rounds_begun += world != nullptr && world->round.number > 0 ? 1 : 0;
        }
        party.sim.run_for(10s);
        const auto settled = [&](const SimPlayer& player) {
            if (player.client->ending()) return true;
            if (!party.sim.current(player)) return false;
            const PartyState& state = party_of(player);
            const Member* leader = room_of(player).find(state.leader);
            const auto can_lead = [](const Member& one) { return one.role == Role::player && one.belongs(); };
            return room_of(player).waiting == (party.sim.truth(player).round.number == 0) &&
                   (state.options.mixed || party.sim.truth(player).setup.mode == state.options.mode) &&
                   (leader != nullptr ? can_lead(*leader) : std::ranges::none_of(room_of(player).roster, can_lead));
        };
        party.sim.run_until([&] { return std::ranges::all_of(party.sim.players, settled); }, 10s);
        CHECK(party.sim.server().counters().failed_rooms == 0);
        CHECK(party.sim.server().counters().desyncs == 0);
    }
    CHECK(rounds_begun > 100);
}

}  // namespace snake
