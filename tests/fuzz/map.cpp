// The map reader. A map that it accepts must read the same as Notepad saves it, and give every seat a snake.
#include "shared/game/map.hpp"

#include "server/core/settings.hpp"
#include "shared/game/apply.hpp"
#include "shared/game/rules.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace snake {
namespace {

std::string text_of(const Map& map, std::string_view line_end) {
    std::string text;
    for (int y = Board::inset; y < map.height - Board::inset; ++y) {
        for (int x = Board::inset; x < map.width - Board::inset; ++x)
            text += std::ranges::find(map.walls, cell_at(x, y)) != map.walls.end() ? '#' : '.';
        text += line_end;
    }
    return text;
}

void play_on(const Map& map) {
    const Setup setup = as_played({.setup = {.mode = Mode::tron, .seats = max_party_seats}, .map = map}).setup;
    World world{setup};
    std::vector<Command> joins;
    for (SeatId seat; seat.value < setup.seats; ++seat.value) joins.emplace_back(command::Join{seat, "player"});
    Rules rules{newest_rules};
    Rng rng{1};
    const HouseRules house{.walls = map.walls};
    for (Ticks tick{0}; tick <= countdown_length; ++tick) {
        apply(world, rules.decide(world, joins, rng, house));  // which throws if a snake starts in a wall
        joins.clear();
    }
    insist(std::ranges::all_of(world.seats, &Seat::played), "everyone starts");
}

}  // namespace

void fuzz(const Pieces& pieces) {
    if (pieces.empty()) return;
    Map map;
    try {
        map = read_map("map", std::string{pieces.front().begin(), pieces.front().end()});
    } catch (const MapError&) {
        return;
    }
    insist(read_map("map", "\uFEFF" + text_of(map, " \r\n")) == map, "a map reads the same however it is saved");
    play_on(map);
}

std::vector<Pieces> seeds() {
    std::vector<Pieces> inputs;
    const auto add = [&](const std::string& text) { inputs.push_back({{text.begin(), text.end()}}); };
    for (const Map& map : built_in_maps()) add(text_of(map, "\n"));
    const Map smallest{.width = min_side, .height = min_side, .walls = {cell_at(5, 6)}};
    add(text_of(smallest, "\r\n"));
    add("\xEF\xBB\xBF\n" + text_of(smallest, "\t\u00A0\r"));
    return inputs;
}

}  // namespace snake
