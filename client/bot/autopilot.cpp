#include "client/bot/autopilot.hpp"

namespace snake {

std::optional<Direction> Autopilot::key_for(const Client& client, Slot slot) {
    const Prediction& prediction = client.prediction(slot);
    const Snake* snake = prediction.snake();
    const std::optional<SeatId> seat = client.seat(slot);
    if (snake == nullptr || !seat || (prediction.has_waiting_turn() && !prediction.looking())) return std::nullopt;

    unconfirmed_.clear();
    for (const Prediction::Footprint& footprint : prediction.footprints()) unconfirmed_.push_back(footprint.cell);
    const Direction wanted = bot_.choose(*client.world(), *seat, *snake, strength_, rng_, unconfirmed_);
    return wanted != prediction.next_heading() ? std::optional{wanted} : std::nullopt;
}

bool is_resting(const Client& client) {
    const std::optional<SeatId> seat = client.seat();
    return seat && client.world() != nullptr && client.world()->seats[seat->value].resting();
}

}  // namespace snake
