// Choosing a colour.
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

bool worn_by_another_person(const Stay& stay, ColourId colour, const std::string& name) {
    const Frame& frame = stay.frame();
    for (std::size_t index = 0; index < frame.colours.size(); ++index) {
        const Seat& seat = frame.world->seats[index];
        const bool same = frame.colours[index] % colour_count == static_cast<std::size_t>(colour);
        if (seat.taken && !seat.bot && seat.name != name && same) return true;
    }
    return false;
}

void wish_for(App& app, std::size_t player, std::optional<ColourId> colour) {
    app.profile().change_settings([&](ClientSettings& settings) { settings.colours.at(player) = colour; });
}

}  // namespace

Row colour_row(App& app) {
    const std::optional<ColourId> wish = app.settings().colours[0];
    return {.label = "COLOUR",
            .value = std::string{name_of(wish)},
            .hint = "Of your snake, unless someone in the room had it first.",
            .adjust = [&app, wish](int step) { wish_for(app, 0, cycled(all_colour_wishes, wish, step)); }};
}

void add_colour_rows(std::vector<Row>& rows, RoomScreen& room) {
    const Frame& frame = room.stay.frame();
    if (frame.colours.empty() || frame.world->setup.teams > 0) return;
    const std::vector<SeatId> seats = seats_here(frame);
    for (std::size_t player = 0; player < seats.size(); ++player) {
        const std::string& name = frame.world->seats[seats[player].value].name;
        const ColourId worn{static_cast<std::uint8_t>(outfit_of(frame, seats[player]).number % colour_count)};
        const auto adjust = [&app = room.app, &stay = room.stay, player, name, worn](int step) {
            const std::optional<ColourId> wish = app.settings().colours.at(player);
            int number = static_cast<int>(wish && !worn_by_another_person(stay, *wish, name) ? *wish : worn);
            for (std::size_t tried = 0; tried <= colour_count; ++tried) {  // if all are worn, the next
                number = wrap(number + step, colour_count);
                if (!worn_by_another_person(stay, static_cast<ColourId>(number), name)) break;
            }
            wish_for(app, player, static_cast<ColourId>(number));
        };
        rows.push_back({.label = seats.size() == 1 ? "COLOUR" : tr("COLOUR {player}", {{"player", player + 1}}),
                        .value = std::string{name_of(worn)},
                        .hint = tr("The colour of {name}, here and from now on.", {{"name", isolate(name)}}),
                        .adjust = adjust});
    }
}

}  // namespace snake::view
