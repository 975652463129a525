// What each player chooses for their own snake: its colour and its guard.
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

bool worn_by_another_person(const World& world, ColourId colour, SeatId own) {
    return std::ranges::any_of(world.seats, [&](const Seat& seat) {
        return seat.taken && !seat.bot && seat.colour == colour && &seat != &world.seats[own.value];
    });
}

void wish_for(App& app, Slot slot, std::optional<ColourId> colour) {
    app.profile().change_settings([&](ClientSettings& settings) { settings.colours.at(slot) = colour; });
}

}  // namespace

Row colour_row(App& app) {
    const std::optional<ColourId> wish = app.settings().colours[0];
    return {.label = tr("COLOUR"),
            .value = tr_name("colour", wish),
            .hint = tr("Of your snake, unless someone in the room had it first."),
            .adjust = [&app, wish](int step) { wish_for(app, 0, cycled(all_colour_wishes, wish, step)); }};
}

Row guard_row(App& app, Slot slot) {
    const GuardLevel level = app.settings().guards.at(slot);
    const auto adjust = [&app, slot, level](int step) {
        app.profile().change_settings(
            [&](ClientSettings& settings) { settings.guards.at(slot) = cycled(all_guard_levels, level, step); });
    };
    // Translators: A helper that turns the snake away from a crash. {player} is a number from 1 to 4.
    return {.label = slot == 0 ? tr("GUARD") : tr("GUARD {player}", {{"player", slot + 1}}),
            .value = tr_name("guard", level),
            .hint = level == GuardLevel::full
                        ? tr("The most saves from a crash. Also in your next solo game, which then sets no hi-score.")
                        : tr("Turns you from a crash. Auto gives more saves to whoever is behind in a party."),
            .adjust = adjust};
}

void add_colour_rows(std::vector<Row>& rows, RoomScreen& room) {
    const Client& client = room.stay.client();
    const World* world = client.world();
    for (Slot slot = 0; slot < max_screen_players && world != nullptr && world->setup.teams == 0; ++slot) {
        const std::optional<SeatId> id = client.seat(slot);
        if (!id) continue;
        const Seat& seat = world->seats[id->value];
        const auto adjust = [&app = room.app, &client, slot, worn = seat.colour](int step) {
            if (client.world() == nullptr || !client.seat(slot)) return;
            const auto is_free = [&](ColourId colour) {
                return !worn_by_another_person(*client.world(), colour, *client.seat(slot));
            };
            const std::optional<ColourId> wish = app.settings().colours.at(slot);
            int number = static_cast<int>(wish && is_free(*wish) ? *wish : worn);
            for (std::size_t tried = 0; tried <= colour_count; ++tried) {  // if all are worn, the next
                number = wrap(number + step, colour_count);
                if (is_free(static_cast<ColourId>(number))) break;
            }
            wish_for(app, slot, static_cast<ColourId>(number));
        };
        rows.push_back(
            {.label = players_in(client.lineup()) == 1 ? tr("COLOUR") : tr("COLOUR {player}", {{"player", slot + 1}}),
             .value = tr_name("colour", seat.colour),
             .hint = tr("The colour of {name}, here and from now on.", {{"name", isolate(seat.name)}}),
             .adjust = adjust});
    }
}

}  // namespace snake::view
