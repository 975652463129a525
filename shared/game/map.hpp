// Maps: inner walls drawn as text, with `#` for wall and `.` for floor, covering the inside of the ring.
#pragma once

#include <span>

#include "shared/game/delta.hpp"

namespace snake {

inline constexpr std::size_t max_map_bytes = std::size_t{4} << 20U;  // the largest board, with room to spare
inline constexpr int least_map_starts = 8;

struct Map {
    std::string name;
    std::uint16_t width = 0;  // of the whole board
    std::uint16_t height = 0;
    std::vector<Cell> walls;
    int starts = 0;  // how many snakes can start on it at once

    bool operator==(const Map&) const = default;
};

// The message begins "line N: " where one line is at fault. The caller adds the file's name.
struct MapError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Takes a file's bytes, in UTF-8. Throws MapError.
Map read_map(std::string name, std::string_view bytes);

std::span<const Map> built_in_maps();

// Null if there is none. Case does not matter.
const Map* map_named(std::span<const Map> maps, std::string_view name);

}  // namespace snake
