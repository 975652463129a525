// Proving replays, and catching those that were changed.
#include "server/records/verify.hpp"

#include <doctest/doctest.h>

#include "tests/records/recorded.hpp"

namespace snake {
namespace {

const Setup brief_round{.seats = 4, .round_length = Ticks{200}};

template <class Kind>
Bytes with_changed(const Bytes& file, void (*change)(Kind&)) {
    return forged(file, [&](Record& found) {
        if (auto* kind = std::get_if<Kind>(&found)) change(*kind);
    });
}

// The file with `change` made to the commands of one tick.
Bytes with_commands_changed(const Bytes& file, Tick target, const std::function<void(std::vector<Command>&)>& change) {
    Tick tick;
    Bytes rewritten;
    return forged(file, [&](Record& found) {
        auto* block = std::get_if<record::TickBlock>(&found);
        if (block == nullptr) return;
        rewritten.clear();
        for (std::vector<Command> commands; !block->commands.empty(); append_commands(commands, rewritten)) {
            read_commands(block->commands, commands);
            tick = next(tick);
            if (tick == target) change(commands);
        }
        block->commands = rewritten;
    });
}

}  // namespace

TEST_CASE("a round of each mode verifies to its final scores and winner") {
    for (const Mode mode : all_modes) {
        Bytes file;
        ObservedGame round{{.mode = mode, .seats = 5, .round_length = Ticks{1500}}, 3, record_into(file)};
        round.play_out();
        const World& world = round.game.world;
        const Verified verified = verify(file);
        CHECK((verified.summary.finished && !verified.cut_short));
        CHECK(verified.standings.size() == world.seats.size());
        for (SeatId id; id.value < world.setup.seats; ++id.value) {
            const Seat& seat = world.seats[id.value];
            const auto identity = id.value == 0 ? std::optional{identity_in(id)} : std::nullopt;
            const Standing standing{seat.name, seat.score, identity, false, world.round.winner == id};
            CHECK(std::ranges::count(verified.standings, standing) == 1);
        }
    }
}

TEST_CASE("any changed byte is reported") {
    const Bytes file = recorded_round(brief_round, 1);
    for (std::size_t place = 0; place < file.size(); ++place) {
        CAPTURE(place);
        Bytes changed = file;
        changed[place] ^= static_cast<std::uint8_t>(1U << (place % 8));
        CHECK_THROWS_AS(verify(changed), ReplayError);
    }
    Bytes longer = file;
    longer.push_back(0);
    CHECK_THROWS_WITH(verify(longer), doctest::Contains("after its closing"));
}

TEST_CASE("a changed turn with the checksums mended is reported with its tick") {
    Bytes file;
    std::vector<Tick> turning;
    ObservedGame round{brief_round, 1, record_into(file)};
    while (!round.game.over()) {
        if (!round.game.commands.empty() && round.game.world.tick > Tick{1}) turning.push_back(round.game.world.tick);
        round.tick();
    }
    REQUIRE(turning.size() > 5);
    for (const Tick tick : turning) {
        const std::string report = "differs at tick " + std::to_string(tick.value) + ",";
        const Bytes other_way = with_commands_changed(file, tick, [](std::vector<Command>& commands) {
            Turn& turn = std::get<Turn>(commands.front());
            turn.direction = opposite(turn.direction);
        });
        const Bytes dropped = with_commands_changed(file, tick, [](auto& commands) { commands.pop_back(); });
        CHECK_THROWS_WITH(verify(other_way), doctest::Contains(report.c_str()));
        CHECK_THROWS_WITH(verify(dropped), doctest::Contains(report.c_str()));
    }
}

TEST_CASE("a forged seed, hash, result or date is reported") {
    using namespace record;
    const Bytes file = recorded_round(brief_round, 1);
    CHECK(forged(file, [](Record& /*left alone*/) {}) == file);
    CHECK_THROWS_WITH(verify(with_changed<Header>(file, [](Header& header) { ++header.seed; })),
                      doctest::Contains("differs at tick 2,"));
    CHECK_THROWS_WITH(verify(with_changed<TickBlock>(file, [](TickBlock& block) { block.hash = 1; })),
                      doctest::Contains("hash"));
    CHECK_THROWS_WITH(verify(with_changed<Footer>(file, [](Footer& footer) { ++footer.score; })),
                      doctest::Contains("result"));
    const Bytes daily = recorded_round({.mode = Mode::daily}, 0);
    CHECK_THROWS_WITH(verify(with_changed<Header>(daily, [](Header& header) { ++header.day; })),
                      doctest::Contains("not that of its date"));
}

TEST_CASE("verify says so when it lacks a file's rules") {
    const Bytes file =
        with_changed<record::Header>(recorded_round(brief_round, 1), [](record::Header& header) { header.rules = 99; });
    CHECK_THROWS_WITH(verify(file), doctest::Contains("rules version 99"));
}

TEST_CASE("a file cut short verifies up to where it ends, and says so") {
    const Bytes file = recorded_round(brief_round, 1);
    const Verified verified = verify(ByteView{file}.first(file.size() * 3 / 4));
    CHECK((verified.cut_short && !verified.summary.finished));
    CHECK(verified.summary.length >= Ticks{90});
}

}  // namespace snake
