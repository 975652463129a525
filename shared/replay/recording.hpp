// Follows one round on the game thread, and posts its replay and results in chunks. A stay with no turn and no score
// leaves no result, and a round with no other stay leaves no replay, so coming and going cannot flush the real ones.
#pragma once

#include <functional>

#include "shared/replay/round_chunk.hpp"
#include "shared/replay/round_observer.hpp"
#include "shared/replay/writer.hpp"

namespace snake {

class Recording final : public RoundObserver {
public:
    // Takes a chunk and its bytes. False if there was no room for the bytes.
    using Post = std::function<bool(RoundChunk, ByteView)>;

    Recording(const RoundStart& start, std::chrono::sys_seconds now, Post post);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording() override;

    void identify(SeatId seat, const PublicKey& identity) override;
    void mark_program(const PublicKey& identity) override { programs_.insert(identity); }
    void on_tick(std::span<const Command> commands, const Delta& delta, ByteView encoded, const World& world) override;
    void on_result(const RoundResult& result) override;

private:
    void post(const std::vector<Standing>& ended);

    Post post_;
    RoundChunk common_;  // the fields that every chunk of the round repeats
    std::string room_;
    ReplayWriter writer_;
    RoundScores scores_;
    std::set<PublicKey> programs_;
    std::set<PublicKey> steered_;  // those who have turned in their present stay
};

}  // namespace snake
