#include "shared/game/map.hpp"

#include <fmt/core.h>

namespace snake {
namespace {

constexpr int margins = 2 * Board::inset;
constexpr int least_run = 7;       // a new snake and two cells ahead of it
constexpr int runs_per_start = 2;  // snakes are placed one by one, and cannot be packed tightly

struct Row {
    int line;  // in the file, from 1
    std::string_view cells;
};

[[noreturn]] void refuse(int line, const std::string& cause) {
    throw MapError{fmt::format("line {}: {}", line, cause)};
}

std::string_view trimmed(std::string_view line) {
    for (std::size_t before = 0; before != line.size();) {
        before = line.size();
        for (const std::string_view blank : {" ", "\t", "\u00A0"}) {
            if (line.starts_with(blank)) line.remove_prefix(blank.size());
            if (line.ends_with(blank)) line.remove_suffix(blank.size());
        }
    }
    return line;
}

std::vector<Row> rows_of(std::string_view text) {
    std::vector<Row> rows;
    for (int line = 0; const std::string_view written : split_lines(text)) {
        ++line;
        const std::string_view cells = trimmed(written);
        if (cells.empty()) continue;
        if (!rows.empty() && rows.back().line != line - 1) refuse(line - 1, "a blank line lies between two rows");
        rows.push_back({line, cells});
    }
    return rows;
}

void check_shape(const std::vector<Row>& rows) {
    if (rows.empty()) throw MapError{"it has no rows of '#' and '.'"};
    const std::size_t width = rows.front().cells.size();
    for (const auto& [line, cells] : rows) {
        if (const std::size_t column = cells.find_first_not_of("#."); column != std::string_view::npos) {
            refuse(line, fmt::format("column {} has {}, and a map has only '#' for wall and '.' for floor", column + 1,
                                     quote(split_characters(cells.substr(column, max_name_bytes)).front())));
        }
        if (cells.size() != width)
            refuse(line, fmt::format("this row is {} wide, and the first is {}", cells.size(), width));
    }
    const auto fits = [](std::size_t side) { return side + margins >= min_side && side + margins <= max_side; };
    if (!fits(width) || !fits(rows.size())) {
        refuse(rows.back().line, fmt::format("the map is {}x{}, and each side must be from {} to {}", width,
                                             rows.size(), min_side - margins, max_side - margins));
    }
}

void for_each_inner_cell(const Board& board, auto&& visit) {
    for (int y = Board::inset; y < board.height() - Board::inset; ++y) {
        for (int x = Board::inset; x < board.width() - Board::inset; ++x) visit(cell_at(x, y));
    }
}

// A flood fill that turns the floor that can be reached from `first` into wall, and returns how much that was.
std::size_t wall_off(Board& board, Cell first) {
    std::vector<Cell> cells{first};
    board.set_ground(first, Ground::wall);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        for (const Direction side : all_directions) {
            const Cell cell = board.neighbour(cells[index], side);
            if (!board.at(cell).solid()) board.set_ground(cells.emplace_back(cell), Ground::wall);
        }
    }
    return cells.size();
}

// A cell of the smallest stretch of floor, if there is more than one stretch.
std::optional<Cell> find_pocket(Board board) {
    std::vector<std::pair<std::size_t, Cell>> stretches;
    for_each_inner_cell(board, [&](Cell cell) {
        if (!board.at(cell).solid()) stretches.emplace_back(wall_off(board, cell), cell);
    });
    if (stretches.size() < 2) return std::nullopt;
    return std::ranges::min(stretches).second;
}

// The straight runs of floor that fit end to end, all in one direction.
int count_runs(const Board& board, Direction direction) {
    int runs = 0;
    for_each_inner_cell(board, [&](Cell first) {
        if (!board.at(board.neighbour(first, opposite(direction))).solid()) return;
        int length = 0;
        for (Cell cell = first; !board.at(cell).solid(); cell = board.neighbour(cell, direction)) ++length;
        runs += length / least_run;
    });
    return runs;
}

}  // namespace

Map read_map(std::string name, std::string_view bytes) {
    if (bytes.size() > max_map_bytes) throw MapError{fmt::format("it is over {} MiB", max_map_bytes >> 20U)};
    const std::optional<std::string_view> text = utf8_text(bytes);
    if (!text) throw MapError{not_utf8};
    const std::vector<Row> rows = rows_of(*text);
    check_shape(rows);

    Map map{.name = std::move(name),
            .width = static_cast<std::uint16_t>(rows.front().cells.size() + margins),
            .height = static_cast<std::uint16_t>(rows.size() + margins)};
    Board board{map.width, map.height};
    const auto row_of = [&](Cell cell) { return rows[static_cast<std::size_t>(cell.y - Board::inset)]; };
    for_each_inner_cell(board, [&](Cell cell) {
        if (row_of(cell).cells[static_cast<std::size_t>(cell.x - Board::inset)] != '#') return;
        if (map.walls.size() == max_inner_walls)
            refuse(row_of(cell).line, fmt::format("too many walls: the limit is {}", max_inner_walls));
        board.set_ground(cell, Ground::wall);
        map.walls.push_back(cell);
    });
    if (const std::optional<Cell> pocket = find_pocket(board)) {
        refuse(row_of(*pocket).line,
               fmt::format("the floor at column {} is sealed off from the rest", pocket->x - Board::inset + 1));
    }
    const int runs = std::max(count_runs(board, Direction::right), count_runs(board, Direction::down));
    map.starts = runs / runs_per_start;
    if (map.starts < least_map_starts) {
        refuse(rows.back().line,
               fmt::format("too little floor: a snake starts on a straight run of {} cells, and the map has {} of the "
                           "{} runs needed",
                           least_run, runs, least_map_starts * runs_per_start));
    }
    return map;
}

const Map* map_named(std::span<const Map> maps, std::string_view name) {
    const auto found = std::ranges::find(maps, fold_text(name), [](const Map& map) { return fold_text(map.name); });
    return found != maps.end() ? &*found : nullptr;
}

}  // namespace snake
