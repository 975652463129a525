// Cups and rotations.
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
        : settings_{.setup = {.mode = Mode::tron, .teams = teams}, .rounds = rounds} {}

    void seat(const std::string& name) {
        const auto count = static_cast<std::uint16_t>(players_.size());
        Player& player = roster_.add({{.id = PlayerId{count + 1U}, .name = name, .seat = SeatId{count}}});
        if (settings_.setup.teams > 0) player.team = static_cast<std::uint8_t>(count % settings_.setup.teams);
        players_[name] = &player;
    }

    // Each name with its place, best first. Returns the match's champions.
    std::string play(const std::vector<std::pair<std::string, std::uint16_t>>& places) {
        RoundResult result{.drawn = places.at(1).second == 1};
        for (const auto& [name, place] : places)
            result.places.push_back(
                {.name = name, .place = place, .team = players_.at(name)->team, .player = players_.at(name)->id});
        match_.count(result, settings_);
        return names_of(result.champions);
    }

    [[nodiscard]] std::string table() const {
        std::string text;
        for (const Member& row : match_.standings(false))
            text += std::to_string(row.place) + ". " + row.name + " " + std::to_string(row.score.points) + " ";
        return text;
    }

private:
    RoomSettings settings_;
    Roster roster_;
    Match match_{roster_};
    std::map<std::string, Player*> players_;
};

// Ada never steers, and so loses each round.
struct LostCup : Evening {
    explicit LostCup(std::uint8_t rounds = 3, Services* services = nullptr)
        : Evening{{.mode = Mode::tron, .width = 20, .height = 20, .bots = 0, .rounds = rounds, .guards = false},
                  {},
                  1,
                  services} {
        leader.steered = false;
    }

    [[nodiscard]] std::uint32_t points_of(const SimPlayer& player) const {
        return member_of(leader, member_id(player)).score.points;
    }

    SimPlayer& bo = guest("Bo");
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

TEST_CASE("a mixed cup counts its rounds on through modes and maps, and ends on the podium") {
    PartyOptions options = mixed_cup();
    options.pickups = false;
    Evening party{options};
    const SimPlayer& first = party.guest("one", std::nullopt);
    const SimPlayer& second = party.guest("two");
    const std::vector<Stage> announced = room_of(party.leader).cup.value().rounds;
    party.send(party.leader, Action::start);
    std::set<Mode> modes;
    RoundResult result;
    for (std::uint32_t round = 1; round <= options.rounds; ++round) {
        CHECK(result.champions.empty());
        result = next_result(party.sim, party.leader);
        const World& world = *first.client->world();
        CHECK(world.round.number == round);
        CHECK(world.setup.mode == announced.at(round - 1).mode);
        CHECK(world.walls.empty() == announced.at(round - 1).map.empty());
        CHECK(world.board.inner_width() * 9 / world.board.inner_height() >= 15);
        modes.insert(world.setup.mode);
    }
    CHECK(modes.size() == 5);
    party.sim.run_for(10s);
    const RoomState& state = room_of(party.leader);
    CHECK(state.waiting);
    CHECK(state.roster.front().id == result.champions.at(0).player);
    CHECK(state.roster.front().score.points == std::ranges::max(result.places, {}, &Placing::points).points);
    CHECK(state.roster.front().feats.meals > 0);
    CHECK(state.roster.front().feats.alive > Ticks{0});
    CHECK(room_of(second).champions == result.champions);
}

TEST_CASE("each mixed cup is drawn anew: all five modes, none twice running, two of one life, and no map just played") {
    RoomSettings room{.fitted = true};
    RoundDraw draw{1};
    std::set<std::vector<Mode>> orders;
    std::set<std::string> just_played;
    for (int cup = 0; cup < 50; ++cup) {
        room.rotation = draw.next(group_modes(), 7);
        std::vector<Mode> modes;
        std::set<std::string> maps;
        for (int round = 0; round < 7; ++round) {
            const Stage stage = stage_of_round(room, round, 4);
            modes.push_back(stage.mode);
            CHECK_FALSE(just_played.contains(stage.map));
            if (!stage.map.empty()) maps.insert(stage.map);
        }
        CHECK(std::set(modes.begin(), modes.end()).size() == 5);
        CHECK(std::ranges::adjacent_find(modes) == modes.end());
        CHECK(std::ranges::count_if(modes, [](Mode mode) { return !traits_of(mode).drop_in; }) == 2);
        CHECK(maps.size() == 3);
        just_played = maps;
        orders.insert(modes);
    }
    CHECK(orders.size() > 45);
}

TEST_CASE("the leader leaves modes and pickups out, a mixed cup's last round pays double, and the next cup differs") {
    PartyOptions options{
        .round_length = shortest_party_round, .bots = 0, .rounds = 4, .mixed = true, .fitted = true, .pickups = true};
    for (const Mode mode : {Mode::arena, Mode::hill}) options.left_out_modes.toggle(mode);
    for (const PickupKind kind : {PickupKind::mirror, PickupKind::overclock, PickupKind::wipe, PickupKind::throttle})
        options.left_out_pickups.toggle(kind);
    Evening party{options};
    party.guest("Bo").steered = false;
    std::set<PickupKind> kinds;
    party.sim.on_server_tick = [&] {
        for (const Pickup& pickup : party.sim.truth(party.leader).pickups) kinds.insert(pickup.kind);
    };
    const CupState first = room_of(party.leader).cup.value();
    CHECK(first.last_pays_double);
    party.send(party.leader, Action::start);
    for (const std::uint32_t points : {1U, 2U, 3U, 5U}) {
        CHECK(next_result(party.sim, party.leader).places.front().points == points);
        CHECK_FALSE(options.left_out_modes.contains(party.sim.truth(party.leader).setup.mode));
    }
    CHECK(kinds == std::set{PickupKind::static_noise});
    party.sim.run_until([&] { return room_of(party.leader).waiting; });
    CHECK(room_of(party.leader).cup.value().rounds != first.rounds);
}

TEST_CASE("together, all the people are one team against as many bots") {
    Evening party{{.bots = 8}};
    party.choose(party.leader, {.bots = 8, .together = true});
    SimPlayer& guest = party.guest("Bo", ScreenPlan{.companions = {"Cy"}});
    party.send(guest, Action::team, &guest, 1);
    std::string teams;
    for (const Seat& seat : guest.client->world()->seats) {
        if (seat.taken) teams += seat.team == 0 ? (seat.bot ? '?' : 'p') : (seat.bot ? 'b' : '?');
    }
    std::ranges::sort(teams);
    CHECK(teams == "bbbppp");
}

TEST_CASE("together, the bots' team loses nobody in mid-round when a phone falls asleep") {
    Evening party{{.together = true}};
    SimPlayer& guest = party.guest("Bo");
    party.send(party.leader, Action::start);
    party.sim.run_until([&] { return party.sim.truth(party.leader).round.phase == Phase::playing; });
    guest.freeze(std::chrono::seconds{10});
    party.sim.run_for(std::chrono::seconds{8});
    REQUIRE(member_of(party.leader, member_id(guest)).presence == Presence::away);
    CHECK(std::ranges::count_if(party.sim.truth(party.leader).seats,
                                [](const Seat& seat) { return seat.taken && seat.bot; }) == 2);
}

TEST_CASE("a mixed cup that the leader starts again is drawn anew") {
    Evening party{{.rounds = 7, .mixed = true}};
    party.send(party.leader, Action::start);
    const CupState first = room_of(party.leader).cup.value();
    party.send(party.leader, Action::start);
    CHECK(room_of(party.leader).cup.value().rounds != first.rounds);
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

TEST_CASE("a cup that ends level on every tie-break is shared") {
    PaperCup cup{1};
    for (const char* name : {"A", "B", "C"}) cup.seat(name);
    CHECK(cup.play({{"A", 1}, {"B", 1}, {"C", 3}}) == "A and B");
    CHECK(cup.table() == "1. A 1 1. B 1 3. C 0 ");
}

TEST_CASE_FIXTURE(LostCup, "someone who quits a round is placed last, and pays those who stay") {
    SimPlayer& cy = guest("Cy");
    send(leader, Action::start);
    sim.run_for(2s);
    cy.client->leave();
    const RoundResult result = next_result(sim, leader);
    REQUIRE(result.places.size() == 3);
    CHECK(result.places[2].player == member_id(cy));
    CHECK(result.places[2].left);
    CHECK(std::array{result.places[0].points, result.places[1].points, result.places[2].points} ==
          std::array{2U, 1U, 0U});
}

TEST_CASE_FIXTURE(LostCup, "a loser who joins again gains nothing by it, under a new name or a new key") {
    SimPlayer& cy = guest("Cy");
    cy.steered = false;
    leader.steered = true;
    send(leader, Action::start);
    next_result(sim, leader);
    cy.client->leave();
    settle();
    std::optional<KeyPair> key;
    SUBCASE("the same key") { key = cy.options.identity; }
    SUBCASE("a new key") {}
    const SimPlayer& again = arrive(sim, {.name = "Di", .room = room}, ScreenPlan{}, key);
    sim.run_until([&] { return sim.truth(leader).round.number == 2; });
    settle();
    CHECK((member_id(again) == member_id(cy)) == key.has_value());
    CHECK(member_of(leader, member_id(again)).name == "Di");
    CHECK(points_of(again) == 0);
    CHECK(std::min(points_of(leader), points_of(bo)) > 0);
}

TEST_CASE_FIXTURE(LostCup, "a guest who leads a cup and is removed has no part in it") {
    send(leader, Action::start);
    int rounds = 2;
    SUBCASE("before the last round") {}
    SUBCASE("on the podium") { rounds = 3; }
    while (rounds-- > 0) next_result(sim, leader);
    send(leader, Action::remove, &bo);
    sim.run_until([&] { return room_of(leader).waiting; });
    CHECK(names_of(room_of(leader).champions) == "Ada");
    CHECK(room_of(leader).roster.size() == 1);
}

TEST_CASE("the log names a cup's winner, who need not have won its last round") {
    struct Log final : Services {
        void log(Severity /*severity*/, std::string_view line) override { last = line; }
        std::string last;
    } log;
    LostCup cup{3, &log};
    cup.send(cup.leader, Action::start);
    for (int round = 0; round < 2; ++round) next_result(cup.sim, cup.leader);
    std::swap(cup.leader.steered, cup.bo.steered);
    next_result(cup.sim, cup.leader);
    CHECK(log.last.find(R"(round 3: "Ada" wins, and the match goes to "Bo";)") != std::string::npos);
}

TEST_CASE("a big screen opens a party and takes no seat, and the first person to join leads") {
    Simulation sim{1};
    const SimPlayer& screen =
        arrive(sim, {.name = "TV", .spectate = true}, ScreenPlan{.new_party = mixed_cup(), .big_screen = true});
    sim.run_for(20s);
    CHECK(room_of(screen).waiting);
    const SimPlayer& phone = arrive(sim, {.name = "Ada", .room = screen.client->welcome().value().room});
    CHECK(member_of(phone, member_id(screen)).role == Role::big_screen);
    CHECK(party_of(phone).leader == member_id(phone));
}

TEST_CASE("every round of a mixed cup has a start for each snake") {
    RoomSettings room{
        .setup = {.seats = max_party_seats}, .rotation = RoundDraw{1}.next(group_modes(), 7), .fitted = true};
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
