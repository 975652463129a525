#include "server/records/recording.hpp"

#include <utility>

#include "shared/game/rules.hpp"

namespace snake {

Recording::Recording(const RoundStart& start, std::chrono::sys_seconds now, Post post)
    : post_{std::move(post)},
      common_{.round = random_number(),
              .mode = start.world->setup.mode,
              .day = start.day,
              .began_at = now,
              .ranked = start.ranked},
      room_{start.room},
      writer_{{.rules = newest_rules,
               .day = static_cast<std::uint32_t>(start.day.time_since_epoch().count()),
               .unix_time = static_cast<std::uint64_t>(now.time_since_epoch().count()),
               .seed = start.seed,
               .room = room_,
               .world = keyframe_of(*start.world)}},
      scores_{start.world->setup},
      under_way_{start.ranked} {
    writer_.add(start.house);
}

Recording::~Recording() {
    const record::Footer footer = scores_.footer();
    writer_.add(footer);
    common_.finished = footer.finished;
    common_.last = true;
    post(scores_.seated());
}

void Recording::identify(SeatId seat, const PublicKey& identity) {
    scores_.identify(seat, identity);
    writer_.add(record::Identity{seat, identity});
}

void Recording::on_tick(std::span<const Command> commands, const Delta& delta, ByteView encoded, const World& world) {
    writer_.add_tick(commands, encoded, world);
    const std::vector<Standing> leavers = scores_.follow(delta, world);
    const auto by_person = [&](const Turn& turn) { return !world.seats[turn.seat.value].bot; };
    const auto has_scored = [](const Seat& seat) { return !seat.bot && seat.score > 0; };
    under_way_ = under_way_ || world.tick - world.round.began_at >= false_start_time ||
                 world.round.phase == Phase::results || std::ranges::any_of(delta.turns, by_person) ||
                 std::ranges::any_of(world.seats, has_scored);
    if (!leavers.empty()) writer_.end_block();  // their scores are saved now, so the replay must reach this tick
    if (!leavers.empty() || !writer_.output().empty()) post(leavers);
}

void Recording::on_result(const RoundResult& result) {
    writer_.add(result);
    record::CupPoints points;
    std::ranges::transform(result.places, std::back_inserter(points.by_place), &Placing::points);
    if (std::ranges::any_of(points.by_place, std::identity{})) writer_.add(points);
    scores_.set_places(result);
}

void Recording::post(const std::vector<Standing>& results) {
    if (writer_.overflowed()) common_.complete = false;
    common_.wanted = under_way_ && scores_.person_played();
    results_.insert(results_.end(), results.begin(), results.end());
    RoundChunk chunk = common_;
    if (under_way_ && !results_.empty()) {
        chunk.room = room_;
        chunk.programs = programs_;
        chunk.results = std::exchange(results_, {});
    }
    // Nothing may follow a gap, or the file would read as damaged instead of cut short.
    if (!post_(std::move(chunk), common_.complete ? writer_.output() : ByteView{})) common_.complete = false;
    writer_.clear_output();
}

}  // namespace snake
