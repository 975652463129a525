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
    keeper_.take_answers(now);
    if (due == 0) return;
    for (Room& room : rooms_.rooms()) {
        if (!keeper_.in_doubt(room, now)) run_room(room, due);
    }
    rooms_.close_empty_rooms();
    keeper_.match_rows_to_rooms(now);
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
        for (const Notice& notice : room.take_news()) {
            services_->log(Severity::info, fmt::format("room {}: {}", quote(room.name), quote(in_english(notice))));
            broadcaster_.tell(room, notice);
        }
        if (room.changed()) keeper_.save(room);
        broadcaster_.broadcast(room);
    } catch (const std::exception& error) {
        ++counters_.failed_rooms;
        services_->log(Severity::warning, fmt::format("room {} failed at tick {} and is closed: {}", quote(room.name),
                                                      room.game.world().tick.value, quote(error.what())));
        sessions_.close(room, {NoticeCode::room_failed}, now_);
    }
}

void Server::play(Room& room, int ticks) {
    sessions_.expire(room, now_);
    room.note_presence(now_);
    if (room.party && room.deserted_for(now_) >= limits::party_memory)
        sessions_.close(room, {NoticeCode::party_deserted}, now_);
    for (; ticks > 0 && !room.sessions.empty(); --ticks) {
        if (draining() && (room.between_rounds() || room.game.paused()) && keeper_.can_hand_over(room)) {
            keeper_.hand_over(room, {NoticeCode::drained}, now_);
        } else if (room.game.world().tick >= limits::last_tick) {
            sessions_.close(room, {NoticeCode::room_aged}, now_);
        } else if (room.tick(context_)) {
            broadcaster_.tell_result(room);
            log_result(room, room.game.result().value());
        }
    }
}

// Not where only bots played, or an idle room would fill the log.
void Server::log_result(const Room& room, const RoundResult& result) {
    constexpr std::size_t most_logged = 16;
    const World& world = room.game.world();
    if (std::ranges::none_of(world.seats, [](const Seat& seat) { return seat.played && !seat.bot; })) return;
    std::string line = fmt::format("room {} round {}: {}", quote(room.name), world.round.number,
                                   result.drawn ? "no winner" : quote(winner_name(result)) + " wins");
    if (const std::string champions = names_of(result.champions); !champions.empty())
        line +=
            champions == winner_name(result) ? " and takes the match" : ", and the match goes to " + quote(champions);
    for (const Placing& placing : std::span{result.places}.first(std::min(result.places.size(), most_logged))) {
        line += fmt::format("; {}. {} score {} kills {} wins {}", placing.place, quote(placing.name), placing.score,
                            placing.kills, placing.wins);
    }
    services_->log(Severity::info, line);
}

void Server::on_message(const Caller& caller, const ClientMessage& message) {
    if (caller.accepted) {
        if (Session* session = sessions_.on(caller.peer)) messages_.handle(*session, message, now_);
        if (const auto* asked = std::get_if<AskScores>(&message)) enquiries_.ask(caller, *asked);
        if (const auto* asked = std::get_if<AskReplay>(&message)) enquiries_.ask(caller, *asked, now_);
    } else if (const auto* join = std::get_if<Join>(&message)) {
        keeper_.join(caller, *join, now_);
    } else {
        ++counters_.rejected_packets;
    }
}

ServerInfo Server::describe() {
    return {.name = clean_text(settings_.name, max_server_name_characters),
            .needs_password = !settings_.password.empty(),
            .players = static_cast<std::uint16_t>(sessions_.people()),
            .max_players = static_cast<std::uint16_t>(settings_.max_players),
            .rooms = rooms_.listing()};
}

void Server::reconfigure(ServerSettings settings) {
    const ChatRules before = chat_rules_of(std::exchange(settings_, std::move(settings)));
    const ChatRules rules = chat_rules_of(settings_);
    if (rules == before) return;
    for (const Room& room : rooms_.rooms()) broadcaster_.tell(room, rules);
}

void Server::announce(const Notice& notice) {
    for (const Room& room : rooms_.rooms()) broadcaster_.tell(room, cleaned(notice));
}

bool Server::dismiss(PlayerId player, const Notice& why) {
    Session* found = sessions_.find(player);
    if (found != nullptr) sessions_.dismiss(*found, why, now_);
    return found != nullptr;
}

void Server::drain() {
    if (draining()) return;
    sessions_.stop_admitting({NoticeCode::draining});
    for (Room& room : rooms_.rooms()) {
        if (keeper_.keeps(room)) continue;
        room.game.set_paused(false);
        broadcaster_.tell(room, Notice{NoticeCode::last_round});
    }
}

void Server::shut_down() {
    const Notice farewell{NoticeCode::shut_down};
    sessions_.stop_admitting(farewell);
    for (Room& room : rooms_.rooms()) keeper_.hand_over(room, farewell, now_);
    rooms_.close_empty_rooms();
    keeper_.match_rows_to_rooms(now_);
}

std::vector<PlayerReport> Server::players() const {
    std::vector<PlayerReport> reports;
    for (const Room& room : rooms_.rooms()) {
        for (const Session& session : room.sessions) {
            for (const Player* player : session.players) {
                const std::optional<SeatId> seat = player->seat;
                reports.push_back({player->id, player->name, player->key, session.address, room.name, !seat,
                                   session.away(now_), sessions_.mutes.contains(player->key),
                                   seat ? room.game.world().seats[seat->value].score : 0,
                                   room.party && room.party->in_charge(*player), player->team,
                                   seat ? std::optional{player->colour} : std::nullopt});
            }
        }
    }
    return reports;
}

std::vector<RoomReport> Server::rooms() const {
    std::vector<RoomReport> reports;
    for (const Room& room : rooms_.rooms()) {
        const World& world = room.game.world();
        reports.push_back({room.name, room.listed, world.setup.mode, world.round.phase, room.people(),
                           room.game.seating().bots(), world.setup.seats, room.party.has_value()});
    }
    return reports;
}

const Room* Server::room_of(PlayerId player) const {
    const Session* found = sessions_.find(player);
    return found != nullptr ? found->room : nullptr;
}

const World* Server::world_of(PlayerId player) const {
    const Room* room = room_of(player);
    return room != nullptr ? &room->game.world() : nullptr;
}

}  // namespace snake
