// Replays. Each piece is a record, framed here with a true checksum so that the fuzzer gets past them.
#include "shared/replay/replay.hpp"

#include "client/netcode/interpolator.hpp"
#include "server/records/verify.hpp"
#include "shared/protocol/codec.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/records/recorded.hpp"

namespace snake {
namespace {

// Whatever loads must play to its end, and a seek must arrive where playing does.
bool plays(ByteView file) {
    std::optional<Replay> replay;
    try {
        replay.emplace(file);
    } catch (const ReplayError&) {
        return false;
    }
    Interpolator interpolator{replay->world_at(Ticks{0})};
    for (Ticks position{0}; position < replay->length(); ++position) interpolator.play(replay->delta_after(position));
    interpolator.frame(0.5F);
    insist(hash_of(interpolator.world()) == hash_of(replay->world_at(replay->length())),
           "a seek arrives where playing does");
    return true;
}

bool verifies(ByteView file) {
    try {
        verify(file);
        return true;
    } catch (const ReplayError&) {
        return false;
    }
}

void try_file(ByteView file) {
    find_footer(file.last(std::min<std::size_t>(file.size(), 64)));
    const bool played = plays(file);
    insist(!verifies(file) || played, "a replay that verifies can be played");
}

}  // namespace

void fuzz(const Pieces& pieces) {
    if (pieces.size() == 1) try_file(pieces.front());  // as it is, for the signature and the frames
    Bytes file;
    append_signature(file);
    for (const Bytes& piece : pieces) append_frame(piece, file);
    try_file(file);
}

std::vector<Pieces> seeds() {
    std::vector<Pieces> inputs{{recorded_round({.seats = 1, .round_length = Ticks{5}}, 1)}};
    for (const Mode mode : all_modes) {
        for (const int ticks : {60, 500}) {
            Bytes file;
            {
                const Setup setup{.mode = mode, .width = 20, .height = 20, .seats = 3, .round_length = Ticks{400}};
                ObservedGame round{setup, 2, record_into(file)};
                round.game.mischief_percent = 20;
                for (int tick = 0; tick < ticks && !round.game.over(); ++tick) round.tick();
            }
            forged(file, [&pieces = inputs.emplace_back()](const Record& found) { pieces.push_back(encode(found)); });
        }
    }
    return inputs;
}

}  // namespace snake
