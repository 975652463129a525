// Parties that outlive their server: alone, and in a fleet behind one link.
#include "shared/protocol/codec.hpp"
#include "tests/core/evening.hpp"
#include "tests/sim/simulated_store.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

const PartyOptions short_cup{
    .round_length = shortest_party_round, .bots = 4, .rounds = 5, .mixed = true, .fitted = true};

// With no names, one server that is alone.
struct Site {
    explicit Site(const std::vector<std::string>& names = {""}, const PartyOptions& options = short_cup) {
        for (std::size_t place = 0; place < names.size(); ++place) start(place, names[place]);
        leader = &arrive(sim, {.name = "Ada"}, ScreenPlan{options});
        room = leader->client->welcome().value().room;
    }

    void start(std::size_t place, const std::string& name = {}) {
        sim.start_server(place, hosts.emplace_back(store, sim.network->now, name));
    }

    SimPlayer& guest(const std::string& name, const ScreenPlan& screen = {}, bool spectate = false) {
        return arrive(sim, {.name = name, .room = room, .spectate = spectate}, screen);
    }

    void command(PartyCommand::Action action, const SimPlayer* member = nullptr) {
        leader->client->command({action, member != nullptr ? member_id(*member) : PlayerId{}});
        sim.run_for(500ms);
    }

    // Into the second round, with a shared keyboard and a big screen.
    void play_a_round() {
        guest("Bo", {.companions = {"Cy"}});
        guest("TV", {.big_screen = true}, true);
        command(PartyCommand::Action::start);
        next_result(sim, *leader);
        sim.run_until([&] { return playing(*leader); });
        sim.run_for(1s);
    }

    static bool playing(const SimPlayer& player) {
        const World* world = player.client->world();
        return player.client->state() == ConnectionState::connected && world != nullptr &&
               world->round.phase == Phase::playing;
    }

    // How long until everyone plays on in a new session.
    Duration await_return() {
        const Time since = sim.now();
        std::vector<SessionId> before;
        before.reserve(sim.players.size());
        for (const SimPlayer& one : sim.players) before.push_back(one.client->welcome().value().session_id);
        sim.run_until([&] {
            for (std::size_t index = 0; index < before.size(); ++index) {
                const SimPlayer& one = sim.players[index];
                REQUIRE_FALSE(one.client->ending());
                if (one.client->welcome()->session_id == before[index] || !playing(one)) return false;
            }
            return true;
        });
        return sim.now() - since;
    }

    [[nodiscard]] std::size_t place_of(const SimPlayer& player) const {
        return static_cast<std::size_t>(player.client->welcome().value().home.name.at(0) - 'a');
    }

    // All that a restart must keep.
    [[nodiscard]] auto standing() const {
        const RoomState& state = room_of(*leader);
        std::map<std::string, std::tuple<ColourId, int, std::uint32_t, std::uint32_t, bool, bool>> rows;
        for (const Member& one : state.roster) {
            rows[one.name] = {one.colour,       one.role == Role::bot ? 0 : one.team.value_or(9),
                              one.score.points, one.totals.rounds,
                              one.muted,        one.id == state.party->leader};
        }
        return std::tuple{state.party->code, state.party->options, state.party->locked, state.cup, state.teams, rows};
    }

    SimulatedStore store;
    std::deque<SimulatedHost> hosts;
    Simulation sim{1};
    SimPlayer* leader;
    std::string room;
};

const std::vector<std::string> three_servers{"a", "b", "c"};

}  // namespace

TEST_CASE("a lone server that starts again plays the round again, with all that the party had") {
    PartyOptions options = short_cup;
    SUBCASE("alone") {}
    SUBCASE("in teams") { options.teams = 2; }
    SUBCASE("together") { options.together = true; }
    Site site{{""}, options};
    site.play_a_round();
    site.command(PartyCommand::Action::mute, &site.sim.players[1]);
    site.command(PartyCommand::Action::lock);
    const auto before = site.standing();
    for (const bool says_so : {false, true}) {
        if (says_so) site.sim.server().shut_down();
        site.sim.run_for(100ms);
        site.sim.kill_server(0);
        site.sim.run_for(45s);
        CHECK(site.leader->client->moving() == says_so);
        site.start(0);
        CHECK(site.await_return() < 2s);
        CHECK(site.standing() == before);
        CHECK(site.leader->client->world()->round.number == 2);
        CHECK(site.sim.players[1].client->player(1)->name == "Cy");
    }
    for (const SimPlayer& one : site.sim.players) CHECK_FALSE(was_told(one, "afresh"));
    site.sim.run_until([&] { return !room_of(*site.leader).champions.empty(); }, 5min);
    CHECK(room_of(*site.leader).cup.value().played == 5);
}

TEST_CASE("a lobby, a pause and a podium come back as they were") {
    PartyOptions options = short_cup;
    options.rounds = 1;
    Site site{{""}, options};
    SimPlayer& guest = site.guest("Bo");
    const auto restart = [&] {
        guest.freeze(5s);
        site.start(0);
        site.sim.run_for(10s);
        REQUIRE(site.sim.current(guest));
    };
    site.command(PartyCommand::Action::ready);
    restart();
    CHECK(room_of(guest).waiting);

    site.command(PartyCommand::Action::start);
    site.leader->client->set_paused(true);
    site.sim.run_for(1s);
    restart();
    CHECK(guest.client->paused());

    site.leader->client->set_paused(false);
    site.sim.run_until([&] { return room_of(guest).waiting; });
    const std::string champions = names_of(room_of(guest).champions);
    restart();
    CHECK(room_of(guest).waiting);
    CHECK(names_of(room_of(guest).champions) == champions);
}

TEST_CASE("after a restart an old code still admits only the party's own, and the removed stay out") {
    Site site;
    SimPlayer& guest = site.guest("Bo");
    SimPlayer& pest = site.guest("Pest");
    guest.kill();
    site.command(PartyCommand::Action::remove, &pest);
    site.command(PartyCommand::Action::new_code);
    const std::string code = party_of(*site.leader).code;
    site.leader->kill();
    site.start(0);
    open_again(site.sim, guest, site.room);
    CHECK(party_of(guest).code == code);
    CHECK(refusal_of(site.guest("Di")) == NoticeCode::old_code);
    open_again(site.sim, pest, code);
    CHECK(refusal_of(pest) == NoticeCode::removed);
}

TEST_CASE("a party that cannot be brought back says so, and a mistyped code leaves no row") {
    Site site;
    site.sim.run_for(1s);
    CHECK(refusal_of(arrive(site.sim, {.room = "party=AAAAAA"})) == NoticeCode::no_such_party);
    site.sim.run_for(2s);
    REQUIRE(site.store.rows.size() == 1);
    SUBCASE("its row is gone") { site.store.rows.clear(); }
    SUBCASE("another version wrote it") { ++site.store.rows.begin()->second.state.front(); }
    site.start(0);
    site.sim.run_until([&] { return site.leader->client->ending().has_value(); });
    CHECK(refusal_of(*site.leader) == NoticeCode::party_lost);
}

TEST_CASE("a party that has closed leaves no row") {
    Site site;
    site.command(PartyCommand::Action::new_code);
    CHECK(site.store.rows.size() == 2);
    site.leader->client->leave();
    site.sim.run_for(1s);
    CHECK(site.store.rows.empty());
}

TEST_CASE("a lone server whose disk fails still opens parties, and saves them once it can") {
    Site site;
    site.store.down = true;
    SimPlayer& other = arrive(site.sim, {.name = "Bo"}, ScreenPlan{short_cup});
    const std::string code = party_of(other).code;
    site.store.down = false;
    site.sim.run_for(2s);
    site.start(0);
    site.sim.run_for(3s);
    CHECK(party_of(other).code == code);
    CHECK_FALSE(other.client->ending());
}

TEST_CASE("through any server, guests reach their party, and one name is one room") {
    Site site{three_servers};
    for (int count = 0; count < 3; ++count) CHECK(site.place_of(site.guest("Bo")) == site.place_of(*site.leader));
    const SimPlayer& by_code = arrive(site.sim, {.room = party_of(*site.leader).code});
    CHECK(party_of(by_code).code == party_of(*site.leader).code);
    const SimPlayer& first = arrive(site.sim, {.room = "Den"});
    for (int count = 0; count < 3; ++count)
        CHECK(site.place_of(arrive(site.sim, {.room = "den"})) == site.place_of(first));
}

TEST_CASE("a slow WebSocket gets its turn, where UDP keeps reaching a server that sends the client on") {
    SimulatedLink quick{{}, 0};
    Site site{{"a", "b"}};
    const std::string wrong = site.place_of(*site.leader) == 0 ? "b" : "a";
    SimPlayer& guest = site.sim.add({.conditions = {.delay = 700ms, .tcp = true}, .join = {.room = site.room}});
    guest.routes.front().delay = 500ms;
    guest.routes.push_back(
        {guest.routes.front().server, [&] { return site.sim.network->open_to(wrong, quick, loopback_ip); }});
    guest.start();
    site.sim.run_until([&] { return guest.client->welcome().has_value(); }, 20s);
    CHECK(site.place_of(guest) == site.place_of(*site.leader));
}

TEST_CASE("after an outage a player of a listed room resumes at its own server") {
    Site site{three_servers};
    SimPlayer& player = arrive(site.sim, {.name = "Bo"});
    for (int outage = 1; outage <= 12; ++outage) {
        player.link.cut(Way::both, site.sim.now(), 2s + (outage * 70ms));
        player.link.change_address();
        site.sim.run_for(6s);
        CHECK(player.client->stats().resumes == outage);
    }
}

TEST_CASE("another server takes over the party of one that is killed, drained or frozen") {
    Site site{three_servers};
    site.play_a_round();
    const std::size_t home = site.place_of(*site.leader);
    auto before = site.standing();
    SUBCASE("killed") {
        site.sim.kill_server(home);
        CHECK(site.await_return() < RoomStore::lease + 3s);
    }
    SUBCASE("drained") {
        site.sim.server(home).drain();
        CHECK(site.place_of(site.guest("Late")) == home);
        site.sim.run_until([&] { return site.leader->client->moving(); });
        CHECK(room_of(*site.leader).cup.value().played == 2);
        before = site.standing();
        CHECK(site.await_return() < 3s);
        CHECK(site.sim.server(home).player_count() == 0);
    }
    SUBCASE("frozen") {
        site.sim.stall_server(30s, home);
        site.await_return();
        CHECK(site.standing() == before);
        const std::size_t rounds_there = site.hosts[home].logged_rounds.size();
        site.sim.run_for(2min);
        CHECK(site.hosts[home].logged_rounds.size() == rounds_there);
        CHECK(site.sim.server(home).rooms().empty());
        before = site.standing();
        const auto saved = std::get<SavedParty>(read_saved_room(site.store.rows.begin()->second.state));
        CHECK(saved.match.played == room_of(*site.leader).cup.value().played);
    }
    CHECK(site.place_of(*site.leader) != home);
    CHECK(site.standing() == before);
}

TEST_CASE("a server that is cut off from the store keeps its party for as long as players reach it") {
    Site site{three_servers};
    const std::size_t home = site.place_of(*site.leader);
    site.hosts[home].cut_off = true;
    site.sim.run_for(3 * RoomStore::lease);
    for (int count = 0; count < 3; ++count) CHECK(site.place_of(site.guest("Bo")) == home);
}

TEST_CASE("a paused party keeps its seats after a restart, though only its big screen is back") {
    Site site;
    site.play_a_round();
    site.leader->client->set_paused(true);
    site.sim.run_for(1s);
    for (const std::size_t phone : {0U, 1U}) site.sim.players[phone].freeze(2min);
    site.start(0);
    site.sim.run_for(90s);
    CHECK(site.sim.server().player_count() == 4);
}

TEST_CASE("while the store is down games go on, a drain waits, and a join that needs it is told so") {
    Site site{{"a", "b"}};
    site.play_a_round();
    const std::size_t home = site.place_of(*site.leader);
    site.store.down = true;
    CHECK(refusal_of(arrive(site.sim, {.name = "Di"}, ScreenPlan{short_cup})) == NoticeCode::store_unreachable);
    CHECK_FALSE(arrive(site.sim, {.name = "Ed"}).client->ending());
    for (const std::size_t passer_by : {3U, 4U}) site.sim.players[passer_by].client->leave();
    site.sim.server(home).drain();
    site.sim.run_until([&] { return room_of(*site.leader).cup.value().played == 3; });
    CHECK(site.place_of(*site.leader) == home);
    site.store.down = false;
    site.store.up_since = site.sim.now();
    site.sim.run_until([&] { return site.place_of(*site.leader) != home && Site::playing(*site.leader); });
    CHECK(room_of(*site.leader).cup.value().played == 3);
}

}  // namespace snake
