#include "client/view/stay/last_round.hpp"

#include "shared/platform/wall_clock.hpp"
#include "shared/protocol/codec.hpp"

namespace snake::view {

void RoundRecorder::on_keyframe(const World& world) {
    keep(false);
    attempt_ = {utc_today()};
    if (world.round.phase == Phase::playing) current_ = Footage{keyframe_of(world)};
}

void RoundRecorder::on_tick(const World& world, const Delta& delta) {
    const bool begins = std::ranges::any_of(
        delta.events, [](const Event& one) { return std::holds_alternative<event::RoundBegan>(one); });
    if (!current_ || begins || current_->deltas.size() > most_bytes || current_->ticks > longest)
        return on_keyframe(world);
    encode(delta, current_->deltas);
    ++current_->ticks;
    if (own_ && own_->value < world.seats.size()) attempt_.score = world.seats[own_->value].score;
    const bool knocked_out =
        !traits_of(world.setup.mode).drop_in && std::ranges::any_of(delta.events, [&](const Event& one) {
            const auto* death = std::get_if<event::Died>(&one);
            return death != nullptr && death->seat == own_;
        });
    if (knocked_out) device_->visit().last_round = current_;  // for this player the round is over
    if (world.round.phase == Phase::results) keep(true);
}

void RoundRecorder::on_frame(const Frame& frame) {
    own_ = frame.own;
    if (!current_ || !frame.own || frame.world->snake_of(*frame.own) == nullptr) return;
    current_->player = frame.world->seats[frame.own->value].name;
}

// Someone who leaves just after a round still wants that one, and not the start of the next.
void RoundRecorder::keep(bool finished) {
    constexpr std::chrono::seconds worth_keeping{10};
    std::optional<Footage> ended = std::exchange(current_, std::nullopt);
    if (!ended || ended->player.empty() || ended->ticks == Ticks{0}) return;
    const GhostRecord& best = device_->profile().history().ghost;
    if (makes_ghost_ && traits_of(ended->start.setup.mode).dated &&
        attempt_.score > (best.day == attempt_.day ? best.score : 0)) {
        attempt_.ticks = static_cast<std::uint32_t>(ended->ticks.count());
        attempt_.footage = to_hex(encode(ended->start)) + to_hex(ended->deltas);
        device_->profile().change_history([this](PlayerHistory& history) { history.ghost = attempt_; });
    }
    std::optional<Footage>& last = device_->visit().last_round;
    if (finished || !last || ended->ticks >= worth_keeping) last = std::move(ended);
}

std::shared_ptr<const Replay> todays_ghost(const PlayerHistory& history) {
    Bytes bytes(history.ghost.footage.size() / 2);
    if (history.ghost.day != utc_today() || !from_hex(history.ghost.footage, bytes)) return nullptr;
    try {
        ByteView rest = bytes;
        Keyframe start;
        decode_front(rest, start);
        return std::make_shared<Replay>(start, Bytes{rest.begin(), rest.end()}, Ticks{history.ghost.ticks});
    } catch (const std::runtime_error& /*Malformed or InvalidState*/) {
        return nullptr;
    }
}

}  // namespace snake::view
