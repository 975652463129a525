#include "client/view/endings/round_ending.hpp"

#include "client/view/endings/cup_table.hpp"

namespace snake::view {
namespace {

constexpr std::chrono::milliseconds crash_replay_at{300};  // so that the crash itself is seen first

}  // namespace

std::vector<Sound> RoundEnding::advance(const Frame& frame, const RoomState* room, bool cheers, Duration elapsed) {
    const World& world = *frame.world;
    const ModeTraits& traits = traits_of(world.setup.mode);
    if (std::exchange(round_began_at_, world.round.began_at) != world.round.began_at) {
        crash_ = {};
        since_end_ = long_ago;
    }
    if (traits.solo()) return {};  // it has a screen of its own
    const bool ends = std::ranges::any_of(
        frame.events, [](const Event& event) { return std::holds_alternative<event::RoundEnded>(event); });
    if (!traits.drop_in && (ends || world.round.phase == Phase::playing)) crash_.record(frame, elapsed);
    if (world.round.phase == Phase::playing) return {};

    const Duration before = ends ? Duration{-1} : since_end_;
    since_end_ = ends ? Duration::zero() : since_end_ + elapsed;
    if (ends) results_at_ = crash_.has_crash() ? crash_replay_at + CrashReplay::length : Duration::zero();
    const auto reached = [&](Duration moment) { return before < moment && moment <= since_end_; };
    std::vector<Sound> sounds;
    if (crash_.has_crash() && reached(crash_replay_at + CrashReplay::until_impact)) sounds.push_back(Sound::slow_crash);
    if (reached(results_at_)) sounds.push_back(cheers && world.round.winner ? Sound::round_won : Sound::round_over);
    if (room != nullptr && room->cup && !room->roster.empty()) {
        const std::uint32_t most =
            std::ranges::max(room->roster, {}, [](const Member& one) { return one.score.gained; }).score.gained;
        if (points_counted(most, before - results_at_) != points_counted(most, since_end_ - results_at_))
            sounds.push_back(Sound::point);
    }
    return sounds;
}

bool RoundEnding::draw_crash(Canvas& canvas, Rect area, const Frame& frame) {
    if (since_end_ < crash_replay_at || since_end_ >= results_at_) return false;
    crash_.draw(canvas, area, frame, since_end_ - crash_replay_at);
    return true;
}

std::optional<Duration> RoundEnding::results_shown_for() const {
    return since_end_ < results_at_ ? std::nullopt : std::optional{since_end_ - results_at_};
}

}  // namespace snake::view
