#include "tests/sim/outcomes.hpp"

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
            if (death != nullptr && death->other) ++outcome(death->seat).deaths_by_rival;
            if (const auto* wait = std::get_if<event::Waited>(&event)) ++outcome(wait->seat).ticks_waited;
        }
        for_each_snake(world, [&](SeatId id, const Snake& snake) {
            ++outcome(id).ticks;
            if (snake.stops > 0 && snake.state != SnakeState::moving) ++outcome(id).ticks_waited;
        });
        if (world.round.phase == Phase::playing) return;
        ++outcomes_->rounds;
        if (world.round.winner) ++outcome(*world.round.winner).wins;
        for (SeatId id; id.value < world.setup.seats; ++id.value) {
            if (world.seats[id.value].taken) outcome(id).score += world.seats[id.value].score;
        }
    }

private:
    Outcomes* outcomes_;
};

}  // namespace

double Outcome::ratio(std::uint64_t Outcome::* figure, const Outcome& others) const {
    return static_cast<double>(this->*figure * others.players) / static_cast<double>(others.*figure * players);
}

std::unique_ptr<RoundObserver> Outcomes::observe(const RoundStart& /*start*/) {
    return std::make_unique<OutcomeObserver>(*this);
}

}  // namespace snake
