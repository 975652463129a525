#include "server/core/server.hpp"

#include <utility>

#include <fmt/core.h>

namespace snake {

Server::Server(ServerSettings settings, const KeyPair& identity, Transport& transport, Services& services, Time now)
    : settings_{std::move(settings)},
      transport_{&transport},
      services_{&services},
      connections_{settings_, identity, transport, services, counters_, *this},
      now_{now} {}

void Server::advance(Time now) {
    const int due = count_due_ticks(now);
    connections_.poll(now);
    if (due == 0) return;
    for (Room& room : rooms_.rooms()) run_room(room, due);
    rooms_.close_empty_rooms();
    transport_->flush();
    enquiries_.answer(now);
    connections_.tidy();
}

int Server::count_due_ticks(Time now) {
    const Duration elapsed = now - std::exchange(now_, now);
    const int due = accumulator_.add(elapsed);
    if (idle()) return due;
    counters_.ticks += static_cast<std::uint64_t>(due);
    counters_.dropped_ticks +=
        static_cast<std::uint64_t>(std::max<std::int64_t>(0, std::chrono::floor<Ticks>(elapsed).count() - due));
    return due;
}

// Rooms share nothing but scratch memory, so a failure in one need not end the others.
void Server::run_room(Room& room, int ticks) {
    try {
        play(room, ticks);
        for (const std::string& notice : room.take_notices()) {
            services_->log(Severity::info, fmt::format("room {}: {}", quote(room.name), quote(notice)));
            broadcaster_.tell(room, Chat{.text = notice});
        }
        broadcaster_.broadcast(room);
    } catch (const std::exception& error) {
        ++counters_.failed_rooms;
        services_->log(Severity::warning, fmt::format("room {} failed at tick {} and is closed: {}", quote(room.name),
                                                      room.game.world().tick.value, quote(error.what())));
        close(room, {Reason::other, "This room was closed after an error on the server. Join again."});
    }
}

void Server::play(Room& room, int ticks) {
    sessions_.expire(room, now_);
    room.note_presence(now_);
    if (room.party && room.deserted_for(now_) >= limits::party_memory)
        close(room, {Reason::other, "The party has closed, as nobody was there."});
    for (; ticks > 0 && !room.sessions.empty(); --ticks) {
        const World& world = room.game.world();
        if (!sessions_.admitting() && room.between_rounds()) {
            close(room, {Reason::shutting_down, "The round is over and the server is shutting down."});
        } else if (world.tick >= limits::last_tick) {
            close(room, {Reason::other, "This room has been open for four years and is closing. Join again."});
        } else {
            tick(room);
        }
    }
}

void Server::tick(Room& room) {
    switch (room.tick(context_)) {
        case Room::Outcome::usual: break;
        case Room::Outcome::new_world:
            for (Session& session : room.sessions) session.delta_sender.request_keyframe();
            break;
        case Room::Outcome::round_ended:
            broadcaster_.tell_result(room);
            if (const auto& result = room.game.result()) log_result(room, *result);
            break;
    }
}

// Not where only bots played, or an idle room would fill the log.
void Server::log_result(const Room& room, const RoundResult& result) {
    constexpr std::size_t most_logged = 16;
    const World& world = room.game.world();
    if (std::ranges::none_of(world.seats, [](const Seat& seat) { return seat.played && !seat.bot; })) return;
    std::string line = fmt::format("room {} round {}: {}", quote(room.name), world.round.number,
                                   result.winner.empty() ? "no winner" : quote(result.winner) + " wins");
    if (!result.match_winner.empty()) line += " and takes the match";
    for (const Placing& placing : std::span{result.places}.first(std::min(result.places.size(), most_logged))) {
        line += fmt::format("; {}. {} score {} kills {} wins {}", placing.place, quote(placing.name), placing.score,
                            placing.kills, placing.wins);
    }
    services_->log(Severity::info, line);
}

void Server::close(Room& room, const Refusal& refusal) {
    room.party.reset();  // so that it remembers nobody
    while (!room.sessions.empty()) sessions_.dismiss(room.sessions.front(), refusal);
}

ServerInfo Server::describe(std::uint16_t protocol) {
    return {.protocol = protocol,
            .name = clean_text(settings_.name, max_server_name_characters),
            .needs_password = !settings_.password.empty(),
            .players = static_cast<std::uint16_t>(sessions_.size()),
            .max_players = static_cast<std::uint16_t>(settings_.max_players),
            .rooms = rooms_.listing(protocol)};
}

void Server::say(std::string_view text) {
    const Chat notice{.text = clean_text(text, max_chat_characters)};
    for (const Room& room : rooms_.rooms()) broadcaster_.tell(room, notice);
}

bool Server::dismiss(PlayerId player, const Refusal& refusal) {
    Session* found = sessions_.find(player);
    if (found != nullptr) sessions_.dismiss(*found, refusal);
    return found != nullptr;
}

bool Server::mute(PlayerId player, bool muted) {
    const Session* found = sessions_.find(player);
    if (found != nullptr) messages_.set_muted(found->key.identity, muted);
    return found != nullptr;
}

void Server::drain() {
    sessions_.stop_admitting({Reason::shutting_down, "The server is shutting down and takes no new players."});
    for (Room& room : rooms_.rooms()) room.game.set_paused(false);
}

void Server::shut_down() {
    const Refusal farewell{Reason::shutting_down, "The server has shut down."};
    sessions_.stop_admitting(farewell);
    for (Room& room : rooms_.rooms()) close(room, farewell);
    rooms_.close_empty_rooms();
}

std::vector<PlayerReport> Server::players() const {
    std::vector<PlayerReport> reports;
    for (const Room& room : rooms_.rooms()) {
        for (const Session& session : room.sessions) {
            PlayerReport& report = reports.emplace_back(
                PlayerReport{session.id, session.name, session.key.identity, session.address, room.name, !session.seat,
                             session.away(now_), messages_.muted(session.key.identity)});
            report.leader = room.party && session.can_lead() && room.party->in_charge(session);
            if (!session.seat) continue;
            const Seating::Occupant& occupant = room.game.seating().at(*session.seat);
            report.score = room.game.world().seats[session.seat->value].score;
            if (room.game.settings().setup.teams > 0) report.team = occupant.team;
            report.colour = occupant.colour;
        }
    }
    return reports;
}

std::vector<RoomReport> Server::rooms() const {
    std::vector<RoomReport> reports;
    for (const Room& room : rooms_.rooms()) {
        const World& world = room.game.world();
        reports.push_back({room.name, room.listed, world.setup.mode, world.round.phase,
                           static_cast<int>(room.sessions.size()), room.game.seating().bots(), world.setup.seats,
                           room.party.has_value()});
    }
    return reports;
}

const World* Server::world_of(PlayerId player) const {
    const Session* found = sessions_.find(player);
    return found != nullptr ? &found->room->game.world() : nullptr;
}

}  // namespace snake
