// A recorded round, ready to be watched. It needs only `apply`, so it outlives any change to the rules.
//
//     World world = replay.world_at(position);       // to open or to seek
//     apply(world, replay.delta_after(position++));  // each tick, while position < replay.length()
#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "shared/replay/round_scores.hpp"

namespace snake {

struct ReplayInfo {
    Mode mode = Mode::arena;
    std::string room;
    std::chrono::sys_seconds began_at;
    Day day{};                             // that the round counts for
    std::optional<record::Footer> footer;  // none if the file was cut short, or is still being written
};

ReplayInfo info_of(const record::Header& header);

class Replay {
public:
    // Plays the file through once, so that nothing below can fail. Throws ReplayError.
    explicit Replay(ByteView file);

    // Of part of a round, as a client received it: a world, and the encoded deltas of the `ticks` that followed. Throws
    // Malformed or InvalidState.
    Replay(const Keyframe& start, Bytes deltas, Ticks ticks);

    [[nodiscard]] const ReplayInfo& info() const { return info_; }

    // Positions run from 0, where the round has just begun, up to and including this.
    [[nodiscard]] Ticks length() const;

    // A position outside the replay is taken as its nearer end.
    [[nodiscard]] World world_at(Ticks position) const;

    // What leads from a position before `length()` to the next.
    [[nodiscard]] Delta delta_after(Ticks position) const;

    // The person whose identity in hex begins with `identity`, at their best. Failing one, the person who scored most.
    // Null if the replay names no person.
    [[nodiscard]] const Standing* person(std::string_view identity = {}) const;

private:
    using Identities = std::multimap<std::size_t, record::Identity>;  // by the number of ticks before each

    void index_deltas(std::size_t positions, World& world, bool begun, const Identities& identities = {});

    ReplayInfo info_;
    std::vector<Standing> people_;  // best first
    Bytes deltas_;
    std::vector<std::size_t> starts_;  // by position: where in `deltas_` the delta after it begins
    std::size_t spacing_ = 0;          // the positions from one checkpoint to the next
    std::vector<Keyframe> checkpoints_;
};

// Hands a file's bytes to `use`. Any failure is a std::runtime_error with a sentence that names the file.
void with_replay_file(const std::filesystem::path& file, const std::function<void(ByteView)>& use);
Replay load_replay(const std::filesystem::path& file);

struct ListedReplay {
    std::filesystem::path file;
    std::optional<ReplayInfo> info;  // none if it cannot be played,
    std::string problem;             // and then this sentence says why
};

ListedReplay inspect_replay(const std::filesystem::path& file);

// The replay files of a folder, newest first. A missing folder has none.
std::vector<std::filesystem::path> replay_files(const std::filesystem::path& folder);

// The newest `most` of them. Like `inspect_replay`, it reads only the two ends of a file.
std::vector<ListedReplay> list_replays(const std::filesystem::path& folder, std::size_t most = 200);

inline std::filesystem::path replay_folder(const std::filesystem::path& data_folder) { return data_folder / "replays"; }

}  // namespace snake
