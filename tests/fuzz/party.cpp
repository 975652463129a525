// A party's saved state. One that is read must come back on a server, take a guest, play, and be saved readably again.
#include "shared/protocol/codec.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/sim/simulated_store.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

struct KeptParty {
    KeptParty() { sim.start_server(0, host); }

    SimPlayer& come(const std::string& room, const ScreenPlan& screen) {
        SimPlayer& player = sim.add({.join = {.name = "Ann", .room = room}, .frames_per_second = 30, .screen = screen});
        sim.run_until([&] { return player.client->ending() || player.client->world() != nullptr; });
        return player;
    }

    SimulatedStore store;
    Time now;
    SimulatedHost host{store, now};
    Simulation sim{1};
};

}  // namespace

void fuzz(const Pieces& pieces) {
    if (pieces.empty()) return;
    SavedRoom room;
    try {
        room = read_saved_room(pieces.front());
    } catch (const Malformed&) {
        return;
    }
    const auto* party = std::get_if<SavedParty>(&room);
    if (party == nullptr) return;
    KeptParty kept;
    kept.store.rows[party->code].state = pieces.front();
    kept.come(party->code, {});
    kept.sim.run_for(3s);
    kept.sim.server().shut_down();
    insist(kept.sim.server().counters().failed_rooms == 0, "the room plays");
    for (const auto& [key, row] : kept.store.rows) read_saved_room(row.state);
}

std::vector<Pieces> seeds() {
    std::vector<Pieces> inputs;
    for (const std::uint8_t teams : {std::uint8_t{0}, std::uint8_t{2}}) {
        KeptParty kept;
        PartyOptions options = mixed_cup();
        options.teams = teams;
        options.rounds = 2;
        options.round_length = shortest_party_round;
        SimPlayer& leader = kept.come("", {.new_party = options, .companions = {"Bo"}});
        kept.come(leader.client->welcome().value().room, {});
        for (const auto action : {PartyCommand::Action::new_code, PartyCommand::Action::start}) {
            leader.client->command({action});
            kept.sim.run_for(40s);
            for (const auto& [key, row] : kept.store.rows) inputs.push_back({row.state});
        }
    }
    return inputs;
}

}  // namespace snake
