#include "tests/sim/outcomes.hpp"

#include <algorithm>
#include <cmath>

namespace snake {
namespace {

class OutcomeObserver final : public RoundObserver {
public:
    explicit OutcomeObserver(Outcomes& outcomes) : outcomes_{&outcomes} {}

    void identify(SeatId /*seat*/, const PublicKey& /*identity*/) override {}

    void on_tick(std::span<const Command> /*commands*/, const Delta& delta, ByteView /*encoded*/,
                 const World& world) override {
        const auto outcome = [&](SeatId id) -> Outcome& {
            const std::string& name = world.seats[id.value].name;
            return outcomes_->of[name.substr(0, name.find(' '))];
        };
        if (world.round.number == 1) return;  // which began before everyone had joined
        for (const Event& event : delta.events) {
            const auto* death = std::get_if<event::Died>(&event);
            if (death != nullptr) ++outcome(death->seat).deaths;
            if (death != nullptr && death->other) ++outcome(death->seat).deaths_by_rival;
            if (const auto* meal = std::get_if<event::Ate>(&event)) ++outcome(meal->seat).meals;
            if (const auto* wait = std::get_if<event::Waited>(&event)) ++outcome(wait->seat).ticks_waited;
        }
        for_each_snake(world, [&](SeatId id, const Snake& snake) {
            ++outcome(id).ticks;
            if (snake.stops > 0 && snake.state != SnakeState::moving) ++outcome(id).ticks_waited;
        });
        if (world.round.phase == Phase::playing) return;
        ++outcomes_->rounds;
        if (const auto winner = world.round.winner) {
            ++outcome(*winner).wins;
            const auto ahead = [&](const Seat& seat) { return seat.score > world.seats[winner->value].score; };
            if (std::ranges::any_of(world.seats, ahead)) ++outcome(*winner).wins_from_behind;
        }
        for (auto& [name, group] : outcomes_->of) group.round_scores.push_back(0);
        for (SeatId id; id.value < world.setup.seats; ++id.value) {
            if (!world.seats[id.value].taken) continue;
            outcome(id).score += world.seats[id.value].score;
            outcome(id).round_scores.back() += world.seats[id.value].score;
        }
    }

private:
    Outcomes* outcomes_;
};

}  // namespace

double Outcome::ratio(std::uint64_t Outcome::* figure, const Outcome& others) const {
    if (this->*figure == 0 && others.*figure == 0) return 1;
    return static_cast<double>(this->*figure * others.players) / static_cast<double>(others.*figure * players);
}

double Outcome::score_error(const Outcome& others) const {
    const double of_totals = static_cast<double>(score) / static_cast<double>(others.score);
    double squares = 0;
    for (std::size_t round = 0; round < round_scores.size(); ++round)
        squares += std::pow(round_scores[round] - (of_totals * others.round_scores[round]), 2);
    return ratio(&Outcome::score, others) * std::sqrt(squares) / static_cast<double>(score);
}

std::unique_ptr<RoundObserver> Outcomes::observe(const RoundStart& /*start*/) {
    return std::make_unique<OutcomeObserver>(*this);
}

}  // namespace snake
