#include "shared/replay/recording.hpp"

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
      scores_{start.world->setup} {
    writer_.add(start.house);
}

// NOLINTNEXTLINE(bugprone-exception-escape): std::visit throws only for a variant with no value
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
    for (const Turn& turn : delta.turns) {
        if (const auto& person = scores_.identity_in(turn.seat)) steered_.insert(*person);
    }
    const std::vector<Standing> leavers = scores_.follow(delta, world);
    common_.wanted = common_.wanted || !steered_.empty() || scores_.person_scored();
    if (!leavers.empty()) writer_.end_block();  // their scores are saved now, so the replay must reach this tick
    if (!leavers.empty() || !writer_.output().empty()) post(leavers);
}

void Recording::on_result(const RoundResult& result) {
    writer_.add(result);
    scores_.set_places(result);
}

void Recording::post(const std::vector<Standing>& ended) {
    if (writer_.overflowed()) common_.complete = false;
    RoundChunk chunk = common_;
    for (const Standing& stay : ended) {
        if (stay.identity && (steered_.erase(*stay.identity) > 0 || stay.score > 0)) chunk.results.push_back(stay);
    }
    if (!chunk.results.empty()) {
        chunk.wanted = common_.wanted = true;
        chunk.room = room_;
        chunk.programs = programs_;
    }
    // Nothing may follow a gap, or the file would read as damaged instead of cut short.
    if (!post_(std::move(chunk), common_.complete ? writer_.output() : ByteView{})) common_.complete = false;
    writer_.clear_output();
}

}  // namespace snake
