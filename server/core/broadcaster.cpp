#include "server/core/broadcaster.hpp"

#include "server/core/room_summary.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

RoundResult cut_for_sending(RoundResult result) {
    result.places.resize(std::min(result.places.size(), max_sent_places));
    return result;
}

// True for a client that cannot be shown all of the state, and is told it by chat.
bool needs_summary(const Session& session, const RoomState& state) {
    return session.protocol < (state.cup ? cup_protocol : party_protocol);
}

// Nothing moves in a lobby or a pause, so there an update only answers an input.
bool is_due_update(const Room& room, Session& session) {
    constexpr Ticks longest_gap{10};  // for a hidden tab, whose inputs are too few to keep it within the delta window
    const bool still = session.protocol >= still_protocol && (room.stopped() || room.game.paused());
    if (still && --session.until_update > Ticks{0}) return false;
    session.until_update = longest_gap;
    return true;
}

}  // namespace

void Broadcaster::tell(const Session& session, const ServerMessage& message) {
    if (session.peer) connections_->send(*session.peer, Channel::reliable, message);
}

void Broadcaster::tell(const Room& room, const ServerMessage& message, std::uint16_t oldest) {
    for (const Session& session : room.sessions) {
        if (session.protocol >= oldest) tell(session, message);
    }
}

void Broadcaster::tell_colours(const Session& session, const Colours& colours) {
    if (session.protocol >= cup_protocol && session.couch.has_screen()) tell(session, colours);
}

void Broadcaster::brief(const Session& session) {
    const Room& room = *session.room;
    if (room.told.paused) tell(session, Pause{true});
    tell_colours(session, room.game.seating().colours());
    const std::optional<RoomState> state = room.state();
    if (state && needs_summary(session, *state) && !room.told.summary.empty())
        tell(session, Chat{.text = room.told.summary});
    if (session.protocol < party_protocol) return;
    if (state) tell(session, *state);
    if (const auto& result = room.game.result()) tell(session, cut_for_sending(*result));
}

void Broadcaster::tell_result(const Room& room) {
    if (const auto& result = room.game.result()) tell(room, cut_for_sending(*result), party_protocol);
}

void Broadcaster::tell_state(Room& room) {
    const std::optional<RoomState> state = room.take_change() ? room.state() : std::nullopt;
    if (!state) return;
    tell(room, *state, party_protocol);
    const std::string summary = clean_text(summary_of(*state), max_chat_characters);
    if (std::exchange(room.told.summary, summary) == summary || summary.empty()) return;
    for (const Session& session : room.sessions) {
        if (needs_summary(session, *state)) tell(session, Chat{.text = summary});
    }
}

void Broadcaster::broadcast(Room& room) {
    if (const bool paused = room.game.paused(); std::exchange(room.told.paused, paused) != paused)
        tell(room, Pause{paused});
    if (const Colours colours = room.game.seating().take_new_colours(); !colours.seats.empty()) {
        for (const Session& session : room.sessions) tell_colours(session, colours);
    }
    tell_state(room);
    send_world(room);
}

void Broadcaster::send_world(Room& room) {
    const World& world = room.game.world();
    Update update;
    if (world.tick - room.told.hash_at >= std::chrono::seconds{1}) {
        room.told.hash_at = world.tick;
        update.hash = hash_of(world);
    }
    Bytes keyframe;
    for (Session& session : room.sessions) {
        if (!session.peer) continue;
        if (session.delta_sender.needs_keyframe(room.game.history())) {
            if (keyframe.empty()) keyframe = encode(ServerMessage{keyframe_of(world)});
            connections_->send_encoded(*session.peer, Channel::reliable, keyframe);
            session.delta_sender.sent_keyframe(world.tick);
            ++counters_->keyframes;
        }
        if (!is_due_update(room, session)) continue;
        const Selection selection = session.delta_sender.select(room.game.history());
        update.input_ack = static_cast<std::uint8_t>(session.sequence);
        send_update(room, *session.peer, Channel::unreliable, update, selection.unreliable);
        if (const auto look = session.seat ? room.game.open_look(*session.seat) : std::nullopt)
            connections_->send(*session.peer, Channel::unreliable, *look);

        const Update extra{.input_ack = update.input_ack};
        if (selection.reliable.included != 0)
            send_update(room, *session.peer, Channel::reliable, extra, selection.reliable);
        for (const DeltaSet set : selection.backlog) {
            if (set.included != 0) send_update(room, *session.peer, Channel::unreliable, extra, set);
        }
    }
}

void Broadcaster::send_update(const Room& room, PeerId peer, Channel channel, Update update, DeltaSet set) {
    gather(room.game.history(), set, deltas_);
    update.tick = set.tick;
    update.included = set.included;
    update.deltas = deltas_;
    connections_->send(peer, channel, update);
}

}  // namespace snake
