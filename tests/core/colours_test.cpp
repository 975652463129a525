// Who gets which colour.
#include <set>

#include "tests/core/evening.hpp"

namespace snake {

TEST_CASE("the first 12 in a room differ, a wish beats a bot but not a person") {
    Evening party{{.bots = 12}};
    party.settle();
    const auto wishing = [](ColourId colour) { return ScreenPlan{.colour = colour}; };
    const auto colour_of = [&](const SimPlayer& player) {
        return party.leader.client->world()->seats.at(player.client->seat().value().value).colour;
    };
    const auto choose = [&](SimPlayer& player, ColourId colour) {
        Lineup lineup = player.client->lineup();
        lineup.players[0].value().colour = colour;
        player.client->set_lineup(lineup);
        party.settle();
    };
    SimPlayer& first = party.guest("Bo", wishing(ColourId{5}));
    SimPlayer& second = party.guest("Cy", wishing(ColourId{5}));
    CHECK(colour_of(first) == ColourId{5});
    CHECK(colour_of(second) != ColourId{5});
    choose(first, ColourId{9});
    choose(second, ColourId{9});
    CHECK(colour_of(second) != ColourId{9});
    choose(second, ColourId{5});
    CHECK(colour_of(second) == ColourId{5});

    std::set<ColourId> colours;
    for (const Seat& seat : second.client->world()->seats) {
        if (seat.taken) colours.insert(seat.colour);
    }
    CHECK(colours.size() == colour_count);
}

}  // namespace snake
