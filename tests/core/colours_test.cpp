// Who gets which colour.
#include <set>

#include "tests/core/evening.hpp"

namespace snake {

TEST_CASE("the first 12 in a room differ, a wish beats a bot but not a person, and every screen agrees") {
    Evening party{{.bots = 12}};
    party.settle();
    const auto wishing = [](ColourId colour) { return ScreenInfo{.secret = new_screen().secret, .colour = colour}; };
    const auto colour_of = [&](const SimPlayer& player) {
        return party.leader.client->colour_of(player.client->seat().value());
    };
    SimPlayer& first = party.guest("Bo", wishing(ColourId{5}));
    SimPlayer& second = party.guest("Cy", wishing(ColourId{5}));
    CHECK(colour_of(first) == ColourId{5});
    CHECK(colour_of(second) != ColourId{5});
    first.client->choose(ColourId{9});
    party.settle();
    second.client->choose(ColourId{5});
    party.settle();
    CHECK(colour_of(second) == ColourId{5});

    std::set<ColourId> colours;
    for (SeatId id; id.value < party.sim.truth(first).setup.seats; ++id.value) {
        if (!party.sim.truth(first).seats[id.value].taken) continue;
        colours.insert(party.leader.client->colour_of(id).value());
        CHECK(second.client->colour_of(id) == party.leader.client->colour_of(id));
    }
    CHECK(colours.size() == colour_count);
}

}  // namespace snake
