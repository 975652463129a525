// Reading maps, and playing on them.
#include "shared/game/map.hpp"
#include "tests/game/bot_game.hpp"
#include "tests/game/sketch.hpp"

namespace snake {
namespace {

using Rows = std::vector<std::string>;

Rows open_rows(std::size_t width = 30, std::size_t height = 20) { return {height, std::string(width, '.')}; }

std::string joined(const Rows& rows, const std::string& line_end = "\n") {
    std::string text;
    for (const std::string& row : rows) text += row + line_end;
    return text;
}

std::string complaint_about(const Rows& rows) {
    try {
        read_map("test", joined(rows));
    } catch (const MapError& error) {
        return error.what();
    }
    return "none";
}

Setup setup_on(const Map& map, Mode mode) { return {.mode = mode, .width = map.width, .height = map.height}; }

int free_cells_ahead(const Board& board, const Snake& snake) {
    int cells = 0;
    for (Cell cell = board.neighbour(snake.head, snake.heading); !board.at(cell).solid();
         cell = board.neighbour(cell, snake.heading))
        ++cells;
    return cells;
}

}  // namespace

TEST_CASE("30x20 characters make a 36x26 board, however the file was saved") {
    Rows rows = open_rows();
    rows[1][2] = '#';
    const std::string text = joined(rows);
    const Map map = read_map("test", text);
    CHECK(Cell{map.width, map.height} == Cell{36, 26});
    CHECK(map.walls == std::vector{Cell{5, 4}});

    for (const std::string& saved :
         {"\xEF\xBB\xBF" + joined(rows, "\r\n"), joined(rows, "\r"), joined(rows, " \t\n"), joined(rows, "\u00A0\n  "),
          "\n \n" + text + "\n\n", text.substr(0, text.size() - 1)})
        CHECK(read_map("test", saved) == map);
}

TEST_CASE("a bad map is refused with the line and the cause") {
    const auto with_row = [](std::size_t index, std::string row) {
        Rows rows = open_rows();
        rows[index] = std::move(row);
        return rows;
    };
    CHECK(complaint_about(with_row(3, "....")) == "line 4: this row is 4 wide, and the first is 30");
    CHECK(complaint_about(with_row(5, "..é")).starts_with("line 6: column 3 has \"é\""));
    CHECK(complaint_about(with_row(5, "")) == "line 6: a blank line lies between two rows");
    CHECK(complaint_about(with_row(18, std::string(30, '#'))) ==
          "line 20: the floor at column 1 is sealed off from the rest");
    CHECK(complaint_about(open_rows(13, 20)) == "line 20: the map is 13x20, and each side must be from 14 to 1018");
    CHECK(complaint_about(Rows(100, std::string(100, '#'))) == "line 41: too many walls: the limit is 4096");
    CHECK(complaint_about(Rows(20, "." + std::string(29, '#'))).starts_with("line 20: too little floor"));
    CHECK(complaint_about({}) == "it has no rows of '#' and '.'");
}

TEST_CASE("on every built-in map everyone starts at once, with as many free cells ahead as on an open board") {
    CHECK(built_in_maps().size() >= 8);
    for (const Map& map : built_in_maps()) {
        const bool small = map.width < 36;
        for (int players = 1; players <= (small ? 12 : 16); ++players) {
            CAPTURE(map.name);
            CAPTURE(players);
            const Table table{setup_on(map, Mode::tron), players, 1, {.walls = map.walls}};
            CHECK(table.world.round.spawns == players);
            for_each_snake(table.world, [&](SeatId /*id*/, const Snake& snake) {
                CHECK(free_cells_ahead(table.world.board, snake) >= (players <= (small ? 5 : 8) ? 8 : 4));
            });
        }
    }
}

TEST_CASE("every built-in map starts a party's 16 within the countdown") {
    for (const Map& map : built_in_maps()) {
        Table table{setup_on(map, Mode::tron), 16, 1, {.walls = map.walls}};
        table.run(44);
        CHECK_MESSAGE(table.world.round.spawns == 16, map.name);
        CHECK(map.starts >= 16);
    }
}

TEST_CASE("a map that is all blind alleys still gets its snakes and its food") {
    Rows rows = open_rows();
    for (std::size_t row = 1; row < rows.size(); row += 2) rows[row] = "." + std::string(29, '#');
    const Map map = read_map("comb", joined(rows));
    Table table{setup_on(map, Mode::survival), 4, 1, {.walls = map.walls}};
    table.run(40);
    CHECK(table.world.round.spawns == 4);
    CHECK(table.world.food.size() == 4);
}

TEST_CASE("no portal opens against a wall") {
    Rows rows = open_rows();
    rows.front() = std::string(30, '#');
    for (std::size_t row = 0; row < 10; ++row) rows[row].back() = '#';
    const Map map = read_map("test", joined(rows));
    std::size_t portals = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        BotGame game{
            {.width = map.width, .height = map.height, .portal_percent = 100}, seed, std::vector(3, Strength::normal)};
        game.house.walls = map.walls;
        while (!game.over() && game.world.portals.empty()) game.tick();
        for (const Portal& portal : game.world.portals) CHECK((portal.cell.y >= 13 && portal.cell.y < 23));
        portals += game.world.portals.size();
    }
    CHECK(portals >= 6);
}

TEST_CASE("on every built-in map bots score at least two thirds of what they do on an open board") {
    const auto total_score = [](const Map& map, bool with_walls) {
        BotGame game{setup_on(map, Mode::arena), 1, std::vector(4, Strength::normal)};
        if (with_walls) game.house.walls = map.walls;
        while (!game.over()) game.tick();
        std::uint32_t total = 0;
        for (const Seat& seat : game.world.seats) total += seat.score;
        return total;
    };
    for (const Map& map : built_in_maps())
        CHECK_MESSAGE(3 * total_score(map, true) > 2 * total_score(map, false), map.name);
}

}  // namespace snake
