#include "client/bot/player_pilot.hpp"

#include "client/bot/autopilot.hpp"

namespace snake {

// An answer steers only the step that it was asked about. A death or a suspension may have come between.
void PlayerPilot::poll(Client& client) {
    contestant_->work(Time{});
    const std::optional<Direction> answer = contestant_->take_answer();
    const Snake* snake = client.prediction().snake();
    if (answer && snake != nullptr && asked_about_ == std::pair{client.prediction().epoch().life, snake->steps})
        client.steer(*answer);
}

void PlayerPilot::on_world(Client& client, std::span<const Event> events) {
    const World& world = *client.world();
    if (game_ && (world.round.phase != Phase::playing || world.round.began_at != *game_)) {
        contestant_->end_game(world);
        game_.reset();
    }
    const Snake* snake = client.prediction().snake();
    const std::optional<std::uint32_t> life =
        snake != nullptr ? std::optional{client.prediction().epoch().life} : std::nullopt;
    if (std::exchange(life_, life) != life && life) contestant_->recover();
    if (snake != nullptr && !game_ && world.board.inside_wall(snake->head)) {
        game_ = world.round.began_at;
        contestant_->begin_game(position_of(client), random_number());
    }
    contestant_->see_tick(world, events, client.seat(), client.result());
    if (is_resting(client)) client.press(Direction::up);
}

void PlayerPilot::on_step(Client& client) {
    const Position position = position_of(client);
    asked_about_ = {client.prediction().epoch().life, position.snake.steps};
    contestant_->ask(position);
    poll(client);
}

void PlayerPilot::on_step_due(Client& client) {
    poll(client);
    contestant_->time_out();
    poll(client);  // for an answer that was in doubt until now
}

void PlayerPilot::finish(Client& client) {
    if (game_ && client.world() != nullptr) contestant_->end_game(*client.world());
    const Time deadline = Time::clock::now() + std::chrono::milliseconds{500};
    while (!contestant_->work(deadline) && Time::clock::now() < deadline) {
    }
}

Position PlayerPilot::position_of(const Client& client) {
    const Prediction& prediction = client.prediction();
    unconfirmed_.clear();
    for (const Prediction::Footprint& footprint : prediction.footprints()) unconfirmed_.push_back(footprint.cell);
    const auto interval = std::chrono::floor<std::chrono::milliseconds>(Ticks{interval_of(*prediction.snake())});
    return {*client.world(), *client.seat(), *prediction.snake(), unconfirmed_, interval - margin};
}

}  // namespace snake
