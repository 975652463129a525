// Which room a player gets, the bots in it, resting and pausing.
#include <doctest/doctest.h>

#include "client/netcode/prediction.hpp"
#include "tests/sim/simulation.hpp"

namespace snake {

using namespace std::chrono_literals;

TEST_CASE("with no rooms listed there is one for each mode, and arena is the default") {
    Simulation sim{1};
    CHECK(sim.join().client->welcome()->room == "arena");
    for (const Mode mode : all_modes)
        CHECK(sim.truth(sim.join({.join = {.room = std::string{name_of(mode)}}})).setup.mode == mode);
    CHECK(sim.server().rooms().size() == all_modes.size());
}

TEST_CASE("a full room overflows into a copy, and each daily player is alone") {
    ServerSettings settings;
    settings.room.setup.seats = 2;
    Simulation sim{1, settings};
    const World* first = &sim.truth(sim.join());
    CHECK(&sim.truth(sim.join()) == first);
    CHECK(&sim.truth(sim.join()) != first);
    CHECK(&sim.truth(sim.join({.join = {.spectate = true}})) == first);

    const World& daily = sim.truth(sim.join({.join = {.room = "daily"}}));
    const World& other = sim.truth(sim.join({.join = {.room = "daily"}}));
    CHECK(&daily != &other);
    CHECK(daily.walls == other.walls);
}

TEST_CASE("friends meet in an unlisted room, which closes behind the last of them") {
    ServerSettings settings;
    settings.max_rooms = 1;
    Simulation sim{1, settings};
    SimPlayer& one = sim.join({.join = {.room = "Our Den"}});
    SimPlayer& two = sim.join({.join = {.room = "our  den "}});
    CHECK(&sim.truth(one) == &sim.truth(two));
    CHECK_FALSE(sim.server().rooms().at(0).listed);

    const SimPlayer& third = sim.add();
    sim.run_until([&] { return third.client->ending().has_value(); });
    CHECK(third.client->ending()->reason() == Reason::full);

    one.client->leave();
    two.kill();
    sim.run_for(25s);
    CHECK(sim.server().rooms().size() == 1);  // for the held seat
    sim.run_for(7s);
    CHECK(sim.server().rooms().empty());
    CHECK(sim.server().idle());
}

TEST_CASE("bots fill up to their number, leave as people come and return as they go") {
    ServerSettings settings = one_room(Mode::arena, 3);
    settings.rooms.begin()->second.setup.seats = 3;
    Simulation sim{1, settings};
    for (const int bots : {2, 1, 0}) {
        sim.join();
        CHECK(sim.server().rooms().at(0).bots == bots);
    }
    sim.players.back().client->leave();
    sim.run_for(1s);
    CHECK(sim.server().rooms().at(0).bots == 1);
}

TEST_CASE("a late arrival in survival watches, and displaces no living bot") {
    Simulation sim{1, one_room(Mode::survival, 3)};
    const SimPlayer& first = sim.join();
    sim.run_for(1s);
    const SimPlayer& late = sim.join();
    sim.run_for(1s);
    CHECK(sim.snake_of(first) != nullptr);
    CHECK(sim.snake_of(late) == nullptr);
    CHECK(sim.server().rooms().at(0).bots == 2);
}

TEST_CASE("a player who makes no turn for three lives watches until the next key") {
    Simulation sim{1, one_room()};
    SimPlayer& player = sim.join({.strength = std::nullopt});
    sim.run_until([&] { return sim.seat_of(player).resting(); });
    sim.run_for(10s);
    CHECK(sim.seat_of(player).life == 3);
    player.client->press(Direction::up);
    sim.run_until([&] { return sim.snake_of(player) != nullptr; }, 1s);
}

TEST_CASE("paused time does not exist, and play returns with a countdown") {
    Simulation sim{1, one_room(Mode::arena, 3)};
    SimPlayer& player = sim.join({.drawn = true});
    sim.run_for(4s);
    player.client->set_paused(true);
    sim.run_until([&] { return player.client->paused(); }, 1s);
    const World paused = sim.truth(player);
    sim.run_for(60s);
    CHECK(sim.truth(player) == paused);
    CHECK(player.client->state() == ConnectionState::connected);

    SUBCASE("on request") { player.client->set_paused(false); }
    SUBCASE("when a second person comes") { sim.add({.join = {.spectate = true}}); }
    sim.run_until([&] { return sim.truth(player).tick > paused.tick; }, 1s);
    for_each_snake(sim.truth(player),
                   [&](SeatId, const Snake& snake) { CHECK(snake.due_at == next(paused.tick) + countdown_length); });
    sim.run_for(10s);
    CHECK_FALSE(player.client->paused());
    CHECK(sim.server().counters().waits == 0);
    CHECK(player.tally().exact == player.tally().turns);
}

TEST_CASE("nobody pauses a room with another person in it, and a paused seat still expires") {
    Simulation sim{1, one_room()};
    SimPlayer& player = sim.join();
    SimPlayer& other = sim.join();
    player.client->set_paused(true);
    sim.run_for(1s);
    CHECK_FALSE(player.client->paused());
    CHECK(player.notices.size() == 1);

    other.client->leave();
    sim.run_for(1s);
    player.client->set_paused(true);
    sim.run_until([&] { return player.client->paused(); }, 1s);
    player.kill();
    sim.run_until([&] { return sim.server().idle(); }, 32s);
}

TEST_CASE("a room whose tick throws is closed, told, logged and counted, and the others go on") {
    struct Failing final : Services {
        void log(Severity /*severity*/, std::string_view line) override { lines.append(line).push_back('\n'); }
        std::unique_ptr<RoundObserver> observe(const RoundStart& start) override {
            if (start.room == "doomed" && start.world->round.number == 1) throw std::runtime_error{"a bug"};
            return nullptr;
        }
        std::string lines;
    } services;
    ServerSettings settings = one_room();
    settings.room.setup.round_length = 1s;
    Simulation sim{1, settings, &services};
    const SimPlayer& bystander = sim.join();
    const SimPlayer& victim = sim.join({.join = {.room = "doomed"}});
    sim.run_until([&] { return victim.client->ending().has_value(); });

    CHECK(victim.client->ending()->why.code == NoticeCode::room_failed);
    CHECK(services.lines.find("is closed: \"a bug\"") != std::string::npos);
    CHECK(sim.server().counters().failed_rooms == 1);
    CHECK(sim.server().rooms().size() == 1);
    sim.run_for(1s);
    CHECK(sim.current(bystander));
}

TEST_CASE("no round's seed follows from an earlier one, unless the host has fixed the seed") {
    struct Seeds final : Services {
        std::unique_ptr<RoundObserver> observe(const RoundStart& start) override {
            all.push_back(start.seed);
            return nullptr;
        }
        std::vector<std::uint64_t> all;
    };
    const auto seeds_of = [](std::optional<std::uint64_t> fixed) {
        Seeds seeds;
        const LagSettings lag;
        Counters counters;
        TickContext context{&seeds, &lag, &counters};
        RoomGame game{"room", {.setup = {.round_length = 1s}, .seed = fixed}};
        while (seeds.all.size() < 2) game.tick(context);
        return seeds.all;
    };

    // SplitMix64 can be run backwards from one output to its state.
    const auto successor_of = [](std::uint64_t bits) {
        bits = (bits ^ (bits >> 31U) ^ (bits >> 62U)) * 0x319642B2D24D8EC3U;
        bits = (bits ^ (bits >> 27U) ^ (bits >> 54U)) * 0x96DE1B173F119089U;
        return Rng{bits ^ (bits >> 30U) ^ (bits >> 60U)}.next();
    };
    const std::vector<std::uint64_t> fixed = seeds_of(7);
    CHECK(fixed == seeds_of(7));
    CHECK(successor_of(fixed[0]) == fixed[1]);
    const std::vector<std::uint64_t> open = seeds_of(std::nullopt);
    CHECK(successor_of(open[0]) != open[1]);
}

TEST_CASE("the bots of a room share one budget of work in each tick") {
    Services services;
    const LagSettings lag;
    Counters counters;
    TickContext context{&services, &lag, &counters};
    for (const Mode mode : {Mode::tron, Mode::arena}) {
        RoomGame game{"full",
                      {{.mode = mode, .width = 0, .height = 0, .seats = max_seats}, max_seats, Strength::hard, 1}};
        std::uint64_t most = 0;
        for (int tick = 0; tick < 70; ++tick) {
            const std::uint64_t before = context.bot.work_done();
            game.tick(context);
            most = std::max(most, context.bot.work_done() - before);
        }
        CHECK(most <= limits::bot_work_per_tick);
        CHECK(most > limits::bot_work_per_tick / 20);
    }
}

}  // namespace snake
