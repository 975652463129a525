#include "server/core/message_handler.hpp"

#include <fmt/format.h>

#include "server/core/party_settings.hpp"

namespace snake {

MessageHandler::MessageHandler(const ServerSettings& settings, SessionManager& sessions, RoomManager& rooms,
                               Broadcaster& broadcaster, Services& services, Counters& counters)
    : settings_{&settings},
      sessions_{&sessions},
      rooms_{&rooms},
      broadcaster_{&broadcaster},
      services_{&services},
      counters_{&counters} {}

void MessageHandler::handle(Session& session, const ClientMessage& message, Time now) {
    now_ = now;
    session.heard_at = now;
    if (!std::holds_alternative<Input>(message)) ++session.requests;
    std::visit([&](const auto& kind) { on(session, kind); }, message);
}

void MessageHandler::on(Session& session, const Input& input) {
    if (input.sequence <= session.sequence) return;  // overtaken by a newer one
    RoomGame& game = session.room->game;
    session.sequence = input.sequence;
    session.update_pacer.note_input(input);
    session.delta_sender.acknowledge(input, game.world().tick);
    const Tick seen = input.ack_tick + std::min(input.silence, longest_silence);
    for (const Player* player : session.players) {
        const std::optional<TurnInput>& turns = input.turn_inputs[player->slot];
        if (turns && player->seat) game.seating().input_buffer(*player->seat).receive(*turns, seen);
    }
}

void MessageHandler::on(Session& session, const Saved& saved) {
    for (Player* player : session.players) {
        if (player->slot == saved.slot) player->saved = saved;
    }
}

void MessageHandler::on(Session& session, const Say& say) {
    Room& room = *session.room;
    const Player& speaker = session.first();
    if (settings_->chat == ChatMode::off) return object(session, NoticeCode::chat_off);
    if (const auto muted = sessions_->why_muted(session)) return object(session, *muted);
    if (!session.chat.spend(limits::chat, now_) || !room.chat.spend(limits::room_chat, now_))
        return object(session, NoticeCode::too_much_chat);
    const Say said{say.phrase ? "" : clean_text(say.text, max_chat_characters), say.phrase};
    if (said.in_english().empty()) return;
    if (settings_->chat == ChatMode::phrases && !said.phrase) return object(session, NoticeCode::phrases_only);
    if (settings_->blocked_words.found_in(said.in_english())) return object(session, NoticeCode::word_blocked);
    broadcaster_->tell(room, Chat{speaker.id, speaker.name, said});
}

void MessageHandler::on(Session& session, const Pause& pause) {
    Room& room = *session.room;
    const bool alone = session.first().seat && room.sessions.size() == 1;
    const bool entitled = alone || (room.party && room.party->in_charge(session.first()));
    if (!pause.paused) {
        if (entitled || !room.party) room.game.set_paused(false);
    } else if (!entitled) {
        object(session, room.party ? NoticeCode::leader_only : NoticeCode::not_alone);
    } else if (!sessions_->admitting()) {
        object(session, NoticeCode::draining);
    } else if (room.stopped() || room.game.world().round.number == 0) {
        object(session, NoticeCode::nothing_to_pause);
    } else if (session.pauses.spend(limits::pauses, now_)) {
        room.game.set_paused(true);
    }
}

void MessageHandler::on(Session& session, Request request) {
    switch (request) {
        case Request::leave: sessions_->remove(session, Presence::left, "it quit", now_); break;
        case Request::wake:
            for (const Player* player : session.players) {
                if (player->seat) session.room->game.seating().wake(*player->seat);
            }
            break;
        case Request::keyframe: repair(session); break;
    }
}

// A replica that disagrees is a bug in the game, or a client that lies.
void MessageHandler::repair(Session& session) {
    if (!session.keyframes.spend(limits::keyframes, now_))
        return sessions_->dismiss(session, {NoticeCode::keeps_disagreeing}, now_);
    ++counters_->desyncs;
    session.delta_sender.request_keyframe();
    services_->log(Severity::warning, fmt::format("desync: {} in room {} at tick {}", quote(session.first().name),
                                                  quote(session.room->name), session.room->game.world().tick.value));
}

void MessageHandler::on(Session& session, const PartyOptions& options) {
    Room& room = *session.room;
    if (!room.party) return object(session, NoticeCode::no_party);
    carry_out(room.party->choose(session.first(), within_limits(options, *settings_), room.stopped()), session);
}

void MessageHandler::on(Session& session, const PartyCommand& command) {
    Room& room = *session.room;
    if (!room.party) return object(session, NoticeCode::no_party);
    carry_out(room.party->obey(session.first(), command, room.stopped(), now_), session);
}

void MessageHandler::carry_out(const Ruling& ruling, Session& sender) {
    Room& room = *sender.room;
    if (ruling.objection) return broadcaster_->tell(sender, *ruling.objection);
    if (ruling.order && !sessions_->admitting()) return object(sender, NoticeCode::draining);
    room.note_change();
    if (ruling.order) room.order(*ruling.order);
    if (ruling.team) room.game.seating().set_team(ruling.team->first, ruling.team->second);
    if (ruling.new_options) room.reconfigure(settings_for(room.party.value().state().options, *settings_));
    if (ruling.new_code) rooms_->renew_code(room);
    for (const PlayerId id : ruling.removed) {
        if (Session* member = sessions_->find(id)) sessions_->dismiss(*member, {NoticeCode::removed}, now_);
    }
}

}  // namespace snake
