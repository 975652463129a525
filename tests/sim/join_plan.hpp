// A Join, as a test would describe it.
#pragma once

#include "shared/protocol/join.hpp"

namespace snake {

struct JoinPlan {
    std::string name{};
    std::string room{};
    std::string password{};
    bool spectate = false;
};

// What a person's client has and a program lacks.
struct ScreenPlan {
    std::optional<PartyOptions> new_party{};
    std::optional<ColourId> colour{};
    bool big_screen = false;
    std::vector<std::string> companions{};
    GuardLevel guard = GuardLevel::automatic;
};

// Its token is new.
inline Join join_of(const JoinPlan& plan, const std::optional<ScreenPlan>& screen = std::nullopt) {
    Join join{random_bytes<Token>(),
              screen ? Role::player : Role::program,
              {{LocalPlayer{plan.name}}},
              plan.room,
              plan.password};
    if (plan.spectate) join.role = screen && screen->big_screen ? Role::big_screen : Role::spectator;
    if (!screen) return join;
    join.new_party = screen->new_party;
    join.lineup.players[0]->colour = screen->colour;
    join.lineup.players[0]->guard = screen->guard;
    for (std::size_t index = 0; index < screen->companions.size(); ++index)
        join.lineup.players.at(index + 1) = {screen->companions[index], {}, "keys " + std::to_string(index)};
    return join;
}

}  // namespace snake
