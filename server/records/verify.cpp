#include "server/records/verify.hpp"

#include <fmt/core.h>

#include "shared/base/overloaded.hpp"
#include "shared/game/apply.hpp"
#include "shared/game/rules.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

World opening_world(const record::Opening& opening) {
    if (opening.rules != rules_version) {
        throw ReplayError{
            fmt::format("was played under rules version {}, and this program has only version {}. "
                        "It can still be watched",
                        opening.rules, rules_version)};
    }
    const Setup& setup = opening.world.setup;
    try {
        World world = restore(opening.world);
        if (!round_begins_next(world)) throw Nonsense{"it is in the middle of a round"};
        if (complete(setup) != setup) throw Nonsense{"its mode does not allow its settings"};
        if (traits_of(setup.mode).dated && opening.seed != seed_of(Day{std::chrono::days{opening.day}})) {
            throw Nonsense{"its seed is not that of its date"};
        }
        return world;
    } catch (const Nonsense& error) {
        throw ReplayError{fmt::format("has an impossible opening: {}", error.what())};
    }
}

// Plays the records again. Any difference is thrown as Nonsense or Malformed, while `tick` says where.
class Rerun {
public:
    explicit Rerun(const record::Opening& opening)
        : world_{opening_world(opening)}, first_{next(world_.tick)}, tick_{first_}, rng_{opening.seed} {}

    void take(const Record& next_record) {
        std::visit(Overloaded{
                       [&](const record::Stretch& stretch) { play(stretch); },
                       [&](const record::Identity& person) { tally_.identify(person.seat, person.key); },
                       [&](const record::Closing& closing) {
                           if (closing != tally_.closing()) throw Nonsense{"the result is not the one recorded"};
                           closed_ = true;
                       },
                       [](const record::Opening& /*only ever first*/) {},
                   },
                   next_record);
    }

    [[nodiscard]] std::string where() const {
        const double seconds = std::chrono::duration<double>{tick_ - first_}.count();
        return fmt::format("tick {}, {:.2f} s into the round", tick_.value, seconds);
    }

    Verified finish() {
        if (!begun_) throw ReplayError{"was cut short before its round began"};
        for (Standing& standing : tally_.seated()) standings_.push_back(std::move(standing));
        std::ranges::sort(standings_, [](const Standing& one, const Standing& other) {
            return std::tie(other.score, one.name, one.left) < std::tie(one.score, other.name, other.left);
        });
        return {std::move(standings_), tally_.closing(), !closed_};
    }

private:
    void play(record::Stretch stretch) {
        for (int played = 0; played < stretch.ticks; ++played) play_tick(stretch.commands, stretch.deltas);
        if (!stretch.commands.empty() || !stretch.deltas.empty()) throw Malformed{"bytes are left over"};
        if (stretch.hash && stretch.hash != hash_of(world_)) throw Nonsense{"the world's hash is not the one recorded"};
    }

    void play_tick(ByteView& commands, ByteView& deltas) {
        tick_ = next(world_.tick);
        if (begun_ && world_.round.phase == Phase::results) throw Nonsense{"it goes on after the round has ended"};
        begun_ = true;
        read_commands(commands, commands_);
        decode_front(deltas, recorded_);
        const Delta& decided = rules_.decide(world_, commands_, rng_);
        if (decided != recorded_) throw Nonsense{"the rules do not turn its commands into the delta recorded"};
        apply(world_, decided);
        for (Standing& leaver : tally_.follow(decided, world_)) standings_.push_back(std::move(leaver));
    }

    World world_;
    Tick first_;
    Tick tick_;
    Rng rng_;
    Rules rules_;
    Tally tally_{world_.setup};
    std::vector<Command> commands_;
    Delta recorded_;
    std::vector<Standing> standings_;
    bool begun_ = false;
    bool closed_ = false;
};

}  // namespace

Verified verify(ByteView file) {
    RecordReader reader{file};
    Rerun rerun{reader.opening()};
    while (const std::optional<Record> found = reader.next()) {
        try {
            rerun.take(*found);
        } catch (const std::runtime_error& error) {
            throw ReplayError{fmt::format("differs at {}: {}", rerun.where(), error.what())};
        }
    }
    return rerun.finish();
}

}  // namespace snake
