// A party of simulated people that plays one cup from its START to its podium, and how they spent the time.
#pragma once

#include "tests/sim/simulation.hpp"

namespace snake {

struct CupPlan {
    int people = 2;
    PlayerPlan player{.conditions = {std::chrono::milliseconds{20}}, .person = true, .witnessed = false};
    PartyOptions options = mixed_cup();
    std::vector<int> miss_percents{};  // by person; 100 for one who never steers, and has a full guard
};

struct CupRound {
    Mode mode = Mode::arena;
    Ticks length{};
    bool won_by_person = false;
};

struct CupFigures {
    Ticks length{};
    Ticks idle{};                  // dead, in results or in a countdown, summed over the people
    std::vector<Ticks> stretches;  // from a death in a round of one life until that person steers again
    std::vector<CupRound> rounds;
    bool won_by_person = false;
    std::vector<Member> people;  // on the podium, in order of arrival
    std::vector<Ticks> idle_of;  // likewise
    std::uint64_t hash = 0;      // of the world at each round's end
};

// `each_second` may disturb the game.
CupFigures play_cup(std::uint64_t seed, const CupPlan& plan, const std::function<void(Simulation&)>& each_second = {});

}  // namespace snake
