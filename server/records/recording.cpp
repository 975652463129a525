#include "server/records/recording.hpp"

#include "shared/game/rules.hpp"

namespace snake {

Recording::Recording(const RoundStart& start, std::chrono::sys_seconds now, Post post)
    : post_{std::move(post)},
      label_{.round = random_number(), .mode = start.world->setup.mode, .day = start.day, .began_at = now},
      writer_{{.rules = newest_rules,
               .day = static_cast<std::uint32_t>(start.day.time_since_epoch().count()),
               .unix_time = static_cast<std::uint64_t>(now.time_since_epoch().count()),
               .seed = start.seed,
               .room = std::string{start.room},
               .world = keyframe_of(*start.world)}},
      scores_{start.world->setup} {}

Recording::~Recording() {
    writer_.add(scores_.footer());
    label_.last = true;
    post(scores_.seated());
}

void Recording::identify(SeatId seat, const PublicKey& identity) {
    label_.wanted = true;
    scores_.identify(seat, identity);
    writer_.add(record::Identity{seat, identity});
}

void Recording::on_tick(std::span<const Command> commands, const Delta& delta, ByteView encoded, const World& world) {
    writer_.add_tick(commands, encoded, world);
    std::vector<Standing> leavers = scores_.follow(delta, world);
    if (!leavers.empty()) writer_.end_block();  // their scores are entered now, so the proof must be there too
    if (!leavers.empty() || !writer_.output().empty()) post(std::move(leavers));
}

void Recording::post(std::vector<Standing> results) {
    if (writer_.overflowed()) label_.complete = false;
    RoundChunk chunk = label_;
    chunk.results = std::move(results);
    // Nothing may follow a gap, or the file would read as damaged instead of cut short.
    if (!post_(std::move(chunk), label_.complete ? writer_.output() : ByteView{})) label_.complete = false;
    writer_.clear_output();
}

}  // namespace snake
