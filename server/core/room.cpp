#include "server/core/room.hpp"

namespace snake {

Room::Room(std::string room_name, bool is_listed, RoomSettings settings, std::optional<PartyState> its_party, Time now)
    : name{std::move(room_name)},
      listed{is_listed},
      game{name, settings_of_round(settings, 0, settings.bots)},
      settings_{std::move(settings)},
      visited_at_{now},
      noted_at_{now} {
    if (its_party) party.emplace(roster(), std::move(*its_party));
    if (party || game.settings().min_players > 1) enter(RoomPhase::waiting);
}

void Room::note_presence(Time now) {
    const Duration elapsed = now - std::exchange(noted_at_, now);
    for (Session& session : sessions) {
        if (!session.away(now)) {
            visited_at_ = now;
            session.excused = {};
        } else if (party && (game.paused() || pause_due_)) {
            session.excused += elapsed;
        }
        const Presence connected = session.hidden ? Presence::hidden : Presence::present;
        const Presence presence = session.away(now) ? Presence::away : connected;
        for (Player* player : session.players) {
            const Presence before = std::exchange(player->presence, presence);
            if (before == presence) continue;
            changed_ = changed_ || party;
            if (before == Presence::present) player->absent_since = now;
            if (!player->seat) continue;
            last_loss_ = presence == Presence::present
                             ? std::nullopt
                             : std::optional{Notice{NoticeCode::waits_for_absent, player->name}};
        }
    }
    if (now >= next_sweep_) {
        next_sweep_ = now + limits::second;
        changed_ = roster().give_up_on_lapsed(now, party ? party->state().leader : PlayerId{}) || changed_;
    }
    if (!party) return;
    const auto posts = [&] {
        return std::tuple{party->state().leader, party->state().stand_in, party->state().locked};
    };
    const auto before = posts();
    party->advance(now);
    changed_ = changed_ || posts() != before;
    const bool nobody_can_unpause =
        game.paused() && !party->led(now) && game.seating().people_present() > 0 && sessions.size() > 1;
    if (nobody_can_unpause) game.set_paused(false);
}

bool Room::has_too_few() const { return game.seating().people_present() < game.settings().min_players; }

bool Room::may_start() const {
    if (has_too_few()) return false;
    if (const auto ready = party ? party->everyone_ready() : std::nullopt) return *ready;
    return phase_ != RoomPhase::podium || game.world().tick - stopped_at_ >= limits::podium_length;
}

std::optional<RoomPhase> Room::next_phase() const {
    const bool decided = game.match().progress.decided;
    const RoomPhase stop = decided ? RoomPhase::podium : RoomPhase::waiting;
    if (order_) return order_ == Order::start ? RoomPhase::playing : stop;
    if (phase_ == RoomPhase::regrouping) {
        const int back = game.seating().people_present();
        const auto is_back = [](const Session& one) { return one.first().presence == Presence::present; };
        const bool enough =
            std::ranges::all_of(sessions, is_back) || game.world().tick - stopped_at_ >= limits::regrouping;
        return back > 0 && enough ? std::optional{RoomPhase::playing} : std::nullopt;
    }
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
    pause_due_ = pause_due_ && !ordered;
    if (stopped() && !was_stopped) {
        stopped_at_ = game.world().tick;
        if (party) party->unready_all();
        draw_rounds();
    }

    Sequel sequel = Sequel::next_round;
    if (stopped() || next == RoomPhase::regrouping) {
        sequel = Sequel::nothing;
    } else if (before == RoomPhase::regrouping && !ordered) {
        sequel = Sequel::replayed_round;
    } else if (ordered || was_stopped) {
        sequel = Sequel::first_round;
        if (!was_stopped) draw_rounds();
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
    for (Session& session : sessions) session.delta_sender.request_keyframe();
    return true;
}

void Room::draw_rounds() {
    if (!settings_.drawn_from.empty()) settings_.rotation = draw_.next(settings_.drawn_from, settings_.rounds);
}

// With teams, the bots that even them up come on top.
int Room::snakes_expected() const {
    const Seating& seating = game.seating();
    return std::max(settings_.together ? 0 : settings_.bots,
                    seating.people() + (settings_.setup.teams > 0 ? seating.bots() : 0));
}

bool Room::has_shared_screen() const {
    return std::ranges::any_of(
        sessions, [](const Session& one) { return one.players.size() > 1 || one.first().role == Role::big_screen; });
}

bool Room::tick(TickContext& context) {
    if (phase_ == RoomPhase::regrouping && game.seating().people_present() == 0) stopped_at_ = game.world().tick;
    if (game.world().round.phase == Phase::playing && std::exchange(pause_due_, false)) game.set_paused(true);
    const std::optional<RoomPhase> next = next_phase();
    if (next && enter(*next)) return false;
    if (stopped() && !party && last_loss_ && has_too_few()) {
        last_loss_->count = static_cast<std::uint32_t>(game.settings().min_players);
        news_.push_back(*std::exchange(last_loss_, std::nullopt));
    }
    if (game.world().setup.pickups && game.world().tick.value % ticks_per_second == 0)
        shared_screen_ = has_shared_screen();
    if (!game.tick(context, shared_screen_)) return false;
    changed_ = true;
    return true;
}

void Room::reconfigure(RoomSettings settings) {
    settings.setup.seats = game.world().setup.seats;
    const bool same_draw = settings.drawn_from == settings_.drawn_from && settings.rounds == settings_.rounds;
    if (same_draw && !settings.drawn_from.empty()) settings.rotation = settings_.rotation;
    settings_ = std::move(settings);
    if (!same_draw) draw_rounds();
    game.set_teams(settings_.setup.teams, settings_.together);
    if (stopped() && !order_) order_ = Order::lobby;
}

std::optional<Notice> Room::lack_of_seats(Role role, int players) const {
    const bool has_seats = !takes_seat(role) || game.seating().free_seats() >= players;
    if (has_seats && (!party || std::cmp_less_equal(people_ + players, max_party_members))) return std::nullopt;
    return counted(party ? NoticeCode::party_full : NoticeCode::room_full, game.world().setup.seats);
}

void Room::seat(Player& player, const LocalPlayer& wish, bool known) {
    const bool keeps_name = known && party && player.belongs() && player.wish.name == wish.name;
    const bool keeps_colour = known && (!wish.colour || wish.colour == player.wish.colour);
    player.presence = Presence::present;
    player.wish = wish;
    player.saved = {};
    if (!party) player.team.reset();
    if (!keeps_name) roster().name(player);
    if (takes_seat(player.role)) {
        game.seating().seat_person(player);
        roster().paint(player, keeps_colour ? player.colour : wish.colour);
        last_loss_.reset();
    }
    if (party) party->receive(player);
    if (!party && player.slot == 0) game.set_paused(false);
    ++people_;
    changed_ = true;
}

void Room::restyle(Player& player, const LocalPlayer& wish) {
    const LocalPlayer before = std::exchange(player.wish, wish);
    if (wish.name != before.name) roster().name(player);
    if (wish.colour && wish.colour != before.colour && player.seat) roster().paint(player, wish.colour);
    changed_ = changed_ || wish != before;
}

void Room::set_pad_lead(Player& player, std::optional<std::uint16_t> lead_ms) {
    if (lead_ms) lead_ms = std::min(*lead_ms, longest_pad_lead_ms);
    if (party && std::exchange(player.pad_lead_ms, lead_ms) != lead_ms) changed_ = true;
}

void Room::unseat(Player& player, Presence fate, Time now) {
    if (player.seat) {
        if (player.presence == Presence::present) last_loss_ = {NoticeCode::waits_for_leaver, player.name};
        game.unseat(player);
    }
    if (party && fate == Presence::left && player.id == party->state().in_charge()) game.set_paused(false);
    player.presence = std::max(player.presence, fate);
    player.absent_since = now;
    --people_;
    changed_ = true;
}

SavedParty Room::saved() const {
    SavedParty saved = party.value().saved();
    for (const Player& one : roster()) {
        if (one.presence == Presence::left && !one.has_played && !one.muted) continue;
        // All are saved as away at best, so that a brief outage does not change the row.
        saved.roster.emplace_back(one).presence = std::max(one.presence, Presence::away);
    }
    saved.match = game.match().progress;
    saved.rotation = settings_.rotation;
    saved.in_match = !stopped();
    saved.paused = game.paused() || pause_due_;
    return saved;
}

// Everyone gets their old seat, since a bot's points go with its seat. If the host now allows too few, all have lapsed.
void Room::restore(const SavedParty& saved, Time now) {
    const bool seats_fit = std::ranges::all_of(
        saved.roster, [&](const Player& one) { return !one.seat || one.seat->value < game.world().setup.seats; });
    for (const Player& entry : saved.roster) {
        Player& player = roster().add(entry);
        const bool bot = player.role == Role::bot;
        const std::optional<SeatId> seat = std::exchange(player.seat, std::nullopt);
        if (!seats_fit) player.presence = std::max(player.presence, bot ? Presence::left : Presence::lapsed);
        if (player.presence <= Presence::away) player.presence = bot ? Presence::present : Presence::away;
        if (player.team >= settings_.setup.teams) player.team.reset();
        player.name = clean_text(player.name, max_name_characters);
        player.folded_name = fold_text(player.name);
        player.absent_since = now;
        if (seat && seats_fit) game.seating().occupy(*seat, player);
        if (player.presence == Presence::away) ++people_;
    }
    party.value().restore(saved);
    game.match().progress = saved.match;
    if (!settings_.drawn_from.empty() && !saved.rotation.empty()) settings_.rotation = saved.rotation;
    const RoomPhase undecided = saved.in_match ? RoomPhase::regrouping : RoomPhase::waiting;
    pause_due_ = saved.paused && saved.in_match && !saved.match.decided;
    if (saved.in_match && saved.match.decided) {  // it was saved during the last round's results
        party->unready_all();
        draw_rounds();
    }
    enter(saved.match.decided ? RoomPhase::podium : undecided);
}

bool Room::has_standings() const {
    const RoomSettings& settings = game.settings();
    return party || settings.wins > 0 || settings.rounds > 0 || settings.min_players > 1;
}

RoomState Room::state() const {
    const RoomSettings& settings = game.settings();
    const Match& match = game.match();
    RoomState state{.waiting = stopped(),
                    .regrouping = phase_ == RoomPhase::regrouping,
                    .min_players = static_cast<std::uint16_t>(settings.min_players),
                    .wins_needed = static_cast<std::uint8_t>(settings.wins),
                    .champions = match.champions(),
                    .teams = match.teams(settings.setup.teams),
                    .roster = match.standings(party.has_value())};
    if (party) state.party = party->state();
    if (settings.rounds == 0) return state;

    // A party's lobby shows the cup to come, and not the one that was cut short.
    const int played = party && phase_ == RoomPhase::waiting ? 0 : std::min(match.rounds_played(), settings.rounds);
    CupState cup{.played = static_cast<std::uint8_t>(played), .last_pays_double = last_pays_double(settings_)};
    const int current = stopped() ? -1 : played - (game.result() ? 1 : 0);
    for (int round = 0; round < settings.rounds; ++round) {
        cup.rounds.push_back(stage_of_round(round == current ? settings : settings_, round, snakes_expected()));
    }
    state.cup = std::move(cup);
    return state;
}

std::vector<Notice> Room::take_news() { return party ? party->take_news() : std::exchange(news_, {}); }

}  // namespace snake
