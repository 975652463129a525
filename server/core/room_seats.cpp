// Who sits where in a RoomGame: people, the bots that fill up, and teams.
#include "server/core/names.hpp"
#include "server/core/room_game.hpp"

namespace snake {

SeatId RoomGame::occupy(Kind kind, const std::string& name, SeatId id) {
    const std::uint8_t team = settings_.setup.teams > 0 ? smallest_team(team_sizes(kind == Kind::bot)) : 0;
    occupants_[id.value] = {.kind = kind, .arriving = true, .team = team};
    ++(kind == Kind::bot ? bots_ : people_);
    commands_.emplace_back(command::Join{id, name, kind == Kind::bot});
    return id;
}

SeatId RoomGame::seat_person(const std::string& name, const PublicKey& identity) {
    const std::optional<SeatId> free = free_seat();
    const SeatId id = free ? *free : least_missed_bot();
    if (!free) unseat(id);
    occupants_[occupy(Kind::person, name, id).value].identity = identity;
    return id;
}

void RoomGame::unseat(SeatId id) {
    --(occupants_[id.value].kind == Kind::bot ? bots_ : people_);
    occupants_[id.value].kind = Kind::nobody;
    commands_.emplace_back(command::Leave{id});
}

std::optional<SeatId> RoomGame::free_seat() const {
    std::optional<SeatId> last_resort;  // a winner's, which the world keeps until the results end
    for (SeatId id; id.value < world_.setup.seats; ++id.value) {
        if (occupants_[id.value].kind != Kind::nobody) continue;
        if (world_.round.winner != id) return id;
        last_resort = id;
    }
    return last_resort;
}

// One of the largest team. A dead bot before a living one, and then the one with the lowest score.
SeatId RoomGame::least_missed_bot() const {
    const TeamSizes sizes = team_sizes(true);
    const auto worth = [&](const Occupant& occupant) {
        const Seat& seat = world_.seats[static_cast<std::size_t>(&occupant - occupants_.data())];
        return std::tuple{occupant.kind != Kind::bot, -sizes[occupant.team], seat.snake.has_value(), seat.score};
    };
    return {static_cast<std::uint16_t>(std::ranges::min_element(occupants_, {}, worth) - occupants_.begin())};
}

int RoomGame::bots_wanted() const {
    int snakes = settings_.bots;
    if (const int teams = settings_.setup.teams; teams > 0 && snakes > 0)
        snakes = teams * std::max((snakes + teams - 1) / teams, std::ranges::max(team_sizes(false)));
    return std::max(0, std::min<int>(snakes, world_.setup.seats) - people_);
}

void RoomGame::balance_bots() {
    const ModeTraits& traits = traits_of(world_.setup.mode);
    const int wanted = bots_wanted();
    while (bots_ < wanted) {
        const SeatId id = free_seat().value_or(SeatId{});
        occupy(Kind::bot, bot_name(id), id);
    }
    while (bots_ > wanted) {
        const SeatId id = least_missed_bot();
        const bool contending =
            !traits.drop_in && world_.round.phase == Phase::playing && world_.snake_of(id) != nullptr;
        if (contending) return;  // its leaving would decide a round that the newcomer only watches
        unseat(id);
    }
}

void RoomGame::hold_back_winners_seat(std::optional<SeatId> winner) {
    if (!winner) {
        commands_.insert(commands_.begin(), held_back_.begin(), held_back_.end());
        return held_back_.clear();
    }
    const auto changes_seat = [&](const Command& command) {
        const auto* join = std::get_if<command::Join>(&command);
        return join != nullptr ? join->seat == winner : command == Command{command::Leave{*winner}};
    };
    std::ranges::copy_if(commands_, std::back_inserter(held_back_), changes_seat);
    std::erase_if(commands_, changes_seat);

    // Someone who comes and goes again meanwhile need not be shown at all.
    while (held_back_.size() > 2) held_back_.erase(held_back_.begin() + 1, held_back_.begin() + 3);
}

void RoomGame::set_team(SeatId id, std::uint8_t team) {
    occupants_[id.value].team = team;
    deal_into_teams(false);
}

RoomGame::TeamSizes RoomGame::team_sizes(bool with_bots) const {
    TeamSizes sizes{};
    for (const Occupant& occupant : occupants_) {
        if (occupant.kind == Kind::person || (with_bots && occupant.kind == Kind::bot)) ++sizes[occupant.team];
    }
    return sizes;
}

std::uint8_t RoomGame::smallest_team(const TeamSizes& sizes) const {
    const auto playing = std::span{sizes}.first(std::max<std::size_t>(1, settings_.setup.teams));
    return static_cast<std::uint8_t>(std::ranges::min_element(playing) - playing.begin());
}

// Each in turn goes to the smallest team, people before bots.
void RoomGame::deal_into_teams(bool people_too) {
    TeamSizes sizes = people_too ? TeamSizes{} : team_sizes(false);
    for (const Kind kind : {Kind::person, Kind::bot}) {
        for (Occupant& occupant : occupants_) {
            if (occupant.kind != kind || (kind == Kind::person && !people_too)) continue;
            occupant.team = smallest_team(sizes);
            ++sizes[occupant.team];
        }
    }
}

}  // namespace snake
