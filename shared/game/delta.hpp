// What happened in one tick that a replica could not have worked out. A straight step is not listed.
#pragma once

#include <variant>

#include "shared/game/world.hpp"

namespace snake {

// The snake takes this tick's step in a new direction.
struct Turn {
    SeatId seat;
    Direction direction = Direction::up;

    bool operator==(const Turn&) const = default;
    void save(auto& archive) const { archive((seat.value * 4U) + static_cast<unsigned>(direction)); }
    void load(auto& archive) {
        std::uint16_t packed = 0;
        archive(packed);
        seat.value = packed / 4;
        direction = all_directions[packed % 4U];
    }
};

enum class Cause : std::uint8_t { wall, self, ran_into, head_on, starved, left };
constexpr Cause last_of(Cause /*any*/) { return Cause::left; }

inline constexpr std::size_t max_inner_walls = 4096;

namespace event {

// Many events name only a seat or only a cell. The tag makes each of them a type of its own.
template <class Tag>
struct AtSeat {
    SeatId seat;

    bool operator==(const AtSeat&) const = default;
    void serialize(auto& archive) { archive(seat); }
};

template <class Tag>
struct AtCell {
    Cell cell;

    bool operator==(const AtCell&) const = default;
    void serialize(auto& archive) { archive(cell); }
};

// The step that was due is put off by a tick.
using Waited = AtSeat<struct WaitedTag>;

// The snake takes the food or bug in the cell ahead.
struct Ate {
    SeatId seat;
    std::uint16_t points = 0;
    Pace pace;

    bool operator==(const Ate&) const = default;
    void serialize(auto& archive) { archive(seat, points, pace); }
};

using FoodAppeared = AtCell<struct FoodAppearedTag>;

struct Died {
    SeatId seat;
    Cause cause = Cause::wall;
    std::optional<SeatId> other{};  // for ran_into and head_on
    std::uint16_t bounty = 0;       // what `other` gains

    bool operator==(const Died&) const = default;
    void serialize(auto& archive) { archive(seat, cause, other, bounty); }
};

struct Spawned {
    SeatId seat;
    Cell head;
    Direction heading = Direction::right;
    std::uint16_t length = 0;
    Pace pace;
    Ticks countdown{};
    Ticks grace{};

    bool operator==(const Spawned&) const = default;
    void serialize(auto& archive) { archive(seat, head, heading, length, pace, countdown, grace); }
};

using Suspended = AtSeat<struct SuspendedTag>;

struct Resumed {
    SeatId seat;
    Ticks countdown{};
    Ticks grace{};

    bool operator==(const Resumed&) const = default;
    void serialize(auto& archive) { archive(seat, countdown, grace); }
};

struct BugAppeared {
    Cell left;
    Ticks lifetime{};

    bool operator==(const BugAppeared&) const = default;
    void serialize(auto& archive) { archive(left, lifetime); }
};

struct BugVanished {
    Cell left;

    bool operator==(const BugVanished&) const = default;
    void serialize(auto& archive) { archive(left); }
};

using PortalOpened = AtCell<struct PortalOpenedTag>;
using PortalClosed = AtCell<struct PortalClosedTag>;

struct Joined {
    SeatId seat;
    std::string name;
    bool bot = false;

    bool operator==(const Joined&) const = default;
    void serialize(auto& archive) { archive(seat, capped<max_name_bytes>(name), bot); }
};

// The seat is free again. If it had a snake, a Died comes first.
using Left = AtSeat<struct LeftTag>;

struct PresenceChanged {
    SeatId seat;
    bool away = false;

    bool operator==(const PresenceChanged&) const = default;
    void serialize(auto& archive) { archive(seat, away); }
};

// A resting player pressed a key.
using Woke = AtSeat<struct WokeTag>;

// The board is cleared and the scores return to 0.
struct RoundBegan {
    std::vector<Cell> walls;

    bool operator==(const RoundBegan&) const = default;
    void serialize(auto& archive) { archive(capped<max_inner_walls>(walls)); }
};

struct RoundEnded {
    std::optional<SeatId> winner;
    Ticks results{};

    bool operator==(const RoundEnded&) const = default;
    void serialize(auto& archive) { archive(winner, results); }
};

struct TeamChosen {
    SeatId seat;
    std::uint8_t team = 0;

    bool operator==(const TeamChosen&) const = default;
    void serialize(auto& archive) { archive(seat, team); }
};

// This and the next three come only in rooms with pickups.
struct PickupAppeared {
    PickupKind kind = PickupKind::overclock;
    Cell cell;
    Ticks lifetime{};

    bool operator==(const PickupAppeared&) const = default;
    void serialize(auto& archive) { archive(kind, cell, lifetime); }
};

using PickupVanished = AtCell<struct PickupVanishedTag>;

// Each snake that this kind hits gains its effect.
struct PickupTaken {
    SeatId seat;
    PickupKind kind = PickupKind::overclock;
    Cell cell;
    Ticks duration{};

    bool operator==(const PickupTaken&) const = default;
    void serialize(auto& archive) { archive(seat, kind, cell, duration); }
};

// The snake loses cells from its tail, down to this length.
struct TrailCut {
    SeatId seat;
    std::uint16_t length = 0;

    bool operator==(const TrailCut&) const = default;
    void serialize(auto& archive) { archive(seat, length); }
};

struct ColourChosen {
    SeatId seat;
    ColourId colour{};

    bool operator==(const ColourChosen&) const = default;
    void serialize(auto& archive) { archive(seat, colour); }
};

struct Renamed {
    SeatId seat;
    std::string name;

    bool operator==(const Renamed&) const = default;
    void serialize(auto& archive) { archive(seat, capped<max_name_bytes>(name)); }
};

// In `paint`: the seat gains all that a loop of its colour shuts in together with this cell.
struct Filled {
    SeatId seat;
    Cell cell;

    bool operator==(const Filled&) const = default;
    void serialize(auto& archive) { archive(seat, cell); }
};

// These two come only in `hill`. The cell is its top left one.
using HillAnnounced = AtCell<struct HillAnnouncedTag>;
using HillMoved = AtCell<struct HillMovedTag>;

}  // namespace event

// An event's place in this list is its number on the wire and in replays: add only at the end.
using Event =
    std::variant<event::Waited, event::Ate, event::FoodAppeared, event::Died, event::Spawned, event::Suspended,
                 event::Resumed, event::BugAppeared, event::BugVanished, event::PortalOpened, event::PortalClosed,
                 event::Joined, event::Left, event::PresenceChanged, event::Woke, event::RoundBegan, event::RoundEnded,
                 event::TeamChosen, event::PickupAppeared, event::PickupVanished, event::PickupTaken, event::TrailCut,
                 event::ColourChosen, event::Renamed, event::Filled, event::HillAnnounced, event::HillMoved>;

inline constexpr std::size_t max_events = 32'768;

struct Delta {
    std::vector<Turn> turns;
    std::vector<Event> events;  // carried out in order, after the turns and before the snakes move

    bool operator==(const Delta&) const = default;
    void serialize(auto& archive) { archive(capped<max_seats>(turns), capped<max_events>(events)); }
};

}  // namespace snake
