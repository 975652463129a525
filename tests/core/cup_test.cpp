// Cups, rotations, and older clients among them.
#include <set>

#include "server/core/rotation.hpp"
#include "tests/core/evening.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Action = PartyCommand::Action;

// A cup whose rounds' results are dictated.
class PaperCup {
public:
    explicit PaperCup(int rounds, std::uint8_t teams = 0)
        : settings_{.setup = {.mode = Mode::tron, .teams = teams}, .rounds = rounds} {
        feats_.follow({}, world_);
    }

    void seat(const std::string& name) { seats_[name] = seating_.seat_person(name, {{1}, name}, {}, {}); }

    // Each name with its place, best first. Returns the match's winner.
    std::string play(const std::vector<std::pair<std::string, std::uint16_t>>& places) {
        RoundResult result;
        for (const auto& [name, place] : places) {
            result.places.push_back({seats_.at(name), name, place});
            if (settings_.setup.teams > 0) result.places.back().team = seating_.at(seats_.at(name)).team;
        }
        if (places.at(1).second > 1) result.winner = places.front().first;
        match_.count(result, settings_, seating_, world_, feats_);
        return result.match_winner;
    }

    [[nodiscard]] std::string table() const {
        std::string text;
        for (const TallyRow& row : match_.standings(seating_, world_))
            text += std::to_string(row.place) + ". " + row.name + " " + std::to_string(row.points) + " ";
        return text;
    }

private:
    RoomSettings settings_;
    World world_{settings_.setup};
    Seating seating_{world_, settings_};
    std::map<std::string, SeatId> seats_;
    FeatCount feats_;
    Match match_;
};

}  // namespace

TEST_CASE("a round pays a point for each rival below, equals pay nothing, and a newcomer starts level with the last") {
    PaperCup cup{9};
    for (const char* name : {"A", "B", "C", "D"}) cup.seat(name);
    cup.play({{"A", 1}, {"B", 2}, {"C", 2}, {"D", 4}});
    CHECK(cup.table() == "1. A 3 2. B 1 2. C 1 4. D 0 ");
    cup.play({{"D", 1}, {"C", 2}, {"B", 3}});  // A has no snake, and is nobody's rival
    CHECK(cup.table() == "1. A 3 2. D 2 3. C 2 4. B 1 ");
    cup.seat("E");
    cup.play({{"E", 1}, {"B", 2}});
    CHECK(cup.table() == "1. A 3 2. E 2 3. D 2 4. C 2 5. B 1 ");
}

TEST_CASE("a tied cup goes to the most rounds won, and then to the last round's place") {
    PaperCup cup{2};
    for (const char* name : {"A", "B", "C"}) cup.seat(name);
    CHECK(cup.play({{"A", 1}, {"B", 2}, {"C", 3}}).empty());
    CHECK(cup.play({{"C", 1}, {"B", 2}, {"A", 3}}) == "C");
    CHECK(cup.table() == "1. C 2 2. A 2 3. B 2 ");
}

TEST_CASE("with teams, the teams are placed and paid") {
    PaperCup cup{1, 3};
    for (const char* name : {"A", "B", "C", "D"}) cup.seat(name);
    CHECK(cup.play({{"B", 1}, {"D", 2}, {"C", 3}, {"A", 4}}) == "Blue team");
    CHECK(cup.table() == "1. B 2 2. A 1 2. D 1 3. C 0 ");
}

TEST_CASE("a mixed cup counts its rounds on through modes and maps, for older clients too, and ends on the podium") {
    PartyOptions options = mixed_cup();
    options.pickups = false;
    Evening party{options};
    const SimPlayer& first = party.guest("one", std::nullopt, oldest_protocol);
    const SimPlayer& second = party.guest("two", new_screen(), party_protocol);
    const std::vector<Stage> announced = room_of(party.leader).cup.value().rounds;
    party.send(party.leader, Action::start);
    std::set<Mode> modes;
    RoundResult result;
    for (std::uint32_t round = 1; round <= options.rounds; ++round) {
        CHECK(result.match_winner.empty());
        result = next_result(party.sim, party.leader);
        const World& world = *first.client->world();
        CHECK(world.round.number == round);
        CHECK(world.setup.mode == announced.at(round - 1).mode);
        CHECK(world.walls.empty() == announced.at(round - 1).map.empty());
        CHECK(world.setup.width < Setup{}.width);
        modes.insert(world.setup.mode);
    }
    CHECK(modes.size() == 3);
    party.sim.run_for(10s);
    const RoomState& state = room_of(party.leader);
    CHECK(state.waiting);
    CHECK(state.tally.front().name == result.match_winner);
    CHECK(state.tally.front().points == std::ranges::max(result.places, {}, &Placing::points).points);
    CHECK(state.tally.front().feats.meals > 0);
    CHECK(state.tally.front().feats.alive > Ticks{0});
    CHECK(room_of(second).match_winner == result.match_winner);
    for (const SimPlayer* old : {&first, &second})
        CHECK(was_told(*old, result.match_winner + " wins the cup. Points:"));
}

TEST_CASE("across a rotation each stage's starts change places, and idle lives carry over") {
    ServerSettings settings = one_room(Mode::tron);
    settings.rooms["main"].rotation = {{Mode::tron}, {Mode::survival, *map_named(built_in_maps(), "yard")}};
    settings.rooms["main"].min_players = 2;
    Simulation sim{1, settings};
    const SimPlayer& player = sim.join();
    const SimPlayer& idler = sim.join({.strength = std::nullopt});
    std::vector<Cell> starts;
    for (std::uint32_t round = 1; round <= 3; ++round) {
        sim.run_until([&] { return sim.truth(player).round.number == round && sim.snake_of(player) != nullptr; });
        starts.push_back(sim.snake_of(player)->head);
    }
    CHECK(starts[0] != starts[2]);
    next_result(sim, player);
    CHECK(sim.seat_of(idler).resting());
}

TEST_CASE("an older client turns a party's pickups off: at once in the lobby, and otherwise from the next round") {
    Evening party{mixed_cup()};
    SUBCASE("in the lobby") {}
    SUBCASE("in a round") {
        party.send(party.leader, Action::start);
        const Ending refusal = party.guest("old", new_screen(), party_protocol).client->ending().value();
        CHECK(refusal.reason == Reason::version);
        CHECK(refusal.text.ends_with("try again after this round."));
        CHECK(party.sim.truth(party.leader).setup.pickups);
        party.sim.run_until([&] { return party.sim.truth(party.leader).round.number == 2; });
    }
    CHECK_FALSE(party.guest("old", new_screen(), party_protocol).client->world()->setup.pickups);
    CHECK(was_told(party.leader, "Pickups are off"));
    party.send(party.leader, Action::lobby);
    party.choose(party.leader, mixed_cup());
    CHECK(was_told(party.leader, "old has an older version of the game, which cannot play with pickups."));
}

TEST_CASE("an older leader's options make the party a first-to-N") {
    Evening party{mixed_cup()};
    SimPlayer& old = party.guest("old", new_screen(), party_protocol);
    party.send(party.leader, Action::hand_over, &old);
    party.choose(old, quick_match);
    CHECK_FALSE(room_of(party.leader).cup);
    CHECK(room_of(party.leader).wins_needed == quick_match.wins);
}

TEST_CASE("a big screen opens a party and takes no seat, and the first person to join leads") {
    Simulation sim{1};
    const SimPlayer& screen =
        arrive(sim, {.name = "TV", .spectate = true},
               ScreenInfo{.secret = new_screen().secret, .new_party = mixed_cup(), .big_screen = true});
    sim.run_for(20s);
    CHECK(room_of(screen).waiting);
    const SimPlayer& phone = arrive(sim, {.name = "Ada", .room = screen.client->welcome().value().room}, new_screen());
    CHECK(party_of(phone).members.front().big_screen);
    CHECK(party_of(phone).leader == member_id(phone));
}

TEST_CASE("every round of a mixed cup has a start for each snake") {
    RoomSettings room{.setup = {.seats = max_party_seats}, .rotation = mixed_rotation(), .fitted = true};
    Services services;
    const LagSettings lag;
    Counters counters;
    TickContext context{&services, &lag, &counters};
    for (room.bots = 2; room.bots <= max_party_seats; ++room.bots) {
        for (int round = 0; round < 7; ++round) {
            RoomGame game{"cup", settings_of_round(room, round, room.bots)};
            for (int tick = 0; tick < 3; ++tick) game.tick(context);
            CHECK_MESSAGE(std::cmp_equal(game.world().round.spawns, room.bots), "round ", round, " of ", room.bots);
        }
    }
}

}  // namespace snake
