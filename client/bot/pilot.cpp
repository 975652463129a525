#include "client/bot/pilot.hpp"

#include <iostream>

#include "client/bot/autopilot.hpp"
#include "client/bot/contestant.hpp"
#include "client/bot/json_lines.hpp"

namespace snake {
namespace {

class BuiltInPilot final : public Pilot {
public:
    explicit BuiltInPilot(Strength strength) : autopilot_{strength, random_number()} {}

    void on_world(Client& client, std::span<const Event> /*events*/) override {
        if (is_resting(client)) client.press(Direction::up);
    }

    void on_step_due(Client& client) override {
        if (const std::optional<Direction> key = autopilot_.key_for(client)) client.press(*key);
    }

private:
    Autopilot autopilot_;
};

// Another program, which reads JSON lines from standard output and writes keys to standard input, one word a line.
class StdioPilot final : public Pilot {
public:
    explicit StdioPilot(LinesOut& out) : out_{&out} {}

    void poll(Client& client) override {
        constexpr std::size_t longest_line = 256;
        if (input_ended_) return;
        const std::optional<std::string> input = read_ready_input();
        input_ended_ = !input;
        for (const char letter : input.value_or("\n")) {  // the end of the input ends its last line too
            if (letter == '\n') {
                press_key(client, std::exchange(line_, {}));
            } else if (line_.size() < longest_line) {
                line_ += letter;
            }
        }
    }

    void on_world(Client& client, std::span<const Event> events) override {
        out_->add(tick_line(*client.world(), events, client.seat(), client.result()));
    }

    void on_step(Client& client) override {
        out_->add(step_line(client.prediction().epoch().life, *client.prediction().snake()));
    }

    void on_link(bool lost) override { out_->add(link_line(lost)); }

private:
    static void press_key(Client& client, const std::string& line) {
        if (const std::optional<Direction> key = direction_named(line)) {
            client.press(*key);
        } else if (line.find_first_not_of(" \t\r") != std::string::npos) {
            std::cerr << "snake-bot: ignored " << quote(line) << ": a line must be up, down, left or right\n";
        }
    }

    LinesOut* out_;
    std::string line_;  // as much of it as has come
    bool input_ended_ = false;
};

// A command or a Battlesnake. It is asked after each step about the next, and the snake never waits for it.
class PlayerPilot final : public Pilot {
public:
    explicit PlayerPilot(std::unique_ptr<Contestant> contestant) : contestant_{std::move(contestant)} {}

    // An answer steers only the step that it was asked about. A death or a suspension may have come between.
    void poll(Client& client) override {
        contestant_->work(Time{});
        const std::optional<Direction> answer = contestant_->take_answer();
        const Snake* snake = client.prediction().snake();
        if (answer && snake != nullptr && asked_about_ == std::pair{client.prediction().epoch().life, snake->steps})
            client.steer(*answer);
    }

    void on_world(Client& client, std::span<const Event> events) override {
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

    void on_step(Client& client) override {
        const Position position = position_of(client);
        asked_about_ = {client.prediction().epoch().life, position.snake.steps};
        contestant_->ask(position);
        poll(client);
    }

    void on_step_due(Client& client) override {
        poll(client);
        contestant_->time_out();
        poll(client);  // for an answer that was in doubt until now
    }

    void on_link(bool lost) override { contestant_->see_link(lost); }

    void finish(Client& client) override {
        if (game_ && client.world() != nullptr) contestant_->end_game(*client.world());
        const Time deadline = Time::clock::now() + std::chrono::milliseconds{500};
        while (!contestant_->work(deadline) && Time::clock::now() < deadline) {
        }
    }

private:
    // Taken off a step's interval to give the time-out. It covers the client's polling, and its clock running fast.
    static constexpr std::chrono::milliseconds margin{20};

    Position position_of(const Client& client) {
        const Prediction& prediction = client.prediction();
        unconfirmed_.clear();
        for (const Prediction::Footprint& footprint : prediction.footprints()) unconfirmed_.push_back(footprint.cell);
        const auto interval = std::chrono::floor<std::chrono::milliseconds>(Ticks{interval_of(*prediction.snake())});
        return {*client.world(), *client.seat(), *prediction.snake(), unconfirmed_, interval - margin};
    }

    std::unique_ptr<Contestant> contestant_;
    std::optional<Tick> game_;                    // the start of the round that it is playing
    std::optional<std::uint32_t> life_;           // none between snakes
    std::pair<std::uint32_t, Step> asked_about_;  // a life and a step
    std::vector<Cell> unconfirmed_;
};

}  // namespace

std::unique_ptr<Pilot> make_pilot(const PlayerSpec& player, Faults& faults) {
    if (const auto* strength = std::get_if<Strength>(&player.kind)) return std::make_unique<BuiltInPilot>(*strength);
    return std::make_unique<PlayerPilot>(make_contestant(player, faults));
}

std::unique_ptr<Pilot> make_stdio_pilot(LinesOut& out) { return std::make_unique<StdioPilot>(out); }

}  // namespace snake
