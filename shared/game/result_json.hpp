// A round's result as snake-bot and `snake-server verify` print it. docs/bots.md describes it.
#pragma once

#include <nlohmann/json.hpp>

#include "shared/game/result.hpp"

namespace snake {

// Teams count from 1 here. Null for no result.
inline nlohmann::ordered_json result_json(const std::optional<RoundResult>& result) {
    using Value = nlohmann::ordered_json;
    if (!result) return {};
    Value places = Value::array();
    for (const Placing& placing : result->places) {
        places.push_back({{"name", placing.name},
                          {"place", placing.place},
                          {"score", placing.score},
                          {"kills", placing.kills},
                          {"wins", placing.wins},
                          {"points", placing.points},
                          {"team", placing.team ? Value(*placing.team + 1) : Value()}});
    }
    const auto name_or_null = [](const std::string& name) { return name.empty() ? Value() : Value(name); };
    return {{"winner", name_or_null(winner_name(*result))},
            {"match_winner", name_or_null(names_of(result->champions))},
            {"places", places}};
}

}  // namespace snake
