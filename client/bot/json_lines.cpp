#include "client/bot/json_lines.hpp"

#include <nlohmann/json.hpp>

#include "shared/game/result_json.hpp"

namespace snake {
namespace {

using Json = nlohmann::ordered_json;

Json pair_of(Cell cell) { return Json::array({cell.x, cell.y}); }

Json pairs_of(const std::vector<Cell>& cells) {
    Json list = Json::array();
    for (const Cell cell : cells) list.push_back(pair_of(cell));
    return list;
}

Json effects_on(const Snake& snake, Tick tick) {
    Json list = Json::array();
    for (const auto& [kind, from, until] : snake.effects) {
        if (until > tick || from == tick)
            list.push_back({{"kind", name_of(kind)}, {"from", from.value}, {"until", until.value}});
    }
    return list;
}

Json pickups_in(const World& world) {
    Json list = Json::array();
    for (const Pickup& pickup : world.pickups)
        list.push_back({{"kind", name_of(pickup.kind)}, {"cell", pair_of(pickup.cell)}});
    return list;
}

Json snake_object(const World& world, SeatId id, const Snake& snake) {
    constexpr std::array states{"starting", "moving", "suspended"};
    const Seat& seat = world.seats[id.value];
    return {{"id", id.value},
            {"name", seat.name},
            {"life", seat.life},
            {"steps", snake.steps.value},
            {"body", pairs_of(body_of(world.board, snake))},
            {"heading", name_of(snake.heading)},
            {"state", states[static_cast<std::size_t>(snake.state)]},
            {"tron", snake.pace.tron},
            {"eaten", snake.eaten},
            {"score", seat.score},
            {"team", world.setup.teams > 0 ? Json(seat.team + 1) : Json()},
            {"effects", effects_on(snake, world.tick)}};
}

Json deaths_among(std::span<const Event> events) {
    constexpr std::array causes{"wall", "self", "ran_into", "head_on", "starved", "left"};
    static_assert(causes.size() == static_cast<std::size_t>(last_of(Cause{})) + 1);
    Json deaths = Json::array();
    for (const Event& event : events) {
        const auto* death = std::get_if<event::Died>(&event);
        if (death == nullptr) continue;
        deaths.push_back({{"id", death->seat.value},
                          {"cause", causes[static_cast<std::size_t>(death->cause)]},
                          {"other", death->other ? Json(death->other->value) : Json()}});
    }
    return deaths;
}

Json ticks_left(const World& world) {
    const std::optional<Ticks> left = round_time_left(world);
    return left && world.round.phase == Phase::playing ? Json(left->count()) : Json();
}

std::string one_line(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

std::string tick_line(const World& world, std::span<const Event> events, std::optional<SeatId> you,
                      const std::optional<RoundResult>& result) {
    std::vector<Cell> bugs(world.bugs.size());
    std::ranges::transform(world.bugs, bugs.begin(), &Bug::left);
    std::vector<Cell> portals;
    for (const Portal& portal : world.portals)
        portals.insert(portals.end(), {portal.cell, world.board.facing(portal.cell)});
    Json snakes = Json::array();
    for_each_snake(world, [&](SeatId id, const Snake& snake) { snakes.push_back(snake_object(world, id, snake)); });
    return one_line({{"type", "tick"},
                     {"tick", world.tick.value},
                     {"you", you && !world.seats[you->value].resting() ? Json(you->value) : Json()},
                     {"width", world.board.width()},
                     {"height", world.board.height()},
                     {"phase", world.round.phase == Phase::playing ? "playing" : "results"},
                     {"food", pairs_of(world.food)},
                     {"bugs", pairs_of(bugs)},
                     {"portals", pairs_of(portals)},
                     {"walls", pairs_of(world.walls)},
                     {"snakes", snakes},
                     {"mode", name_of(world.setup.mode)},
                     {"round", world.round.number},
                     {"ticks_left", ticks_left(world)},
                     {"deaths", deaths_among(events)},
                     {"result", result_json(result)},
                     {"pickups", pickups_in(world)}});
}

std::string step_line(std::uint32_t life, const Snake& predicted) {
    return one_line({{"type", "step"},
                     {"life", life},
                     {"step", predicted.steps.value},
                     {"head", pair_of(predicted.head)},
                     {"heading", name_of(predicted.heading)}});
}

std::string link_line(bool lost) { return one_line({{"type", "link"}, {"state", lost ? "lost" : "resumed"}}); }

std::string totals_line(const Totals& totals) {
    return one_line({{"joined", totals.joined},
                     {"ticks", totals.counts.ticks},
                     {"turns", totals.counts.turns},
                     {"turns_exact", totals.counts.turns_exact},
                     {"turns_replayed", totals.counts.turns_replayed},
                     {"resumes", totals.counts.resumes},
                     {"desyncs", totals.counts.desyncs},
                     {"waits", totals.counts.waits}});
}

}  // namespace snake
