#include "client/view/stay/last_round.hpp"

#include "shared/protocol/codec.hpp"

namespace snake::view {

void RoundRecorder::on_keyframe(const World& world) {
    keep(false);
    if (world.round.phase == Phase::playing) current_ = Footage{keyframe_of(world)};
}

void RoundRecorder::on_tick(const World& world, const Delta& delta) {
    const bool begins = std::ranges::any_of(
        delta.events, [](const Event& one) { return std::holds_alternative<event::RoundBegan>(one); });
    if (!current_ || begins || current_->deltas.size() > most_bytes || current_->ticks > longest)
        return on_keyframe(world);
    encode(delta, current_->deltas);
    ++current_->ticks;
    if (world.round.phase == Phase::results) keep(true);
}

void RoundRecorder::on_frame(const Frame& frame) {
    if (!current_ || !frame.own || frame.world->snake_of(*frame.own) == nullptr) return;
    current_->player = frame.world->seats[frame.own->value].name;
}

// Someone who leaves just after a round still wants that one, and not the start of the next.
void RoundRecorder::keep(bool finished) {
    constexpr std::chrono::seconds worth_keeping{10};
    std::optional<Footage> ended = std::exchange(current_, std::nullopt);
    if (!ended || ended->player.empty() || ended->ticks == Ticks{0}) return;
    if (finished || !*last_round_ || ended->ticks >= worth_keeping) *last_round_ = std::move(ended);
}

}  // namespace snake::view
