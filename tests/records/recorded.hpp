// Recordings of bot games, and the means to alter one as a forger would.
#pragma once

#include <functional>
#include <list>

#include "server/core/services.hpp"
#include "server/records/leaderboard.hpp"
#include "shared/replay/format.hpp"
#include "tests/game/bot_game.hpp"

namespace snake {

inline constexpr Day test_day = std::chrono::year{2026} / 3 / 14;

// The key of the person in a seat of an ObservedGame.
PublicKey identity_in(SeatId seat);

using Observe = std::function<std::unique_ptr<RoundObserver>(const RoundStart&)>;

// Records a round into `file`, with no thread and no disk.
Observe record_into(Bytes& file);

// The Services of a server whose every round is recorded in memory.
struct RecordingServices final : Services {
    [[nodiscard]] Day today() const override { return day; }
    std::unique_ptr<RoundObserver> observe(const RoundStart& start) override {
        return record_into(files.emplace_back())(start);
    }

    Day day = test_day;
    std::list<Bytes> files;
};

// One round that reports to an observer as a server's room does. Its first `people` seats count as people.
class ObservedGame {
public:
    ObservedGame(const Setup& setup, std::uint64_t seed, const Observe& observe, int people = 1);

    void tick(std::span<const Command> extra = {});
    void play_out();

    BotGame game;

private:
    std::unique_ptr<RoundObserver> observer_;
    int people_;
    Bytes encoded_;
};

// The replay of a whole round.
Bytes recorded_round(const Setup& setup, std::uint64_t seed, int mischief_percent = 0);

// The results in a store, oldest first.
std::vector<Entry> history_in(const StoreAddress& store, std::optional<Mode> mode = {}, std::optional<Day> day = {});

// The file with `change` called on each record, and the checksums mended.
Bytes forged(ByteView file, const std::function<void(Record&)>& change);

}  // namespace snake
