#include "server/core/rotation.hpp"

#include <cstdlib>

namespace snake {
namespace {

// Of a board on which snakes soon meet.
int fitting_area(int snakes) { return 300 + (90 * snakes); }

void fit_board(Setup& setup, int snakes) {
    const Setup usual;
    const auto height_at = [&](int width) { return std::max(min_side, width * usual.height / usual.width); };
    int width = min_side + 8;
    while (width * height_at(width) < fitting_area(snakes)) ++width;
    setup.width = static_cast<std::uint16_t>(width);
    setup.height = static_cast<std::uint16_t>(height_at(width));
}

// The built-in map that is `nth` nearest in size, among those that are near enough.
std::optional<Map> fitting_map(int snakes, std::size_t nth) {
    const auto misfit = [&](const Map* map) { return std::abs((map->width * map->height) - fitting_area(snakes)); };
    std::vector<const Map*> maps;
    for (const Map& map : built_in_maps()) {
        if (map.starts >= snakes && 3 * misfit(&map) <= 2 * fitting_area(snakes)) maps.push_back(&map);
    }
    if (maps.empty()) return std::nullopt;
    std::ranges::sort(maps, {}, [&](const Map* map) { return std::pair{misfit(map), map}; });
    return *maps[nth % maps.size()];
}

}  // namespace

std::vector<RotationEntry> mixed_rotation() {
    constexpr int one_life = 40;  // so that whoever crashes first soon plays again
    return {{.mode = Mode::arena},
            {.mode = Mode::tron, .length_percent = one_life},
            {.mode = Mode::survival, .fitting_map = 0, .length_percent = one_life},
            {.mode = Mode::arena, .fitting_map = 1},
            {.mode = Mode::tron, .fitting_map = 2, .length_percent = one_life},
            {.mode = Mode::survival, .length_percent = one_life},
            {.mode = Mode::arena, .fitting_map = 0}};
}

std::uint16_t seats_of(const RoomSettings& room) {
    const RoomSettings played = as_played(room);
    int seats = played.rotation.empty() ? played.setup.seats : room.setup.seats;
    for (const RotationEntry& entry : played.rotation) {
        if (entry.map) seats = std::min(seats, entry.map->starts);
    }
    return static_cast<std::uint16_t>(seats);
}

RoomSettings settings_of_round(const RoomSettings& room, int round, int snakes) {
    RoomSettings wanted = room;
    wanted.setup.seats = seats_of(room);
    if (!room.rotation.empty() && !traits_of(room.setup.mode).dated) {
        const RotationEntry& entry = room.rotation[static_cast<std::size_t>(round) % room.rotation.size()];
        wanted.setup.mode = entry.mode;
        wanted.map = entry.fitting_map ? fitting_map(snakes, *entry.fitting_map) : entry.map;
        wanted.setup.round_length = wanted.setup.round_length * entry.length_percent / 100;
        wanted.rotation.clear();
    }
    if (room.fitted) fit_board(wanted.setup, snakes);
    RoomSettings played = as_played(wanted);
    played.setup.seats = wanted.setup.seats;
    return played;
}

}  // namespace snake
