// Recordings of parties: teams, maps and speeds.
#include <doctest/doctest.h>

#include "server/records/verify.hpp"
#include "tests/core/evening.hpp"
#include "tests/records/recorded.hpp"

namespace snake {

TEST_CASE("a party's round with teams, a map and a speed verifies, and no longer does at another speed") {
    for (const Mode mode : {Mode::arena, Mode::survival, Mode::tron}) {
        CAPTURE(name_of(mode));
        RecordingServices services;
        const PartyOptions options{
            .mode = mode, .map = "cross", .speed = Speed::fast, .round_length = shortest_party_round, .teams = 3};
        Evening evening{options, {}, 1, &services};
        evening.guest("Bea");
        evening.send(evening.leader, PartyCommand::Action::start);
        evening.sim.run_until([&] { return evening.leader.client->result().has_value(); });

        const Bytes& file = services.files.front();
        const Verified verified = verify(file);
        CHECK(verified.summary.finished);
        CHECK(verified.standings.size() == 6);
        const auto slow_down = [](Record& record) {
            if (auto* house = std::get_if<HouseRules>(&record)) house->speed = Speed::slow;
        };
        CHECK_THROWS_AS(verify(forged(file, slow_down)), ReplayError);
    }
}

}  // namespace snake
