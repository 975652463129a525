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

// The built-in map that is `nth` nearest in size, among those that are near enough. Null if none is.
const Map* fitting_map(int snakes, std::size_t nth) {
    const auto misfit = [&](const Map* map) { return std::abs((map->width * map->height) - fitting_area(snakes)); };
    std::vector<const Map*> maps;
    for (const Map& map : built_in_maps()) {
        if (map.starts >= snakes && 3 * misfit(&map) <= 2 * fitting_area(snakes)) maps.push_back(&map);
    }
    if (maps.empty()) return nullptr;
    std::ranges::sort(maps, {}, [&](const Map* map) { return std::pair{misfit(map), map}; });
    return maps[nth % maps.size()];
}

// Null in a room that always plays the same.
const RotationEntry* entry_for(const RoomSettings& room, int round) {
    if (room.rotation.empty() || traits_of(room.setup.mode).solo()) return nullptr;
    return &room.rotation[static_cast<std::size_t>(round) % room.rotation.size()];
}

// Null for an open board.
const Map* map_for(const RoomSettings& room, const RotationEntry* entry, int snakes) {
    if (entry != nullptr && entry->fitting_map) return fitting_map(snakes, *entry->fitting_map);
    const std::optional<Map>& map = entry != nullptr ? entry->map : room.map;
    return map ? &*map : nullptr;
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
    if (entry_for(room, 0) == nullptr) return as_played(room).setup.seats;
    int seats = room.setup.seats;
    for (const RotationEntry& entry : room.rotation) {
        if (entry.map) seats = std::min(seats, entry.map->starts);
    }
    return static_cast<std::uint16_t>(seats);
}

Stage stage_of_round(const RoomSettings& room, int round, int snakes) {
    const RotationEntry* entry = entry_for(room, round);
    const Map* map = map_for(room, entry, snakes);
    return {entry != nullptr ? entry->mode : room.setup.mode,
            map != nullptr ? clean_text(map->name, max_room_characters) : ""};
}

RoomSettings settings_of_round(const RoomSettings& room, int round, int snakes) {
    RoomSettings wanted = room;
    wanted.setup.seats = seats_of(room);
    if (const RotationEntry* entry = entry_for(room, round)) {
        const Map* map = map_for(room, entry, snakes);
        wanted.setup.mode = entry->mode;
        wanted.map = map != nullptr ? std::optional{*map} : std::nullopt;
        wanted.setup.round_length = wanted.setup.round_length * entry->length_percent / 100;
        wanted.rotation.clear();
    }
    if (room.fitted) fit_board(wanted.setup, snakes);
    RoomSettings played = as_played(wanted);
    played.setup.seats = wanted.setup.seats;
    return played;
}

}  // namespace snake
