#include "server/core/room.hpp"

#include <fmt/format.h>

namespace snake {
namespace {

bool is_ready(const Session& session) { return session.ready || !session.can_lead(); }

bool may_start(const Room& room) {
    const RoomGame& game = room.game;
    const bool podium_shown =
        game.match().winner().empty() || game.world().tick - room.waiting_since >= limits::podium_length;
    if (!room.party || !room.party->leader) return podium_shown && game.people() >= game.settings().min_players;

    // A guest who has lost their connection holds nobody up. The leader may be off sending the link.
    return std::ranges::all_of(room.sessions, [&](const Session& session) {
        return is_ready(session) || (!session.peer && session.id != room.party->leader);
    });
}

void begin_waiting(Room& room) {
    room.game.wait();
    room.waiting_since = room.game.world().tick;
    room.changed = true;
    for (Session& session : room.sessions) session.ready = false;
}

std::string wins_in_words(const RoomState& state) {
    constexpr std::size_t most_named = 4;
    std::vector<TallyRow> rows = state.team_wins.empty() ? state.tally : std::vector<TallyRow>{};
    for (std::size_t team = 0; team < state.team_wins.size(); ++team)
        rows.push_back({std::string{team_name(team)}, state.team_wins[team]});
    std::erase_if(rows, [](const TallyRow& row) { return row.wins == 0; });
    std::ranges::sort(rows, {}, [](const TallyRow& row) { return std::pair{-std::int64_t{row.wins}, row.name}; });
    std::string words;
    for (const TallyRow& row : std::span{rows}.first(std::min(rows.size(), most_named)))
        words += fmt::format("{} {} {}", words.empty() ? " Wins:" : ",", row.name, row.wins);
    return words.empty() ? words : words + ".";
}

}  // namespace

void direct(Room& room) {
    RoomGame& game = room.game;
    if (game.waiting()) {
        if (!may_start(room)) return;
        if (room.party || !game.match().winner().empty()) game.match().restart();
        game.start();
        room.changed = true;
    } else if (game.between_rounds()) {
        const int needed = game.settings().min_players;
        if (!game.match().winner().empty() || (needed > 1 && game.people() < needed)) begin_waiting(room);
    }
}

void start_match(Room& room) {
    room.game.match().restart();
    room.game.start();
    room.changed = true;
}

void return_to_lobby(Room& room) {
    if (!room.game.waiting()) begin_waiting(room);
}

void appoint_leader(Room& room, Time now) {
    if (!room.party || room.party->leader) return;
    const auto unfit = [&](const Session& session) { return std::pair{!session.can_lead(), session.away(now)}; };
    const auto best = std::ranges::min_element(room.sessions, {}, unfit);
    if (best != room.sessions.end() && best->can_lead()) room.party->leader = best->id;
}

bool leads(const Session& session) {
    const Room& room = *session.room;
    return room.party && std::ranges::any_of(room.sessions, [&](const Session& other) {
               return other.id == room.party->leader && session.shares_screen(other);
           });
}

int free_seats(const Room& room, Time now) {
    int seats = room.game.free_seats();
    for (const Session& session : room.sessions) {
        if (now - session.joined_at < limits::screen_joins_within) seats -= session.players_to_follow;
    }
    return seats;
}

std::optional<RoomState> state_of(const Room& room) {
    const RoomSettings& settings = room.game.settings();
    if (!room.party && settings.wins == 0 && settings.min_players <= 1) return std::nullopt;
    const Match& match = room.game.match();
    RoomState state{.waiting = room.game.waiting(),
                    .min_players = static_cast<std::uint16_t>(settings.min_players),
                    .wins_needed = static_cast<std::uint8_t>(settings.wins),
                    .match_winner = match.winner(),
                    .team_wins = match.team_wins(settings.setup.teams),
                    .tally = match.standings()};
    if (!room.party) return state;
    const Party& party = *room.party;
    PartyState shown{party.code, static_cast<std::uint32_t>(party.leader.value_or(PlayerId{})), party.options};
    for (const Map& map : party.maps) shown.maps.push_back({map.name});
    for (const Session& session : room.sessions) {
        shown.members.push_back({static_cast<std::uint32_t>(session.id), session.name, session.seat, is_ready(session),
                                 party.muted.contains(session.identity), session.can_lead()});
    }
    state.party = std::move(shown);
    return state;
}

std::string summary_of(const Room& room, const RoomState& state) {
    const std::string goal = state.wins_needed > 0 ? "First to " + count_of(state.wins_needed, "win") + "." : "";
    if (!state.match_winner.empty()) return state.match_winner + " wins the match." + wins_in_words(state);
    if (!state.waiting) return goal.empty() ? goal : goal + wins_in_words(state);
    if (!room.party) return "Waiting until " + count_of(state.min_players, "player") + " are here.";
    const PartyOptions& options = room.party->options;
    return fmt::format("This is a party's lobby, and you count as ready. Next: {}{}. {}", name_of(options.mode),
                       options.map.empty() ? "" : " on " + options.map, goal);
}

}  // namespace snake
