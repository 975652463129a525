// The server's tick, and what its host can ask of it.
#include "server/core/server.hpp"

#include <utility>

#include <fmt/core.h>

#include "shared/protocol/codec.hpp"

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
        sessions_.tell_state(room);
        broadcast(room);
    } catch (const std::exception& error) {
        ++counters_.failed_rooms;
        services_->log(Severity::warning, fmt::format("room {} failed at tick {} and is closed: {}", quote(room.name),
                                                      room.game.world().tick.value, quote(error.what())));
        send_away(room, {Reason::other, "This room was closed after an error on the server. Join again."});
    }
}

void Server::play(Room& room, int ticks) {
    sessions_.check_presence(room, now_);
    for (; ticks > 0 && !room.sessions.empty(); --ticks) {
        const World& world = room.game.world();
        if (!sessions_.admitting() && room.game.between_rounds()) {
            send_away(room, {Reason::shutting_down, "The round is over and the server is shutting down."});
        } else if (world.tick >= limits::last_tick) {
            send_away(room, {Reason::other, "This room has been open for four years and is closing. Join again."});
        } else {
            tick(room);
        }
    }
}

void Server::tick(Room& room) {
    direct(room);
    switch (room.game.tick(context_)) {
        case RoomGame::Outcome::usual: break;
        case RoomGame::Outcome::new_world:
            for (Session& session : room.sessions) session.delta_sender.request_keyframe();
            break;
        case RoomGame::Outcome::round_ended:
            room.changed = true;
            sessions_.tell_result(room);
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

void Server::broadcast(Room& room) {
    const World& world = room.game.world();
    Update update;
    if (world.tick - room.hashed_at >= std::chrono::seconds{1}) {
        room.hashed_at = world.tick;
        update.hash = hash_of(world);
    }
    Bytes keyframe;
    for (Session& session : room.sessions) {
        if (!session.peer) continue;
        if (session.delta_sender.needs_keyframe(room.game.history())) {
            if (keyframe.empty()) keyframe = encode(ServerMessage{keyframe_of(world)});
            connections_.send_encoded(*session.peer, Channel::reliable, keyframe);
            session.delta_sender.sent_keyframe(world.tick);
            ++counters_.keyframes;
        }
        const Selection selection = session.delta_sender.select(room.game.history());
        update.input_ack = static_cast<std::uint8_t>(session.sequence);
        send_update(room, *session.peer, Channel::unreliable, update, selection.unreliable);
        if (const auto look = session.seat ? room.game.open_look(*session.seat) : std::nullopt)
            connections_.send(*session.peer, Channel::unreliable, *look);

        const Update extra{.input_ack = update.input_ack};
        if (selection.reliable.included != 0)
            send_update(room, *session.peer, Channel::reliable, extra, selection.reliable);
        for (const DeltaSet set : selection.backlog) {
            if (set.included != 0) send_update(room, *session.peer, Channel::unreliable, extra, set);
        }
    }
}

void Server::send_update(const Room& room, PeerId peer, Channel channel, Update update, DeltaSet set) {
    gather(room.game.history(), set, deltas_);
    update.tick = set.tick;
    update.included = set.included;
    update.deltas = deltas_;
    connections_.send(peer, channel, update);
}

void Server::send_away(Room& room, const Refusal& refusal) {
    while (!room.sessions.empty()) sessions_.dismiss(room.sessions.front(), refusal);
}

void Server::say(std::string_view text) {
    const Chat notice{.text = clean_text(text, max_chat_characters)};
    for (const Room& room : rooms_.rooms()) sessions_.tell(room, notice);
}

bool Server::dismiss(PlayerId player, const Refusal& refusal) {
    Session* found = sessions_.find(player);
    if (found != nullptr) sessions_.dismiss(*found, refusal);
    return found != nullptr;
}

bool Server::mute(PlayerId player, bool muted) {
    const Session* found = sessions_.find(player);
    if (found == nullptr) return false;
    if (muted) {
        muted_.insert(found->identity);
    } else {
        muted_.erase(found->identity);
    }
    return true;
}

void Server::drain() {
    sessions_.stop_admitting({Reason::shutting_down, "The server is shutting down and takes no new players."});
    for (Room& room : rooms_.rooms()) sessions_.set_paused(room, false);
}

void Server::shut_down() {
    const Refusal farewell{Reason::shutting_down, "The server has shut down."};
    sessions_.stop_admitting(farewell);
    for (Room& room : rooms_.rooms()) send_away(room, farewell);
    rooms_.close_empty_rooms();
}

std::vector<PlayerReport> Server::players() const {
    std::vector<PlayerReport> reports;
    for (const Room& room : rooms_.rooms()) {
        for (const Session& session : room.sessions) {
            reports.push_back({session.id, session.name, session.identity, session.address, room.name, !session.seat,
                               session.away(now_), muted_.contains(session.identity),
                               session.seat ? room.game.world().seats[session.seat->value].score : 0});
        }
    }
    return reports;
}

std::vector<RoomReport> Server::rooms() const {
    std::vector<RoomReport> reports;
    for (const Room& room : rooms_.rooms()) {
        const World& world = room.game.world();
        reports.push_back({room.name, room.listed, world.setup.mode, world.round.phase,
                           static_cast<int>(room.sessions.size()), room.game.bots(), world.setup.seats,
                           room.party.has_value()});
    }
    return reports;
}

const World* Server::world_of(PlayerId player) const {
    const Session* found = sessions_.find(player);
    return found != nullptr ? &found->room->game.world() : nullptr;
}

}  // namespace snake
