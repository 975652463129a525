#include "tests/sim/simulated_cup.hpp"

namespace snake {
namespace {

class CupWatch {
public:
    void watch(const World& world) {
        if (std::exchange(tick_, world.tick) == world.tick || world.round.number == 0) return;
        const bool playing = world.round.phase == Phase::playing;
        ++figures.length;
        for (SeatId id; id.value < world.setup.seats; ++id.value) {
            const Seat& seat = world.seats[id.value];
            if (!seat.taken || seat.bot) continue;
            const bool steers = playing && seat.snake && seat.snake->state != SnakeState::starting;
            if (!steers) ++figures.idle;
            if (!steers) ++idle_in_seat[id];
            if (steers) end_stretch(id);
            if (seat.played && !seat.snake && !traits_of(world.setup.mode).drop_in) out_since_.emplace(id, world.tick);
        }
        if (!std::exchange(playing_, playing) || playing) return;
        const std::optional<SeatId> winner = world.round.winner;
        figures.rounds.push_back(
            {world.setup.mode, world.tick - world.round.began_at, winner && !world.seats[winner->value].bot});
        figures.hash = scramble(figures.hash ^ hash_of(world));
    }

    void end_stretches() {
        while (!out_since_.empty()) end_stretch(out_since_.begin()->first);
    }

    CupFigures figures;
    std::map<SeatId, Ticks> idle_in_seat;

private:
    void end_stretch(SeatId id) {
        if (const auto out = out_since_.extract(id)) figures.stretches.push_back(tick_ - out.mapped());
    }

    Tick tick_;
    bool playing_ = false;
    std::map<SeatId, Tick> out_since_;
};

SimPlayer& join_party(Simulation& sim, const CupPlan& plan) {
    PlayerPlan player = plan.player;
    player.join.name = "person " + std::to_string(sim.players.size());
    player.screen = ScreenPlan{};
    if (!plan.miss_percents.empty()) player.miss_percent = plan.miss_percents.at(sim.players.size());
    if (player.miss_percent == 100) player.screen->guard = GuardLevel::full;
    if (sim.players.empty()) {
        player.screen->new_party = plan.options;
    } else {
        player.join.room = sim.players.front().client->welcome()->room;
    }
    return sim.join(player);
}

}  // namespace

CupFigures play_cup(std::uint64_t seed, const CupPlan& plan, const std::function<void(Simulation&)>& each_second) {
    Simulation sim{seed};
    SimPlayer& leader = join_party(sim, plan);
    while (std::ssize(sim.players) < plan.people) join_party(sim, plan);
    CupWatch cup;
    sim.on_server_tick = [&] { cup.watch(sim.truth(leader)); };
    leader.client->command({PartyCommand::Action::start});

    const auto winner = [&] { return leader.client->room() ? names_of(leader.client->room()->champions) : ""; };
    for (const Time give_up = sim.now() + std::chrono::hours{1}; winner().empty();) {
        if (sim.now() > give_up) throw Violation{"the cup never ended"};
        sim.run_for(std::chrono::seconds{1});
        if (each_second) each_second(sim);
    }
    cup.figures.won_by_person = winner().starts_with("person");
    sim.run_until([&] {
        return sim.truth(leader).round.results_end_at <= next(sim.truth(leader).tick) ||
               sim.truth(leader).round.number == 0;
    });
    cup.end_stretches();
    for (const SimPlayer& player : sim.players) {
        cup.figures.people.push_back(*leader.client->room()->find(player.id.value()));
        cup.figures.idle_of.push_back(cup.idle_in_seat[player.client->seat().value()]);
    }
    return cup.figures;
}

}  // namespace snake
