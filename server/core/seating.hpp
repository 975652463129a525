// Who sits where in a room: people, the bots that fill up, teams and colours. Its changes reach the world as commands.
#pragma once

#include <span>
#include <utility>

#include "server/core/input_buffer.hpp"
#include "server/core/player.hpp"
#include "shared/game/rules.hpp"

namespace snake {

class Seating {
public:
    enum class Kind : std::uint8_t { nobody, bot, person };

    struct Occupant {
        Kind kind = Kind::nobody;
        bool arriving = false;  // the world does not show it yet
        bool away = false;
        bool wakes = false;
        bool program = false;  // a client that steers by itself
        std::uint8_t team = 0;
        ColourId colour{};
        std::string name{};
        PlayerKey key{};
        InputBuffer input_buffer{};
    };

    // It follows both as they change.
    Seating(const World& world, const RoomSettings& settings);

    [[nodiscard]] int people() const { return people_; }
    [[nodiscard]] int people_present() const;
    [[nodiscard]] int bots() const { return bots_; }
    [[nodiscard]] int free_seats() const { return world_->setup.seats - people_; }
    [[nodiscard]] const Occupant& at(SeatId id) const { return occupants_[id.value]; }

    // Needs a free seat. A bot gives way if it must. `spoken_for` are the colours of people who may come back.
    SeatId seat_person(const std::string& name, const PlayerKey& key, SeatWishes wishes,
                       std::span<const ColourId> spoken_for);
    void unseat(SeatId id);
    void connect(SeatId id, std::uint16_t protocol, bool program);
    void set_away(SeatId id, bool away) { occupants_[id.value].away = away; }
    void set_team(SeatId id, std::uint8_t team);
    void set_colour(SeatId id, std::optional<ColourId> wish, std::span<const ColourId> spoken_for);
    void wake(SeatId id) { occupants_[id.value].wakes = true; }
    InputBuffer& input_buffer(SeatId id) { return occupants_[id.value].input_buffer; }

    // Everyone anew, when the number of teams has changed.
    void deal_everyone() { deal_into_teams(true); }
    void deal_for_round();

    // These two add a tick's commands: first who comes and goes, and then what has changed for each seat.
    void command_arrivals(const Rules& rules, std::vector<Command>& commands);
    void command_seat(SeatId id, std::vector<Command>& commands);
    void note_arrival(SeatId id) { occupants_[id.value].arriving = false; }

    // Of every taken seat, and of those whose colour has changed since the last call.
    [[nodiscard]] Colours colours() const;
    Colours take_new_colours() { return std::exchange(new_colours_, {}); }

private:
    using TeamSizes = std::array<int, max_teams>;

    void occupy(SeatId id, Kind kind, const std::string& name, std::optional<std::uint8_t> team);
    [[nodiscard]] std::optional<SeatId> free_seat() const;
    [[nodiscard]] SeatId least_missed_bot() const;
    [[nodiscard]] int bots_wanted() const;
    void balance_bots();
    void hold_back_winners_seat(std::optional<SeatId> winner);

    [[nodiscard]] TeamSizes team_sizes(auto&& counts) const;
    [[nodiscard]] TeamSizes playing_people() const;
    [[nodiscard]] TeamSizes playing_people_and_bots() const;
    [[nodiscard]] std::uint8_t smallest_team(const TeamSizes& sizes) const;
    void deal_into_teams(bool people_too);

    void paint(SeatId id, std::optional<ColourId> wish, std::span<const ColourId> spoken_for);

    const World* world_;
    const RoomSettings* settings_;
    std::vector<Occupant> occupants_;
    std::vector<Command> changes_;    // Joins and Leaves for the next tick
    std::vector<Command> held_back_;  // the Leave of a winner on show, and any Join to that seat
    Colours new_colours_;
    int people_ = 0;
    int bots_ = 0;
};

}  // namespace snake
