// Our game as the body of a Battlesnake request. docs/bots.md lists where the two games differ.
#pragma once

#include <nlohmann/json.hpp>

#include "client/bot/contestant.hpp"

namespace snake {

// Holds what must last from one request of a game to the next.
class BattlesnakePicture {
public:
    // `about` is the snake's reply to GET /, which has its customizations.
    BattlesnakePicture(std::string game_id, const nlohmann::json& about);

    // For /start and /move.
    std::string of(const Position& position, int turn, std::chrono::milliseconds latency);

    // For /end. A snake that has died is `you` as it was last pictured, with no health.
    std::string at_end(const World& world, int turn);

private:
    [[nodiscard]] std::string request(const World& world, const Position* own, int turn) const;

    std::string game_id_;
    nlohmann::json customizations_;
    nlohmann::json you_;
    SeatId seat_;
    std::chrono::milliseconds timeout_{};
};

// A string member of a JSON object. Empty if there is no such thing.
std::string text_member(const nlohmann::json& object, const char* name);

}  // namespace snake
