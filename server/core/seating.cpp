#include "server/core/seating.hpp"

#include <numeric>

#include "server/core/names.hpp"

namespace snake {
namespace {

bool is_person(const Seating::Occupant& occupant) { return occupant.kind == Seating::Kind::person; }
bool is_bot(const Seating::Occupant& occupant) { return occupant.kind == Seating::Kind::bot; }

}  // namespace

Seating::Seating(const World& world, const RoomSettings& settings)
    : world_{&world}, settings_{&settings}, occupants_(world.setup.seats) {}

int Seating::people_present() const {
    return static_cast<int>(
        std::ranges::count_if(occupants_, [](const Occupant& one) { return is_person(one) && !one.away; }));
}

Seating::TeamSizes Seating::team_sizes(auto&& counts) const {
    TeamSizes sizes{};
    for (const Occupant& occupant : occupants_) sizes[occupant.team] += counts(occupant) ? 1 : 0;
    return sizes;
}

// Where people keep their teams, bots make up for those who are away.
Seating::TeamSizes Seating::playing_people() const {
    return team_sizes([&](const Occupant& one) { return is_person(one) && !(one.away && settings_->keeps_teams); });
}

Seating::TeamSizes Seating::playing_people_and_bots() const {
    TeamSizes sizes = team_sizes(is_bot);
    std::ranges::transform(sizes, playing_people(), sizes.begin(), std::plus{});
    return sizes;
}

void Seating::occupy(SeatId id, Kind kind, const std::string& name, std::optional<std::uint8_t> team) {
    if (!team || *team >= settings_->setup.teams)
        team = smallest_team(kind == Kind::bot ? playing_people_and_bots() : team_sizes(is_person));
    occupants_[id.value] = {.kind = kind, .arriving = true, .team = *team, .name = name, .key = {.name = name}};
    ++(kind == Kind::bot ? bots_ : people_);
    changes_.emplace_back(command::Join{id, name, kind == Kind::bot});
}

SeatId Seating::seat_person(const std::string& name, const PlayerKey& key, SeatWishes wishes,
                            std::span<const ColourId> spoken_for) {
    const std::optional<SeatId> free = free_seat();
    const SeatId id = free ? *free : least_missed_bot();
    if (!free) unseat(id);
    occupy(id, Kind::person, name, wishes.team);
    occupants_[id.value].key = key;
    set_colour(id, wishes.colour, spoken_for);
    return id;
}

void Seating::connect(SeatId id, std::uint16_t protocol, bool program) {
    occupants_[id.value].program = program;
    input_buffer(id).reset(protocol);
}

void Seating::unseat(SeatId id) {
    --(is_bot(at(id)) ? bots_ : people_);
    occupants_[id.value].kind = Kind::nobody;

    // Someone who comes and goes between two ticks is never shown, or a long pause would pile their commands up.
    const auto unseen = std::erase_if(changes_, [&](const Command& command) {
        const auto* join = std::get_if<command::Join>(&command);
        return join != nullptr && join->seat == id;
    });
    if (unseen == 0) changes_.emplace_back(command::Leave{id});
}

std::optional<SeatId> Seating::free_seat() const {
    std::optional<SeatId> last_resort;  // a winner's, which the world keeps until the results end
    for (SeatId id; id.value < world_->setup.seats; ++id.value) {
        if (at(id).kind != Kind::nobody) continue;
        if (world_->round.winner != id) return id;
        last_resort = id;
    }
    return last_resort;
}

// One of the largest team. A dead bot before a living one, and then the one with the lowest score.
SeatId Seating::least_missed_bot() const {
    const TeamSizes sizes = playing_people_and_bots();
    const auto worth = [&](const Occupant& occupant) {
        const Seat& seat = world_->seats[static_cast<std::size_t>(&occupant - occupants_.data())];
        return std::tuple{!is_bot(occupant), -sizes[occupant.team], seat.snake.has_value(), seat.score};
    };
    return {static_cast<std::uint16_t>(std::ranges::min_element(occupants_, {}, worth) - occupants_.begin())};
}

int Seating::bots_wanted() const {
    int snakes = settings_->bots;
    int playing = people_;
    if (const int teams = settings_->setup.teams; teams > 0) {
        const TeamSizes sizes = playing_people();
        const int largest = std::ranges::max(sizes);
        playing = std::accumulate(sizes.begin(), sizes.end(), 0);
        const bool unopposed = settings_->keeps_teams && largest > 1 && largest == playing;
        if (snakes > 0 || unopposed) snakes = teams * std::max((snakes + teams - 1) / teams, largest);
    }
    return std::clamp(snakes - playing, 0, free_seats());
}

void Seating::balance_bots() {
    const int wanted = bots_wanted();
    while (bots_ < wanted) {
        const SeatId id = free_seat().value_or(SeatId{});
        occupy(id, Kind::bot, bot_name(id), std::nullopt);
        paint(id, std::nullopt, {});
    }
    while (bots_ > wanted) {
        const SeatId id = least_missed_bot();
        const bool contending = !traits_of(world_->setup.mode).drop_in && world_->round.phase == Phase::playing &&
                                world_->snake_of(id) != nullptr;
        if (contending) return;  // its leaving would decide a round that the newcomer only watches
        unseat(id);
    }
}

void Seating::hold_back_winners_seat(std::optional<SeatId> winner) {
    if (!winner) {
        changes_.insert(changes_.begin(), held_back_.begin(), held_back_.end());
        return held_back_.clear();
    }
    const auto changes_seat = [&](const Command& command) {
        const auto* join = std::get_if<command::Join>(&command);
        return join != nullptr ? join->seat == winner : command == Command{command::Leave{*winner}};
    };
    std::ranges::copy_if(changes_, std::back_inserter(held_back_), changes_seat);
    std::erase_if(changes_, changes_seat);

    // Someone who comes and goes again meanwhile need not be shown at all.
    while (held_back_.size() > 2) held_back_.erase(held_back_.begin() + 1, held_back_.begin() + 3);
}

void Seating::command_arrivals(const Rules& rules, std::vector<Command>& commands) {
    balance_bots();
    if (changes_.empty() && held_back_.empty()) return;
    hold_back_winners_seat(rules.winner_on_show(*world_));
    std::ranges::move(changes_, std::back_inserter(commands));
    changes_.clear();
}

void Seating::command_seat(SeatId id, std::vector<Command>& commands) {
    Occupant& occupant = occupants_[id.value];
    const Seat& seat = world_->seats[id.value];
    if (occupant.kind == Kind::nobody || (occupant.arriving && !held_back_.empty())) return;
    if (world_->setup.teams > 0 && (occupant.arriving || occupant.team != seat.team))
        commands.emplace_back(command::ChooseTeam{id, occupant.team});
    if (occupant.arriving) return;
    if (occupant.away != seat.away) commands.emplace_back(command::SetPresence{id, occupant.away});
    const bool wakes = std::exchange(occupant.wakes, false) || is_bot(occupant);
    if (wakes && seat.resting()) commands.emplace_back(command::Wake{id});
}

void Seating::set_team(SeatId id, std::uint8_t team) {
    occupants_[id.value].team = team;
    deal_into_teams(false);
}

void Seating::deal_for_round() {
    if (settings_->setup.teams == 0) return;
    const bool one_sided = std::ranges::max(team_sizes(is_person)) == people_ + bots_;
    deal_into_teams(one_sided && !settings_->keeps_teams);
}

std::uint8_t Seating::smallest_team(const TeamSizes& sizes) const {
    const auto playing = std::span{sizes}.first(std::max<std::size_t>(1, settings_->setup.teams));
    return static_cast<std::uint8_t>(std::ranges::min_element(playing) - playing.begin());
}

// Each in turn goes to the smallest team, people before bots.
void Seating::deal_into_teams(bool people_too) {
    TeamSizes sizes = people_too ? TeamSizes{} : playing_people();
    for (const Kind kind : {Kind::person, Kind::bot}) {
        for (Occupant& occupant : occupants_) {
            if (occupant.kind != kind || (kind == Kind::person && !people_too)) continue;
            occupant.team = smallest_team(sizes);
            ++sizes[occupant.team];
        }
    }
}

// A bot gives its colour up to a person.
void Seating::set_colour(SeatId id, std::optional<ColourId> wish, std::span<const ColourId> spoken_for) {
    paint(id, wish, spoken_for);
    const auto bot = std::ranges::find_if(
        occupants_, [&](const Occupant& one) { return is_bot(one) && one.colour == at(id).colour; });
    if (bot != occupants_.end()) paint({static_cast<std::uint16_t>(bot - occupants_.begin())}, bot->colour, {});
}

// The least used colour, and the wish if it is as good. A person minds only other people's.
void Seating::paint(SeatId id, std::optional<ColourId> wish, std::span<const ColourId> spoken_for) {
    struct Use {
        int people = 0;
        int all = 0;
    };
    std::array<Use, colour_count> uses{};
    for (const ColourId colour : spoken_for) ++uses[static_cast<std::size_t>(colour)].people;
    Occupant& painted = occupants_[id.value];
    for (const Occupant& other : occupants_) {
        if (other.kind == Kind::nobody || &other == &painted) continue;
        Use& use = uses[static_cast<std::size_t>(other.colour)];
        use.people += is_person(other) ? 1 : 0;
        ++use.all;
    }
    const auto colour_of = [&](const Use& use) { return static_cast<ColourId>(&use - uses.data()); };
    painted.colour = colour_of(*std::ranges::min_element(uses, {}, [&](const Use& use) {
        return std::tuple{is_person(painted) ? use.people : use.all, colour_of(use) != wish, use.all, use.people};
    }));
    std::erase_if(new_colours_.seats, [&](const SeatColour& one) { return one.seat == id; });
    new_colours_.seats.push_back({id, painted.colour});
}

Colours Seating::colours() const {
    Colours all;
    for (SeatId id; id.value < world_->setup.seats; ++id.value) {
        if (at(id).kind != Kind::nobody) all.seats.push_back({id, at(id).colour});
    }
    return all;
}

}  // namespace snake
