#include "client/bot/battlesnake_picture.hpp"

#include "shared/game/modes/hill.hpp"

namespace snake {
namespace {

constexpr int full_health = 100;

// Battlesnake's origin is bottom left, and its board is the inside of our ring.
nlohmann::json points_of(const Board& board, std::span<const Cell> cells) {
    nlohmann::json points = nlohmann::json::array();
    for (const Cell cell : cells) {
        if (!board.inside_wall(cell)) continue;
        nlohmann::json& point = points.emplace_back();
        point["x"] = cell.x - Board::inset;
        point["y"] = board.height() - 1 - Board::inset - cell.y;
    }
    return points;
}

int health_of(const World& world, const Snake& snake) {
    const std::optional<Ticks> left = hunger_left(world, snake);
    if (!left) return full_health;
    const std::int64_t whole = world.setup.hunger.count();
    return static_cast<int>(
        std::clamp<std::int64_t>(((full_health * left->count()) + whole - 1) / whole, 1, full_health));
}

nlohmann::json customizations_from(const nlohmann::json& about) {
    const auto chosen = [&](const char* name, const char* usual) {
        const std::string text = text_member(about, name);
        return text.empty() ? usual : text;
    };
    return {{"color", chosen("color", "#888888")},
            {"head", chosen("head", "default")},
            {"tail", chosen("tail", "default")}};
}

// Null if none of it is inside the ring. `asked_for` is the tick of the step that is being decided.
nlohmann::json pictured_snake(const World& world, SeatId id, const Snake& snake, std::vector<Cell> cells,
                              Tick asked_for) {
    if (cells_leaving(snake, false) == 0 || !is_due(snake, asked_for)) cells.push_back(cells.back());
    const nlohmann::json body = points_of(world.board, cells);
    if (body.empty()) return {};
    const Seat& seat = world.seats[id.value];
    return {{"id", "snake-" + std::to_string(id.value)},
            {"name", seat.name},
            {"health", health_of(world, snake)},
            {"body", body},
            {"head", body.front()},
            {"length", body.size()},
            {"latency", "0"},
            {"shout", ""},
            {"squad", world.setup.teams > 0 ? std::to_string(seat.team + 1) : ""},
            {"customizations", customizations_from({})}};
}

// Head first, with the steps that the server has not confirmed.
std::vector<Cell> own_body(const Position& position) {
    std::vector<Cell> body{position.unconfirmed.rbegin(), position.unconfirmed.rend()};
    const std::vector<Cell> confirmed = body_of(position.world.board, *position.world.snake_of(position.seat));
    body.insert(body.end(), confirmed.begin(), confirmed.end());
    body.resize(std::min<std::size_t>(body.size(), position.snake.length));
    return body;
}

std::vector<Cell> edible_cells(const World& world, std::span<const Cell> eaten) {
    std::vector<Cell> cells = world.food;
    for (const Bug& bug : world.bugs) cells.insert(cells.end(), {bug.left, bug.right()});
    for (int index = 0; world.hill && index < hill_side * hill_side; ++index) {  // so that it has a reason to go there
        if (world.board.at(hill_cell(*world.hill, index)).empty()) cells.push_back(hill_cell(*world.hill, index));
    }
    std::erase_if(cells, [&](Cell cell) { return std::ranges::find(eaten, cell) != eaten.end(); });
    return cells;
}

nlohmann::json ruleset_of(const World& world) {
    const ModeTraits& traits = traits_of(world.setup.mode);
    return {{"name", traits.endless_tails ? "constrictor" : "standard"},
            {"version", "glitch-snake-" SNAKE_VERSION},
            {"settings",
             {{"foodSpawnChance", 0},
              {"minimumFood", traits.feeding ? std::max<std::size_t>(1, world.food.size()) : 0},
              {"hazardDamagePerTurn", full_health},
              {"hazardMap", ""},
              {"hazardMapAuthor", ""},
              {"royale", {{"shrinkEveryNTurns", 0}}},
              {"squad",
               {{"allowBodyCollisions", false},
                {"sharedElimination", false},
                {"sharedHealth", false},
                {"sharedLength", false}}}}}};
}

}  // namespace

BattlesnakePicture::BattlesnakePicture(std::string game_id, const nlohmann::json& about)
    : game_id_{std::move(game_id)}, customizations_(customizations_from(about)) {}

std::string BattlesnakePicture::of(const Position& position, int turn, std::chrono::milliseconds latency) {
    seat_ = position.seat;
    timeout_ = position.timeout;
    nlohmann::json you =
        pictured_snake(position.world, seat_, position.snake, own_body(position), position.snake.due_at);
    if (!you.is_null()) {
        you_ = std::move(you);
        you_["latency"] = std::to_string(latency.count());
        you_["customizations"] = customizations_;
    }
    return request(position.world, &position, turn);
}

std::string BattlesnakePicture::at_end(const World& world, int turn) {
    if (const Snake* snake = world.snake_of(seat_)) return of({world, seat_, *snake, {}, timeout_}, turn, {});
    you_["health"] = 0;
    return request(world, nullptr, turn);
}

std::string BattlesnakePicture::request(const World& world, const Position* own, int turn) const {
    nlohmann::json snakes = nlohmann::json::array();
    for_each_snake(world, [&](SeatId id, const Snake& snake) {
        const Tick asked_for = (own != nullptr ? own->snake : snake).due_at;
        nlohmann::json one =
            id == seat_ ? you_ : pictured_snake(world, id, snake, body_of(world.board, snake), asked_for);
        if (!one.is_null()) snakes.push_back(std::move(one));
    });
    const std::vector<Cell> food = edible_cells(world, own != nullptr ? own->unconfirmed : std::span<const Cell>{});
    const nlohmann::json whole{{"game",
                                {{"id", game_id_},
                                 {"ruleset", ruleset_of(world)},
                                 {"map", world.walls.empty() ? "standard" : "glitch_snake_walls"},
                                 {"timeout", timeout_.count()},
                                 {"source", "custom"}}},
                               {"turn", turn},
                               {"board",
                                {{"width", world.board.inner_width()},
                                 {"height", world.board.inner_height()},
                                 {"food", points_of(world.board, food)},
                                 {"hazards", points_of(world.board, world.walls)},
                                 {"snakes", std::move(snakes)}}},
                               {"you", you_}};
    return whole.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string text_member(const nlohmann::json& object, const char* name) {
    const auto found = object.find(name);
    return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

}  // namespace snake
