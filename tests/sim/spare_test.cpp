// The second connection that a player on lossy TCP opens.
#include <doctest/doctest.h>

#include "tests/sim/simulated_store.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

constexpr NetworkConditions lossy_tcp{.delay = 75ms, .jitter = 15ms, .loss_per_mille = 50, .tcp = true};

// Restarts the player's client with a route that counts its connections.
void count_connections(SimPlayer& player, int& count) {
    player.routes.front().open = [&count, open = player.routes.front().open] {
        ++count;
        return open();
    };
    player.start();
}

// Connections that the test makes itself.
struct Callers {
    struct Caller final : Connection::Owner {
        Caller(Simulation& sim, const KeyPair& identity, std::optional<Spare> spare)
            : options{identity, {.token = random_bytes<Token>(), .role = Role::spectator}},
              connection{options,   {sim.network->route(link), [&] { return sim.network->open(link, loopback_ip); }},
                         *this,     stats,
                         sim.now(), spare} {}

        void on_message(Connection& /*from*/, Channel /*channel*/, const ServerMessage& message) override {
            if (const auto* update = std::get_if<Update>(&message)) input_ack = update->input_ack;
            if (std::holds_alternative<Chat>(message)) ++chats;
        }
        void on_ending(Ending ending) override { refusal = ending.why.code; }
        [[nodiscard]] bool closed() const { return connection.progress() == Connection::Progress::closed; }
        [[nodiscard]] Spare spare() const { return {connection.ephemeral_key()}; }

        SimulatedLink link{{.tcp = true}, 0};
        JoinOptions options;
        NetworkStats stats;
        Connection connection;
        std::optional<std::uint8_t> input_ack;  // of the newest update
        int chats = 0;
        std::optional<NoticeCode> refusal;
    };

    Callers() {
        sim.on_server_tick = [this] {
            for (Caller& caller : callers) caller.connection.poll(sim.now());
        };
    }

    static ServerSettings roomy() {
        ServerSettings settings;
        settings.max_players = settings.per_address = 1000;
        return settings;
    }

    Caller& add(std::optional<Spare> spare = std::nullopt) { return callers.emplace_back(sim, identity, spare); }

    Caller& call(std::optional<Spare> spare = std::nullopt) {
        Caller& caller = add(spare);
        sim.run_until([&] { return caller.input_ack || caller.refusal; });
        return caller;
    }

    Simulation sim{1, roomy()};
    KeyPair identity = KeyPair::generate();
    std::deque<Caller> callers;
};

}  // namespace

TEST_CASE("on lossy TCP a spare lets a player see rivals 100 ms sooner, with exact turns and no more waiting") {
    Simulation sim{1, one_room(Mode::arena, 4)};
    const SimPlayer& current = sim.add({.conditions = lossy_tcp, .drawn = true});
    SimPlayer& without = sim.add({.conditions = lossy_tcp, .drawn = true});
    SimulatedLink dead{{.loss_per_mille = 1000}, 0};
    without.routes.front().open = [&, open = without.routes.front().open] {
        return without.client->welcome() ? sim.network->open(dead, loopback_ip) : open();
    };
    without.start();
    sim.run_for(900s);
    const auto rival_delay = [](const SimPlayer& one) { return one.motion.rival_delay / one.motion.frames; };
    CHECK(rival_delay(current) < 250ms);
    CHECK(rival_delay(without) > rival_delay(current) + 100ms);
    CHECK(current.tally().exact == current.tally().turns);
    CHECK(current.tally().held_ticks * 100 < current.tally().ticks * 3);
    CHECK(current.motion.backwards == 0);
    CHECK(current.client->stats().resumes == 0);
    CHECK(sim.server().counters().rejected_packets == 0);
}

TEST_CASE("only lossy TCP gets a spare") {
    PlayerPlan plan{.conditions = lossy_tcp};
    int expected = 1;
    SUBCASE("lossy TCP") { expected = 2; }
    SUBCASE("good TCP") { plan.conditions.loss_per_mille = 5; }
    SUBCASE("UDP") { plan.conditions.tcp = false; }
    int connections = 0;
    Simulation sim{2, one_room()};
    count_connections(sim.add(plan), connections);
    sim.run_for(90s);
    CHECK(connections == expected);
}

TEST_CASE("a player who resumes gets a new spare, and one who leaves holds no connection") {
    int connections = 0;
    Simulation sim{3, one_room()};
    SimPlayer& player = sim.add({.conditions = lossy_tcp});
    count_connections(player, connections);
    sim.run_until([&] { return connections == 2; });
    sim.run_for(5s);
    player.link.change_address();
    sim.run_until([&] { return player.client->stats().resumes == 1; });
    sim.run_for(90s);
    CHECK(connections == 4);
    CHECK(player.client->stats().lead < 200ms);
    player.client->leave();
    sim.run_until([&] { return sim.server().idle(); }, 3s);
}

TEST_CASE("a full class behind one address gets its spares and comes back from an outage, and nobody is refused") {
    Simulation sim{4, one_room()};
    int connections = 0;
    const int pupils = sim.settings.per_address;
    for (int index = 0; index < pupils; ++index)
        count_connections(sim.add({.conditions = lossy_tcp, .witnessed = false, .ip = loopback_ip}), connections);
    sim.run_until([&] { return connections >= 2 * pupils; });
    for (SimPlayer& player : sim.players) player.link.cut(Way::both, sim.now(), 4s);
    sim.run_for(20s);
    for (const SimPlayer& player : sim.players) CHECK(player.client->state() == ConnectionState::connected);
    CHECK(std::ranges::max(sim.server().counters().refusals) == 0);
}

TEST_CASE_FIXTURE(Callers, "a spare carries inputs and updates, nothing else, and ends with its connection") {
    Caller& main = call();
    Caller& spare = call(main.spare());
    spare.connection.send(Channel::unreliable, Input{.sequence = 7});
    spare.connection.send(Channel::reliable, Say{"from the spare"});
    main.connection.send(Channel::reliable, Say{"hello"});
    sim.run_for(200ms);
    CHECK(main.input_ack == 7);
    CHECK(spare.input_ack == 7);
    CHECK(main.chats == 1);
    CHECK(spare.chats == 0);

    const Caller& newer = call(main.spare());
    sim.run_until([&] { return spare.closed(); }, 1s);
    CHECK_FALSE(main.closed());
    main.connection.close();
    sim.run_until([&] { return newer.closed(); }, 1s);
}

TEST_CASE_FIXTURE(Callers, "a spare is refused for an unknown connection, another spare, and another identity's") {
    const Caller& main = call();
    CHECK(call(Spare{}).refusal == NoticeCode::no_spare);
    CHECK(call(call(main.spare()).spare()).refusal == NoticeCode::no_spare);
    identity = KeyPair::generate();
    CHECK(call(main.spare()).refusal == NoticeCode::no_spare);
    CHECK_FALSE(main.closed());
}

TEST_CASE_FIXTURE(Callers, "a connection that becomes a spare while its Join waits for the store gets no session") {
    SimulatedStore store;
    SimulatedHost host{store, sim.network->now};
    sim.start_server(0, host);
    const Caller& main = call();
    Caller& both = add();
    both.options.join.room = "meadow";  // as long as a party's code, so the store is asked
    sim.run_until([&] { return both.connection.progress() == Connection::Progress::joining; });
    both.connection.send(Channel::reliable, main.spare());
    sim.run_for(500ms);
    CHECK(sim.server().player_count() == 1);
    CHECK_FALSE(both.closed());
    sim.kill_server(0);
}

TEST_CASE_FIXTURE(Callers, "past the limit a spare is refused, and its player goes on and gets one later") {
    constexpr std::size_t most = limits::spare_connections;
    const auto all_served = [&] {
        return std::ranges::all_of(callers, [](const Caller& one) { return one.input_ack.has_value(); });
    };
    while (callers.size() < most) add();
    sim.run_until(all_served);
    for (std::size_t index = 0; index < most; ++index) add(callers[index].spare());
    sim.run_until(all_served);
    std::uint32_t sequence = 0;
    sim.before_server_tick = [&] {
        if (++sequence % ticks_per_second != 0) return;
        for (Caller& caller : callers) caller.connection.send(Channel::unreliable, Input{.sequence = sequence});
    };

    int connections = 0;
    SimPlayer& player = sim.add({.conditions = lossy_tcp});
    count_connections(player, connections);
    const auto refused = [&] { return sim.server().counters().refusals[static_cast<std::size_t>(Reason::full)]; };
    sim.run_until([&] { return refused() == 1; });
    callers.clear();
    sim.run_for(SpareConnection::retry_after + 5s);
    CHECK(connections == 3);
    CHECK(refused() == 1);
    CHECK(player.client->state() == ConnectionState::connected);
    CHECK(player.client->stats().resumes == 0);
}

}  // namespace snake
