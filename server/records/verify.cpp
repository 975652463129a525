#include "server/records/verify.hpp"

#include <fmt/core.h>

#include "shared/base/overloaded.hpp"
#include "shared/game/apply.hpp"
#include "shared/game/rules.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

World starting_world(const record::Header& header) {
    if (header.rules < oldest_rules || header.rules > newest_rules) {
        throw ReplayError{
            fmt::format("was played under rules version {}, and this program knows them up to version {}. "
                        "It can still be watched",
                        header.rules, newest_rules)};
    }
    const Setup& setup = header.world.setup;
    try {
        World world = restore(header.world);
        if (!round_begins_next(world)) throw InvalidState{"it is in the middle of a round"};
        const RulesTraits rules{header.rules};
        if (complete(setup, rules.timed_tron) != setup) throw InvalidState{"its mode does not allow its settings"};
        if (header.rules < traits_of(setup.mode).first_rules) throw InvalidState{"its rules do not have its mode"};
        if (setup.pickups && !rules.pickups) throw InvalidState{"its rules have no pickups"};
        if (traits_of(setup.mode).dated && header.seed != seed_of(Day{std::chrono::days{header.day}})) {
            throw InvalidState{"its seed is not that of its date"};
        }
        return world;
    } catch (const InvalidState& error) {
        throw ReplayError{fmt::format("has an impossible opening: {}", error.what())};
    }
}

// Plays the records again. Any difference is thrown as InvalidState or Malformed, while `tick` says where.
class Rerun {
public:
    explicit Rerun(const RecordReader& reader)
        : reader_{&reader},
          world_{starting_world(reader.header())},
          first_{next(world_.tick)},
          tick_{first_},
          rng_{reader.header().seed},
          rules_{reader.header().rules} {}

    void process(const Record& next_record) {
        std::visit(Overloaded{
                       [&](const record::TickBlock& block) { play(block); },
                       [&](const record::Identity& person) { scores_.identify(person.seat, person.key); },
                       [&](const record::Footer& footer) {
                           if (footer != scores_.footer()) throw InvalidState{"the result is not the one recorded"};
                           closed_ = true;
                       },
                       [&](const HouseRules& house) { adopt(house); },
                       [&](const RoundResult& result) {
                           check(result);
                           result_ = result;
                       },
                       [&](const record::CupPoints& points) { adopt(points); },
                       [](const event::ColourChosen& /*no part of the game*/) {},
                       [](const record::Header& /*only ever first*/) {},
                   },
                   next_record);
    }

    [[nodiscard]] std::string where() const {
        const double seconds = std::chrono::duration<double>{tick_ - first_}.count();
        return fmt::format("tick {}, {:.2f} s into the round", tick_.value, seconds);
    }

    Verified finish() {
        if (!begun_) throw ReplayError{"was cut short before its round began"};
        if (!result_ && world_.round.phase == Phase::results) result_ = result_of(world_);
        for (Standing& standing : scores_.seated()) standings_.push_back(std::move(standing));
        std::ranges::sort(standings_, [](const Standing& one, const Standing& other) {
            return std::tie(other.score, one.name, one.left) < std::tie(one.score, other.name, other.left);
        });
        return {std::move(standings_), scores_.footer(), !closed_, std::move(result_)};
    }

private:
    void adopt(const HouseRules& house) {
        if (begun_) throw InvalidState{"its speed or map changes in the middle of the round"};
        if (traits_of(world_.setup.mode).solo() && house != HouseRules{})
            throw InvalidState{"its mode does not allow its speed or map"};
        house_ = house;
    }

    // Like the wins, they are taken on trust.
    void adopt(const record::CupPoints& points) {
        if (!result_ || result_->places.size() != points.by_place.size())
            throw InvalidState{"its points fit no result"};
        for (std::size_t index = 0; index < points.by_place.size(); ++index)
            result_->places[index].points = points.by_place[index];
    }

    // The wins, the points and the players' ids come from the match, which this replay cannot prove. Someone who is
    // placed as a leaver must have left.
    void check(RoundResult recorded) const {
        recorded.champions.clear();
        std::erase_if(recorded.places, [&](const Placing& placing) {
            const auto is_same = [&](const Standing& leaver) {
                return leaver.name == placing.name && leaver.score == placing.score;
            };
            return placing.left && std::ranges::any_of(standings_, is_same);
        });
        for (Placing& placing : recorded.places) {
            placing.player = {};
            placing.wins = placing.points = 0;
        }
        if (recorded != result_of(world_)) throw InvalidState{"the places are not the ones recorded"};
    }

    void play(record::TickBlock block) {
        for (int played = 0; played < block.ticks; ++played) play_tick(block.commands, block.deltas);
        if (!block.commands.empty() || !block.deltas.empty()) throw Malformed{"bytes are left over"};
        if (block.hash && block.hash != reader_->hash_of(world_))
            throw InvalidState{"the world's hash is not the one recorded"};
    }

    void play_tick(ByteView& commands, ByteView& deltas) {
        tick_ = next(world_.tick);
        if (begun_ && world_.round.phase == Phase::results) throw InvalidState{"it goes on after the round has ended"};
        begun_ = true;
        read_commands(commands, commands_);
        decode_front(deltas, recorded_);
        const Delta& decided = rules_.decide(world_, commands_, rng_, house_);
        if (decided != recorded_) throw InvalidState{"the rules do not turn its commands into the delta recorded"};
        apply(world_, decided);
        for (Standing& leaver : scores_.follow(decided, world_)) standings_.push_back(std::move(leaver));
    }

    const RecordReader* reader_;
    World world_;
    Tick first_;
    Tick tick_;
    Rng rng_;
    Rules rules_;
    HouseRules house_;
    RoundScores scores_{world_.setup};
    std::vector<Command> commands_;
    Delta recorded_;
    std::vector<Standing> standings_;
    std::optional<RoundResult> result_;
    bool begun_ = false;
    bool closed_ = false;
};

}  // namespace

Verified verify(ByteView file) {
    RecordReader reader{file};
    Rerun rerun{reader};
    while (const std::optional<Record> found = reader.next()) {
        try {
            rerun.process(*found);
        } catch (const std::runtime_error& error) {
            throw ReplayError{fmt::format("differs at {}: {}", rerun.where(), error.what())};
        }
    }
    return rerun.finish();
}

}  // namespace snake
