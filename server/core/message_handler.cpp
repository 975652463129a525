#include "server/core/message_handler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/core/party_settings.hpp"

namespace snake {
namespace {

// The set phrase that someone has typed, whatever its case and its last sign. Empty if it is none.
std::string_view phrase_in(std::string_view text) {
    const auto bare = [](std::string_view words) {
        return fold_text(words.substr(0, words.find_last_not_of("!?. ") + 1));
    };
    const auto phrase = std::ranges::find(set_phrases, bare(text), bare);
    return phrase != set_phrases.end() ? *phrase : "";
}

}  // namespace

MessageHandler::MessageHandler(const ServerSettings& settings, SessionManager& sessions, RoomManager& rooms,
                               Broadcaster& broadcaster, Enquiries& enquiries, Services& services, Counters& counters)
    : settings_{&settings},
      sessions_{&sessions},
      rooms_{&rooms},
      broadcaster_{&broadcaster},
      enquiries_{&enquiries},
      services_{&services},
      counters_{&counters} {}

void MessageHandler::handle(PeerId peer, bool accepted, const ClientMessage& message, Time now) {
    now_ = now;
    if (Session* session = sessions_->on(peer)) {
        session->heard_at = now;
        std::visit([&](const auto& kind) { on(*session, kind); }, message);
    } else if (accepted) {  // an enquirer
        if (const auto* asked = std::get_if<AskScores>(&message)) enquiries_->ask(peer, *asked);
        if (const auto* asked = std::get_if<AskReplay>(&message)) enquiries_->ask(peer, *asked, now);
    } else if (const auto* join = std::get_if<Join>(&message)) {
        sessions_->join(peer, *join, nullptr, now);
    } else if (const auto* person = std::get_if<ScreenJoin>(&message)) {
        sessions_->join(peer, person->join, &person->screen, now);
    } else {
        ++counters_->rejected_packets;
    }
}

void MessageHandler::set_muted(const PublicKey& identity, bool muted) {
    if (muted) {
        muted_.insert(identity);
    } else {
        muted_.erase(identity);
    }
}

void MessageHandler::on(Session& session, const Input& input, std::optional<Tick> look) {
    if (input.sequence <= session.sequence) return;  // overtaken by a newer one
    RoomGame& game = session.room->game;
    session.sequence = input.sequence;
    session.until_update = {};
    session.delta_sender.acknowledge(input, game.world().tick);
    if (session.seat) game.seating().input_buffer(*session.seat).receive(input, look);
}

void MessageHandler::on(Session& session, const Say& say) {
    Room& room = *session.room;
    if (settings_->chat == ChatMode::off) return object(session, "Chat is off on this server.");
    if (muted(session.key.identity)) return object(session, "You are muted on this server.");
    if (room.party && room.party->muted(session.key)) return object(session, "The leader has muted you.");
    if (!session.chat.spend(limits::chat, now_) || !room.chat.spend(limits::room_chat, now_))
        return object(session, "Too much chat at once: that line was not sent.");
    std::string text = clean_text(say.text, max_chat_characters);
    if (text.empty()) return;
    if (settings_->chat == ChatMode::phrases) text = phrase_in(text);
    if (text.empty())
        return object(session, fmt::format("Only these can be said here: {}", fmt::join(set_phrases, " ")));
    if (settings_->blocked_words.found_in(text))
        return object(session, "That line has a word that this server does not allow, and was not sent.");
    broadcaster_->tell(room, Chat{session.name, text});
}

void MessageHandler::on(Session& session, const Pause& pause) {
    Room& room = *session.room;
    const bool alone = session.seat && room.is_all_at(session.couch);
    const bool entitled = alone || (room.party && room.party->in_charge(session));
    if (!pause.paused) {
        if (entitled || !room.party) room.game.set_paused(false);
    } else if (!entitled) {
        object(session, room.party ? "Only the leader can pause a party."
                                   : "Only the one person in a room can pause it, and spectators count.");
    } else if (!sessions_->admitting()) {
        object(session, "No pausing now: the server is shutting down.");
    } else if (room.stopped() || room.game.world().round.number == 0) {
        object(session, "No round is on, so there is nothing to pause.");
    } else if (session.pauses.spend(limits::pauses, now_)) {
        room.game.set_paused(true);
    }
}

void MessageHandler::on(Session& session, Request request) {
    switch (request) {
        case Request::leave: sessions_->remove(session, "it quit"); break;
        case Request::wake:
            if (session.seat) session.room->game.seating().wake(*session.seat);
            break;
        case Request::keyframe: repair(session); break;
    }
}

// A replica that disagrees is a bug in the game, or a client that lies.
void MessageHandler::repair(Session& session) {
    if (!session.keyframes.spend(limits::keyframes, now_)) {
        sessions_->dismiss(session,
                           {Reason::other, "Your game keeps disagreeing with the server's. Is it the same version?"});
        return;
    }
    ++counters_->desyncs;
    session.delta_sender.request_keyframe();
    services_->log(Severity::warning, fmt::format("desync: {} in room {} at tick {}", quote(session.name),
                                                  quote(session.room->name), session.room->game.world().tick.value));
}

void MessageHandler::on(Session& session, const ChooseColour& choice) {
    if (session.seat) session.room->set_colour(*session.seat, choice.colour);
}

void MessageHandler::on(Session& session, const PadLead& pad) {
    if (auto& party = session.room->party) party->set_pad_lead(session.key, pad.lead_ms);
}

void MessageHandler::on(Session& session, const PartyOptions& options) {
    Room& room = *session.room;
    if (!room.party) return object(session, "This room is not a party.");
    carry_out(room.party->choose(session, within_limits(options, *settings_), room.stopped()), session);
}

void MessageHandler::on(Session& session, const PartyCommand& command) {
    Room& room = *session.room;
    if (!room.party) return object(session, "This room is not a party.");
    carry_out(room.party->obey(session, command, room.stopped(), now_), session);
}

void MessageHandler::carry_out(const Ruling& ruling, Session& sender) {
    Room& room = *sender.room;
    if (!ruling.objection.empty()) return object(sender, ruling.objection);
    if (ruling.order && !sessions_->admitting()) return object(sender, "The server is shutting down.");
    if (ruling.order) room.order(*ruling.order);
    if (ruling.team) room.game.seating().set_team(ruling.team->first, ruling.team->second);
    if (ruling.new_options) room.reconfigure(settings_for(room.party.value().options(), *settings_));
    if (ruling.new_code) rooms_->renew_code(room);
    for (const PlayerId id : ruling.removed) {
        if (Session* member = sessions_->find(id))
            sessions_->dismiss(*member, {Reason::kicked, "The leader has removed you from this party."});
    }
}

}  // namespace snake
