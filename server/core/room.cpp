#include "server/core/room.hpp"

#include <set>

#include "server/core/rotation.hpp"

namespace snake {

Room::Room(std::string room_name, bool is_listed, RoomSettings settings, std::optional<Party> its_party, Time now)
    : name{std::move(room_name)},
      listed{is_listed},
      game{name, settings_of_round(settings, 0, settings.bots)},
      party{std::move(its_party)},
      settings_{std::move(settings)},
      visited_at_{now},
      noted_at_{now} {
    if (party || game.settings().min_players > 1) enter(RoomPhase::waiting);
}

void Room::note_presence(Time now) {
    const Duration elapsed = now - std::exchange(noted_at_, now);
    for (Session& session : sessions) {
        const bool present = session.present(now);
        if (!session.away(now)) {
            visited_at_ = now;
            session.excused = {};
        } else if (party && game.paused()) {
            session.excused += elapsed;
        }
        if (party) party->set_present(session.key, present, now);
        if (!session.seat || game.seating().at(*session.seat).away != present) continue;
        game.seating().set_away(*session.seat, !present);
        last_loss_ = present ? "" : session.name + (session.hidden ? " is away." : " has lost the connection.");
    }
    if (!party) return;
    party->advance(now);
    const bool nobody_can_unpause =
        game.paused() && !party->led() && game.seating().people_present() > 0 && !is_all_at(sessions.front().couch);
    if (nobody_can_unpause) game.set_paused(false);
}

bool Room::has_too_few() const { return game.seating().people_present() < game.settings().min_players; }

bool Room::may_start() const {
    if (has_too_few()) return false;
    if (party && party->led()) return party->everyone_ready();
    return phase_ != RoomPhase::podium || game.world().tick - stopped_at_ >= limits::podium_length;
}

std::optional<RoomPhase> Room::next_phase() const {
    const bool decided = !game.match().winner().empty();
    const RoomPhase stop = decided ? RoomPhase::podium : RoomPhase::waiting;
    if (order_) return order_ == Order::start ? RoomPhase::playing : stop;
    if (stopped()) return may_start() ? std::optional{RoomPhase::playing} : std::nullopt;
    if (phase_ == RoomPhase::playing) return game.result() ? std::optional{RoomPhase::results} : std::nullopt;
    if (game.paused() || !round_begins_next(game.world())) return std::nullopt;
    return decided || (game.settings().min_players > 1 && has_too_few()) ? stop : RoomPhase::playing;
}

// Every change of phase is made here. Returns true if it replaced the world, which takes the place of a tick.
bool Room::enter(RoomPhase next) {
    using Sequel = RoomGame::Sequel;
    const bool was_stopped = stopped();
    const RoomPhase before = std::exchange(phase_, next);
    const bool ordered = std::exchange(order_, std::nullopt).has_value();
    if (next == RoomPhase::results) return false;
    changed_ = true;
    game.set_paused(false);

    Sequel sequel = Sequel::next_round;
    if (stopped()) {
        sequel = Sequel::nothing;
        if (!was_stopped) stopped_at_ = game.world().tick;
        if (!was_stopped && party) party->unready_all();
    } else if (ordered || was_stopped) {
        sequel = Sequel::first_round;
        if (party || before == RoomPhase::podium) game.match().restart();  // otherwise it only waited for players
    }

    const int round = stopped() ? 0 : game.match().rounds_played();
    RoomSettings settings = settings_of_round(settings_, round, snakes_expected());
    if (sequel == Sequel::next_round && settings == game.settings()) return false;

    // Starts rotate with the round's number. The shift makes that one place for each time that a stage comes round.
    const int stages = std::max(1, static_cast<int>(settings_.rotation.size()));
    const int snakes = std::max(1, game.seating().people_present() + game.seating().bots());
    const int shift = snakes - ((round / stages) * (stages - 1) % snakes);
    game.replace_world(std::move(settings), sequel, static_cast<std::uint32_t>(shift % snakes));
    return true;
}

// With teams, the bots that even them up come on top.
int Room::snakes_expected() const {
    const Seating& seating = game.seating();
    return std::max(settings_.bots, seating.people() + (settings_.setup.teams > 0 ? seating.bots() : 0));
}

bool Room::has_shared_screen() const {
    std::set<Couch> seen;
    return std::ranges::any_of(sessions, [&](const Session& session) {
        return session.big_screen || (session.seat && !seen.insert(session.couch).second);
    });
}

Room::Outcome Room::tick(TickContext& context) {
    const std::optional<RoomPhase> next = next_phase();
    if (next && enter(*next)) return Outcome::new_world;
    if (stopped() && !party && !last_loss_.empty() && has_too_few()) {
        notices_.push_back(std::exchange(last_loss_, {}) + " No round begins until " +
                           count_of(game.settings().min_players, "player") + " can play.");
    }
    if (game.world().setup.pickups && game.world().tick.value % ticks_per_second == 0)
        shared_screen_ = has_shared_screen();
    if (!game.tick(context, shared_screen_)) return Outcome::usual;
    changed_ = true;
    return Outcome::round_ended;
}

void Room::reconfigure(RoomSettings settings) {
    settings.setup.seats = game.world().setup.seats;
    settings_ = std::move(settings);
    game.set_teams(settings_.setup.teams);
    if (stopped() && !order_) order_ = Order::lobby;
}

std::uint16_t Room::protocol_needed() const {
    return std::max(protocol_for(settings_), order_ ? oldest_protocol : protocol_for(game.settings()));
}

int Room::free_seats(const Couch& couch, Time now) const {
    int seats = game.seating().free_seats();
    if (has_couch(couch)) return seats;
    for (const Reservation& kept : reservations_) seats -= now < kept.until ? kept.seats : 0;
    return seats;
}

bool Room::is_all_at(const Couch& couch) const {
    return std::ranges::all_of(sessions, [&](const Session& one) { return one.couch == couch; });
}

bool Room::has_couch(const Couch& couch) const {
    return std::ranges::find(sessions, couch, &Session::couch) != sessions.end();
}

std::vector<ColourId> Room::remembered_colours(const PlayerKey& but) const {
    std::vector<ColourId> colours;
    if (!party) return colours;
    for (const Party::Person& person : party->people()) {
        if (person.kept.colour && person.player.key != but) colours.push_back(*person.kept.colour);
    }
    return colours;
}

Session& Room::add(Player player, bool spectates, SeatWishes wishes, int expected, Ip from, Time now) {
    if (!spectates) {
        if (expected > 1 && !has_couch(player.couch))
            reservations_.push_back({player.couch, expected, now + limits::screen_joins_within});
        for (Reservation& kept : reservations_) kept.seats -= kept.couch == player.couch ? 1 : 0;
        std::erase_if(reservations_, [&](const Reservation& kept) { return kept.seats == 0 || kept.until <= now; });
        player.seat = game.seating().seat_person(player.name, player.key, wishes, remembered_colours(player.key));
        last_loss_.clear();
    }
    if (!party) game.set_paused(false);
    changed_ = true;
    return sessions.emplace_back(std::move(player), *this, from);
}

void Room::set_colour(SeatId seat, ColourId colour) {
    game.seating().set_colour(seat, colour, remembered_colours({}));
    changed_ = true;
}

void Room::remove(Session& session, std::optional<Time> lapsed_at) {
    SeatWishes kept;
    if (session.seat) {
        const Seating::Occupant& occupant = game.seating().at(*session.seat);
        kept = {settings_.setup.teams > 0 ? std::optional{occupant.team} : std::nullopt, occupant.colour};
        if (!occupant.away) last_loss_ = session.name + " has left.";
        game.seating().unseat(*session.seat);
    }
    if (party && lapsed_at) party->lapse(session.key, kept, *lapsed_at);
    if (party && !lapsed_at) {
        if (party->in_charge(session)) game.set_paused(false);
        party->forget(session.key);
    }
    std::erase_if(reservations_, [&](const Reservation& one) { return one.couch == session.couch; });
    sessions.remove_if([id = session.id](const Session& one) { return one.id == id; });
    changed_ = true;
}

std::optional<RoomState> Room::state() const {
    const RoomSettings& settings = game.settings();
    if (!party && settings.wins == 0 && settings.rounds == 0 && settings.min_players <= 1) return std::nullopt;
    const Match& match = game.match();
    RoomState state{.waiting = stopped(),
                    .min_players = static_cast<std::uint16_t>(settings.min_players),
                    .wins_needed = static_cast<std::uint8_t>(settings.wins),
                    .match_winner = match.winner(),
                    .team_wins = match.team_wins(settings.setup.teams),
                    .tally = match.standings(game.seating(), game.world())};
    if (party) state.party = party->state();
    if (settings.rounds == 0) return state;

    // A party's lobby shows the cup to come, and not the one that was cut short.
    const int played = party && phase_ == RoomPhase::waiting ? 0 : std::min(match.rounds_played(), settings.rounds);
    CupState cup{.played = static_cast<std::uint8_t>(played), .team_points = match.team_points(settings.setup.teams)};
    const int current = stopped() ? -1 : played - (game.result() ? 1 : 0);
    for (int round = 0; round < settings.rounds; ++round) {
        cup.rounds.push_back(stage_of_round(round == current ? settings : settings_, round, snakes_expected()));
    }
    state.cup = std::move(cup);
    return state;
}

bool Room::take_change() {
    const bool party_changed = party && party->take_change();
    return std::exchange(changed_, false) || party_changed;
}

std::vector<std::string> Room::take_notices() { return party ? party->take_notices() : std::exchange(notices_, {}); }

}  // namespace snake
