#include "client/bot/json_lines.hpp"

#include <map>

#include <fmt/compile.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "shared/game/modes/hill.hpp"
#include "shared/game/result_json.hpp"

namespace snake {
namespace {

using Json = nlohmann::ordered_json;

Json pair_of(Cell cell) { return Json::array({cell.x, cell.y}); }

std::string one_line(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

// Cells are most of a line. As JSON values they would take most of a match's time.
std::string pairs_of(const std::vector<Cell>& cells) {
    fmt::memory_buffer list;
    for (const Cell cell : cells) fmt::format_to(fmt::appender{list}, FMT_COMPILE(",[{},{}]"), cell.x, cell.y);
    return fmt::format("[{}]", fmt::string_view{list.data() + 1, cells.empty() ? 0 : list.size() - 1});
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

Json hill_of(const World& world) {
    if (!world.hill) return {};
    return {{"cell", pair_of(*world.hill)},
            {"size", hill_side},
            {"next", world.next_hill ? pair_of(*world.next_hill) : Json()}};
}

std::vector<std::string> paint_of(const World& world) {
    std::map<SeatId, std::vector<Cell>> cells;
    for (int index = 0; std::cmp_less(index, world.floor.area()); ++index) {
        const Cell cell = cell_at(index % world.board.width(), index / world.board.width());
        if (const std::optional<SeatId> owner = world.floor.owner(world.board.index(cell)))
            cells[*owner].push_back(cell);
    }
    std::vector<std::string> objects;
    objects.reserve(cells.size());
    for (const auto& [id, own] : cells)
        objects.push_back(fmt::format(R"({{"id":{},"cells":{}}})", id.value, pairs_of(own)));
    return objects;
}

std::string snake_object(const World& world, SeatId id, const Snake& snake) {
    constexpr std::array states{"starting", "moving", "suspended"};
    const Seat& seat = world.seats[id.value];
    return fmt::format(
        R"({{"id":{},"name":{},"life":{},"steps":{},"body":{},"heading":"{}","state":"{}","tron":{},)"
        R"("eaten":{},"score":{},"team":{},"effects":{}}})",
        id.value, one_line(seat.name), seat.life, snake.steps.value, pairs_of(body_of(world.board, snake)),
        name_of(snake.heading), states[static_cast<std::size_t>(snake.state)], snake.pace.tron, snake.eaten, seat.score,
        world.setup.teams > 0 ? std::to_string(seat.team + 1) : "null", one_line(effects_on(snake, world.tick)));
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

}  // namespace

std::string tick_line(const World& world, std::span<const Event> events, std::optional<SeatId> you,
                      const std::optional<RoundResult>& result) {
    std::vector<Cell> bugs(world.bugs.size());
    std::ranges::transform(world.bugs, bugs.begin(), &Bug::left);
    std::vector<Cell> portals;
    for (const Portal& portal : world.portals)
        portals.insert(portals.end(), {portal.cell, world.board.facing(portal.cell)});
    std::vector<std::string> snakes;
    for_each_snake(world, [&](SeatId id, const Snake& snake) { snakes.push_back(snake_object(world, id, snake)); });
    return fmt::format(
        R"({{"type":"tick","tick":{},"you":{},"width":{},"height":{},"phase":"{}","food":{},"bugs":{},)"
        R"("portals":{},"walls":{},"snakes":[{}],"mode":"{}","round":{},"ticks_left":{},"deaths":{},)"
        R"("result":{},"pickups":{},"hill":{},"paint":[{}]}})",
        world.tick.value, you && !world.seats[you->value].resting() ? std::to_string(you->value) : "null",
        world.board.width(), world.board.height(), world.round.phase == Phase::playing ? "playing" : "results",
        pairs_of(world.food), pairs_of(bugs), pairs_of(portals), pairs_of(world.walls), fmt::join(snakes, ","),
        name_of(world.setup.mode), world.round.number, one_line(ticks_left(world)), one_line(deaths_among(events)),
        one_line(result_json(result)), one_line(pickups_in(world)), one_line(hill_of(world)),
        fmt::join(paint_of(world), ","));
}

std::string step_line(std::uint32_t life, const Snake& predicted) {
    return fmt::format(R"({{"type":"step","life":{},"step":{},"head":[{},{}],"heading":"{}"}})", life,
                       predicted.steps.value, predicted.head.x, predicted.head.y, name_of(predicted.heading));
}

std::string link_line(bool lost) { return one_line({{"type", "link"}, {"state", lost ? "lost" : "resumed"}}); }

std::string totals_line(std::span<const NetworkStats> joined, const Faults* faults) {
    const auto sum = [&](std::uint64_t NetworkStats::* count) {
        std::uint64_t total = 0;
        for (const NetworkStats& stats : joined) total += stats.*count;
        return total;
    };
    Json line{{"joined", joined.size()},
              {"ticks", sum(&NetworkStats::ticks)},
              {"turns", sum(&NetworkStats::turns)},
              {"turns_exact", sum(&NetworkStats::turns_exact)},
              {"turns_replayed", sum(&NetworkStats::turns_replayed)},
              {"resumes", sum(&NetworkStats::resumes)},
              {"desyncs", sum(&NetworkStats::desyncs)},
              {"waits", sum(&NetworkStats::waits)}};
    if (faults != nullptr) line.update({{"timeouts", faults->timeouts()}, {"errors", faults->errors()}});
    return one_line(line);
}

}  // namespace snake
