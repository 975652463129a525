// Places, kills and teams.
#include "shared/game/keyframe.hpp"
#include "shared/protocol/codec.hpp"
#include "tests/game/sketch.hpp"

namespace snake {
namespace {

constexpr SeatId d{3};

// Seats a and b against c and d.
Sketch two_teams(const Drawing& drawing, Mode mode) {
    Sketch game{drawing, mode};
    game.world.setup.teams = 2;
    game.seat(c).team = game.seat(d).team = 1;
    return game;
}

std::vector<std::pair<SeatId, int>> places_in(const Table& game) {
    std::vector<std::pair<SeatId, int>> places;
    for (const Placing& placing : result_of(game.world).places) places.emplace_back(placing.seat, placing.place);
    return places;
}

}  // namespace

TEST_CASE("survival places by order of death, whatever the score, and equals share a place") {
    Sketch game{{">A#...", ">B.#..", ">C#...", ">D...."}, Mode::survival};
    game.seat(a).score = 99;
    game.run(12);
    REQUIRE(game.world.round.phase == Phase::results);
    CHECK(places_in(game) == decltype(places_in(game)){{d, 1}, {b, 2}, {a, 3}, {c, 3}});
}

TEST_CASE("a teammate's death pays no bounty and is no kill") {
    Sketch game = two_teams({"..v..", "..v..", ">BvC<", "..v..", "..A.."}, Mode::arena);
    game.tick();
    CHECK(game.death(b) == event::Died{b, Cause::ran_into, a, 0});
    CHECK(game.death(c) == event::Died{c, Cause::ran_into, a, 10});
    CHECK(game.world.seats[a.value].kills == 1);
}

TEST_CASE("a round of one life goes on until one team is left, and a dead member wins with it") {
    Sketch game = two_teams({">A#...", ">B....", ">C#...", ">D.#.."}, Mode::survival);
    game.run(3);
    CHECK(game.world.round.phase == Phase::playing);
    game.run(9);
    CHECK(winner_name(result_of(game.world)) == "Red team");
    CHECK(places_in(game) == decltype(places_in(game)){{b, 1}, {a, 2}, {d, 3}, {c, 4}});
}

TEST_CASE("two survivors of one team have won, though neither leads the other") {
    for (const Mode mode : {Mode::survival, Mode::tron}) {
        Sketch game = two_teams({">A#...", ">B#...", ">C....", ">D...."}, mode);
        game.run(2);
        CHECK(winner_name(result_of(game.world)) == "Blue team");
    }
}

TEST_CASE("in arena the team with the highest total wins") {
    Sketch game = two_teams({">A", ">B", ">C", ">D"}, Mode::arena);
    game.seat(a).score = 50;
    game.seat(c).score = 20;
    game.seat(d).score = 31;
    game.tick({command::EndRound{}});
    CHECK(game.world.round.winner == d);
}

TEST_CASE("teams travel in the keyframe and the hash, and cost a room without them nothing") {
    Table game{{.teams = 3}, 2};
    const std::uint64_t before = hash_of(game.world);
    World other = game.world;
    game.tick({command::ChooseTeam{b, 2}, command::ChooseTeam{a, 3}});
    CHECK(game.seat(a).team == 0);
    CHECK(game.seat(b).team == 2);
    CHECK(restore(decode<Keyframe>(encode(keyframe_of(game.world)))) == game.world);
    other.seats[0].team = 1;
    CHECK(hash_of(other) != before);
    CHECK_THROWS_AS(World({.teams = 5}), InvalidState);
}

}  // namespace snake
