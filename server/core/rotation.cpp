#include "server/core/rotation.hpp"

#include <cstdlib>

namespace snake {
namespace {

// A fitted board has the shape of a television, inside its ring.
int wide_side(int inner_height) { return 2 * (((8 * inner_height) + 4) / 9); }
int wide_area(int inner_height) { return inner_height * wide_side(inner_height); }

// Inside the ring of a board on which snakes soon meet.
int fitting_area(int snakes) { return std::max(wide_area(16), 50 + (77 * snakes)); }

void fit_board(Setup& setup, int snakes) {
    int height = 1;
    while (wide_area(height) < fitting_area(snakes)) ++height;
    setup.width = static_cast<std::uint16_t>(wide_side(height) + (2 * Board::inset));
    setup.height = static_cast<std::uint16_t>(height + (2 * Board::inset));
}

// With open floor at both sides, up to that shape.
Map widened(Map map) {
    const int margin = std::max(0, wide_side(map.height - (2 * Board::inset)) + (2 * Board::inset) - map.width) / 2;
    map.width = static_cast<std::uint16_t>(map.width + (2 * margin));
    for (Cell& wall : map.walls) wall = cell_at(wall.x + margin, wall.y);
    return map;
}

// The built-in map that is `nth` nearest in size, among those that are near enough. Null if none is.
const Map* fitting_map(int snakes, std::size_t nth) {
    const auto misfit = [&](const Map* map) {
        return std::abs(wide_area(map->height - (2 * Board::inset)) - fitting_area(snakes));
    };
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

std::vector<RotationEntry> RoundDraw::next(const std::vector<Mode>& modes, int rounds) {
    constexpr int usual_rounds = 7;
    constexpr std::uint8_t one_life_percent = 50;  // so that whoever crashes first soon plays again
    const int count = rounds > 0 ? rounds : usual_rounds;
    const int first_map = rng_.below(usual_rounds);
    std::vector<RotationEntry> drawn;
    for (int round = 0, one_life_left = (2 * std::max(count, usual_rounds)) / usual_rounds; round < count; ++round) {
        std::vector<std::tuple<bool, bool, std::ptrdiff_t, std::uint64_t, Mode>> choices;
        choices.reserve(modes.size());
        for (const Mode mode : modes) {
            choices.emplace_back(!drawn.empty() && drawn.back().mode == mode,
                                 !traits_of(mode).drop_in && one_life_left <= 0,
                                 std::ranges::count(drawn, mode, &RotationEntry::mode), rng_.next(), mode);
        }
        RotationEntry& entry = drawn.emplace_back(RotationEntry{std::get<Mode>(std::ranges::min(choices))});
        if ((first_map + round) % usual_rounds % 2 == 1) entry.fitting_map = maps_drawn_++;
        if (traits_of(entry.mode).drop_in) continue;
        entry.length_percent = one_life_percent;
        --one_life_left;
    }
    return drawn;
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
        if (map != nullptr && entry->fitting_map) wanted.map = widened(*map);
        wanted.setup.round_length = wanted.setup.round_length * entry->length_percent / 100;
        wanted.rotation.clear();
    }
    if (room.fitted) fit_board(wanted.setup, snakes);
    RoomSettings played = as_played(wanted);
    played.setup.seats = wanted.setup.seats;
    return played;
}

}  // namespace snake
