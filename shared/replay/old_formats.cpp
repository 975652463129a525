#include "shared/replay/old_formats.hpp"

#include "shared/game/hasher.hpp"
#include "shared/protocol/archive.hpp"

namespace snake {
namespace {

// These three serve both the reader and the hash.
void old_setup(auto& archive, auto& setup) {
    archive(setup.mode, setup.width, setup.height, setup.seats, setup.round_length, setup.hunger, setup.respawn_delay,
            setup.bug_percent, setup.portal_percent);
}

void old_snake(auto& archive, auto& snake) {
    archive(snake.head, snake.tail, snake.heading, snake.state, snake.pace, snake.has_turned, snake.tail_moved,
            snake.length, snake.target_length, snake.eaten, snake.stops, snake.steps, snake.stepped_at, snake.due_at,
            snake.fed_at, snake.starves_at, snake.stopped_at, snake.grace);
}

void old_seat(auto& archive, auto& seat) {
    archive(seat.taken);
    if (!seat.taken) return;
    bool alive = seat.snake.has_value();
    archive(seat.bot, seat.away, seat.played, seat.idle_lives, seat.score, seat.life, seat.joined_at, seat.died_at,
            alive);
    if constexpr (requires { seat.snake.emplace(); }) {
        if (alive) seat.snake.emplace();
    }
    if (alive) old_snake(archive, *seat.snake);
    archive(capped<max_name_bytes>(seat.name));
}

// Teams and pickups follow the first layout only where there are any, behind a number that says which.
void read_extensions(Reader& reader, Keyframe& world) {
    constexpr std::uint64_t teams_bits = 7;
    constexpr std::uint64_t pickups_bit = 8;
    const std::uint64_t opening = reader.number(teams_bits | pickups_bit);
    world.setup.teams = static_cast<std::uint8_t>(opening & teams_bits);
    world.setup.pickups = (opening & pickups_bit) != 0;
    for (Seat& seat : world.seats) {
        if (world.setup.teams > 0) reader(seat.team);
    }
    if (!world.setup.pickups) return;
    reader(capped<max_pickups>(world.pickups));
    for_each_snake(world, [&](SeatId /*id*/, Snake& snake) { reader(capped<max_effects>(snake.effects)); });
}

record::Header read_old_header(ByteView& bytes) {
    Reader reader{bytes};
    record::Header header;
    Keyframe& world = header.world;
    reader(header.rules, header.day, header.unix_time, header.seed, capped<max_room_bytes>(header.room));
    old_setup(reader, world.setup);
    reader(world.tick, world.round);
    world.seats.resize(reader.size(max_seats));
    for (SeatId id; id.value < static_cast<std::uint16_t>(world.seats.size()); ++id.value) {
        Seat& seat = world.seats[id.value];
        old_seat(reader, seat);
        if (seat.taken) seat.colour = first_colour_of(id);
    }
    reader(capped<max_area / 4>(world.links), capped<max_food>(world.food), capped<max_seats>(world.bugs),
           capped<max_seats>(world.portals), capped<max_inner_walls>(world.walls));
    if (!bytes.empty()) read_extensions(reader, world);
    return header;
}

HouseRules read_old_house_rules(ByteView& bytes) {
    Reader reader{bytes};
    HouseRules house;
    reader(house.speed, capped<max_inner_walls>(house.walls));
    if (!bytes.empty()) reader(house.start_shift);
    return house;
}

// It names its winners in words.
RoundResult read_old_result(ByteView& bytes) {
    Reader reader{bytes};
    RoundResult result;
    std::string winner;
    Champion champion;
    reader(result.began_at, capped<max_name_bytes>(winner), capped<max_name_bytes>(champion.name));
    result.places.resize(reader.size(max_seats));
    for (Placing& one : result.places)
        reader(one.seat, capped<max_name_bytes>(one.name), one.place, one.score, one.kills, one.wins, one.team);
    result.drawn = winner.empty();
    if (winner != winner_name(result)) throw Malformed{"its winner does not have the first place"};
    if (!champion.name.empty()) result.champions.push_back(std::move(champion));
    return result;
}

}  // namespace

Record decode_old_record(ByteView payload) {
    ByteView fields = payload;
    Record record;
    switch (Reader{fields}.raw(1).front()) {
        case 0: record = read_old_header(fields); break;
        case 4: record = read_old_house_rules(fields); break;
        case 5: record = read_old_result(fields); break;
        default: return decode<Record>(payload);
    }
    if (!fields.empty()) throw Malformed{"bytes are left over"};
    return record;
}

std::uint64_t old_hash_of(const World& world) {
    Hasher hasher{world.board.hash()};
    old_setup(hasher, world.setup);
    hasher(world.tick, world.round, world.seats.size());
    for (const Seat& seat : world.seats) old_seat(hasher, seat);
    hasher(capped<max_seats>(world.bugs), capped<max_seats>(world.portals));
    if (world.setup.teams > 0) {
        hasher(world.setup.teams);
        for (const Seat& seat : world.seats) hasher(seat.team);
    }
    if (world.setup.pickups) {
        hasher(capped<max_pickups>(world.pickups));
        for_each_snake(world, [&](SeatId /*id*/, const Snake& snake) { hasher(capped<max_effects>(snake.effects)); });
    }
    return hasher.result();
}

}  // namespace snake
