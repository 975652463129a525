// Who sits where in a room: people, the bots that fill up, and teams. Its changes reach the world as commands.
#pragma once

#include "server/core/input_buffer.hpp"
#include "server/core/roster.hpp"
#include "shared/game/rules.hpp"

namespace snake {

class Seating {
public:
    struct Occupant {
        Player* player = nullptr;
        PlayerId shown{};       // whom the world has in the seat, which may still be the one before
        bool arriving = false;  // the world does not show `player` yet
        bool wakes = false;
        InputBuffer input_buffer{};

        [[nodiscard]] bool is_bot() const { return player != nullptr && player->role == Role::bot; }
        [[nodiscard]] bool is_person() const { return player != nullptr && player->role != Role::bot; }
        [[nodiscard]] bool away() const { return player != nullptr && player->presence != Presence::present; }
        [[nodiscard]] std::uint8_t team() const { return player != nullptr ? player->team.value_or(0) : 0; }
    };

    // It follows all three as they change.
    Seating(const World& world, const RoomSettings& settings, Roster& roster);

    [[nodiscard]] int people() const { return people_; }
    [[nodiscard]] int people_present() const;
    [[nodiscard]] int bots() const { return bots_; }
    [[nodiscard]] int free_seats() const { return world_->setup.seats - people_; }
    [[nodiscard]] const Occupant& at(SeatId id) const { return occupants_[id.value]; }

    // Needs a free seat. A bot gives way if it must. They keep the team that they have.
    void seat_person(Player& player);
    void occupy(SeatId id, Player& player);  // one that nobody has
    void unseat(SeatId id);
    void set_team(SeatId id, std::uint8_t team);
    void wake(SeatId id) { occupants_[id.value].wakes = true; }
    InputBuffer& input_buffer(SeatId id) { return occupants_[id.value].input_buffer; }

    // Everyone anew, when the number of teams has changed.
    void deal_everyone();
    void deal_for_round();

    // These two add a tick's commands: first who comes and goes, and then what has changed for each seat.
    void command_arrivals(const Rules& rules, std::vector<Command>& commands);
    void command_seat(SeatId id, std::vector<Command>& commands);
    void note_arrival(SeatId id);

private:
    using TeamSizes = std::array<int, max_teams>;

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

    const World* world_;
    const RoomSettings* settings_;
    Roster* roster_;
    std::vector<Occupant> occupants_;
    std::vector<Command> changes_;    // Joins and Leaves for the next tick
    std::vector<Command> held_back_;  // the Leave of a winner on show, and any Join to that seat
    int people_ = 0;
    int bots_ = 0;
};

}  // namespace snake
