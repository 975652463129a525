// What the server does with each message from a client.
#include <fmt/core.h>

#include "server/core/server.hpp"

namespace snake {

ServerInfo Server::describe(std::uint16_t protocol) {
    return {.protocol = protocol,
            .name = clean_text(settings_.name, max_server_name_characters),
            .needs_password = !settings_.password.empty(),
            .players = static_cast<std::uint16_t>(sessions_.size()),
            .max_players = static_cast<std::uint16_t>(settings_.max_players),
            .rooms = rooms_.listing(protocol)};
}

void Server::on_message(PeerId peer, const ClientMessage& message) {
    if (Session* session = sessions_.on(peer)) {
        session->heard_at = now_;
        std::visit([&](const auto& kind) { take(*session, kind); }, message);
    } else if (const auto* join = std::get_if<Join>(&message)) {
        sessions_.join(peer, *join, nullptr, now_);
    } else if (const auto* person = std::get_if<ScreenJoin>(&message)) {
        sessions_.join(peer, person->join, &person->screen, now_);
    } else {
        ++counters_.rejected_packets;
    }
}

void Server::take(Session& session, const Input& input, std::optional<Tick> look) {
    if (input.sequence <= session.sequence) return;  // overtaken by a newer one
    RoomGame& game = session.room->game;
    session.sequence = input.sequence;
    session.delta_sender.acknowledge(input, game.world().tick);
    if (session.seat) game.input_buffer(*session.seat).receive(input, look);
}

void Server::take(Session& /*session*/, const Join& /*again*/) { ++counters_.rejected_packets; }

void Server::take(Session& session, const Say& say) {
    if (muted_.contains(session.identity)) {
        reply(session, Chat{.text = "You are muted on this server."});
    } else if (const auto& party = session.room->party; party && party->muted.contains(session.identity)) {
        reply(session, Chat{.text = "The leader has muted you."});
    } else if (!session.chat.spend(limits::chat, now_) || !session.room->chat.spend(limits::room_chat, now_)) {
        reply(session, Chat{.text = "Too much chat at once: that line was not sent."});
    } else if (const std::string text = clean_text(say.text, max_chat_characters); !text.empty()) {
        sessions_.tell(*session.room, Chat{session.name, text});
    }
}

void Server::take(Session& session, const Pause& pause) {
    Room& room = *session.room;
    const auto at_this_screen = [&](const Session& other) { return session.shares_screen(other); };
    const bool alone = session.seat && std::ranges::all_of(room.sessions, at_this_screen);
    const bool entitled = alone || leads(session);
    if (room.party && !entitled) {
        if (pause.paused) reply(session, Chat{.text = "Only the leader can pause a party."});
    } else if (pause.paused && !entitled) {
        reply(session, Chat{.text = "Only the one person in a room can pause it, and spectators count."});
    } else if (pause.paused && !sessions_.admitting()) {
        reply(session, Chat{.text = "No pausing now: the server is shutting down."});
    } else if (pause.paused && (room.game.waiting() || room.game.world().round.number == 0)) {
        reply(session, Chat{.text = "No round is on, so there is nothing to pause."});
    } else if (!pause.paused || session.pauses.spend(limits::pauses, now_)) {
        sessions_.set_paused(room, pause.paused);
    }
}

void Server::take(Session& session, const AskScores& asked) {
    Scores scores{asked, services_->top_scores(asked)};
    if (session.protocol == 1) scores.rows.resize(std::min(scores.rows.size(), max_score_rows_in_protocol_1));
    reply(session, scores);
}

void Server::take(Session& session, Request request) {
    switch (request) {
        case Request::leave: sessions_.remove(session, "it quit"); break;
        case Request::wake:
            if (session.seat) session.room->game.wake(*session.seat);
            break;
        case Request::keyframe: repair(session); break;
    }
}

// A replica that disagrees is a bug in the game, or a client that lies.
void Server::repair(Session& session) {
    if (!session.keyframes.spend(limits::keyframes, now_)) {
        sessions_.dismiss(session,
                          {Reason::other, "Your game keeps disagreeing with the server's. Is it the same version?"});
        return;
    }
    ++counters_.desyncs;
    session.delta_sender.request_keyframe();
    services_->log(Severity::warning, fmt::format("desync: {} in room {} at tick {}", quote(session.name),
                                                  quote(session.room->name), session.room->game.world().tick.value));
}

void Server::reply(const Session& session, const ServerMessage& message) {
    if (session.peer) connections_.send(*session.peer, Channel::reliable, message);
}

}  // namespace snake
