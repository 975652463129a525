#include "tests/records/recorded.hpp"

#include "shared/protocol/codec.hpp"
#include "shared/replay/recording.hpp"

namespace snake {
namespace {

std::uint64_t round_seed(const Setup& setup, std::uint64_t seed) {
    return traits_of(setup.mode).dated ? seed_of(test_day) : seed;
}

}  // namespace

PublicKey identity_in(SeatId seat) { return {static_cast<std::uint8_t>(0xA0 + seat.value)}; }

Observe record_into(Bytes& file) {
    return [&file](const RoundStart& start) {
        return std::make_unique<Recording>(start, start.day, [&file](const RoundChunk& /*chunk*/, ByteView bytes) {
            file.insert(file.end(), bytes.begin(), bytes.end());
            return true;
        });
    };
}

ObservedGame::ObservedGame(const Setup& setup, std::uint64_t seed, const Observe& observe, int people)
    : game{setup, round_seed(setup, seed)},
      observer_{observe({"the room", test_day, round_seed(setup, seed), &game.world})},
      people_{people} {}

void ObservedGame::tick(std::span<const Command> extra) {
    const Delta& delta = game.tick(extra);
    encoded_.clear();
    encode(delta, encoded_);
    observer_->on_tick(game.commands, delta, encoded_, game.world);
    for (SeatId id; game.world.tick == Tick{1} && id.value < people_; ++id.value) {
        observer_->identify(id, identity_in(id));
    }
    if (!game.over()) return;
    observer_->on_result(result_of(game.world));
    observer_.reset();
}

void ObservedGame::play_out() {
    while (!game.over()) tick();
}

Bytes recorded_round(const Setup& setup, std::uint64_t seed, int mischief_percent) {
    Bytes file;
    ObservedGame round{setup, seed, record_into(file)};
    round.game.mischief_percent = mischief_percent;
    round.play_out();
    return file;
}

std::vector<Entry> history_in(const StoreAddress& store, std::optional<Mode> mode, std::optional<Day> day) {
    std::vector<Entry> results;
    Leaderboard{store}.history(mode, day, [&](const Entry& entry) { results.push_back(entry); });
    return results;
}

Bytes forged(ByteView file, const std::function<void(Record&)>& change) {
    Bytes forgery;
    append_signature(forgery);
    RecordReader reader{file};
    for (std::optional<Record> found = reader.header(); found; found = reader.next()) {
        change(*found);
        append_frame(encode(*found), forgery);
    }
    return forgery;
}

}  // namespace snake
