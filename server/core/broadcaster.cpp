#include "server/core/broadcaster.hpp"

#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

RoundResult cut_for_sending(RoundResult result) {
    result.places.resize(std::min(result.places.size(), max_sent_places));
    return result;
}

// Whether anything moved or happened on the newest tick.
bool has_news(const RoomGame& game) {
    static const Bytes empty_delta = encode(Delta{});
    const World& world = game.world();
    return game.history().at(world.tick) != empty_delta || std::ranges::any_of(world.seats, [&](const Seat& seat) {
               return seat.snake && seat.snake->stepped_at == world.tick;
           });
}

}  // namespace

void Broadcaster::tell(const Session& session, const ServerMessage& message) {
    if (session.peer) connections_->send(*session.peer, Channel::reliable, message);
}

void Broadcaster::tell(const Room& room, const ServerMessage& message) {
    const Bytes encoded = encode(message);
    for (const Session& session : room.sessions) {
        if (session.peer) connections_->send_encoded(*session.peer, Channel::reliable, encoded);
    }
}

void Broadcaster::brief(const Session& session) {
    const Room& room = *session.room;
    if (room.told.paused) tell(session, Pause{true});
    if (!room.told.guards.all.empty()) tell(session, room.told.guards);
    if (room.has_standings()) tell(session, room.state());
    if (const auto& result = room.game.result()) tell(session, cut_for_sending(*result));
}

void Broadcaster::tell_result(const Room& room) {
    if (const auto& result = room.game.result()) tell(room, cut_for_sending(*result));
}

void Broadcaster::broadcast(Room& room) {
    if (const bool paused = room.game.paused(); std::exchange(room.told.paused, paused) != paused)
        tell(room, Pause{paused});
    if (room.take_change() && room.has_standings()) tell(room, room.state());
    if (Guards guards = room.game.guards(); guards != room.told.guards)
        tell(room, room.told.guards = std::move(guards));
    send_world(room);
}

void Broadcaster::send_world(Room& room) {
    const World& world = room.game.world();
    const bool news = has_news(room.game);
    const bool still = room.stopped() || room.game.paused();
    Update update;
    if (news && world.tick - room.told.hash_at >= std::chrono::seconds{1}) {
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
        if (!session.update_pacer.should_send(world.tick, news || session.delta_sender.has_leftovers(), still))
            continue;
        session.update_pacer.stamp(update);
        const Selection selection = session.delta_sender.select(room.game.history());
        update.input_ack = static_cast<std::uint8_t>(session.sequence);
        send_update(room, *session.peer, Channel::unreliable, update, selection.unreliable);
        for (const Player* player : session.players) {
            if (const auto look = player->seat ? room.game.open_look(*player->seat) : std::nullopt)
                connections_->send(*session.peer, Channel::unreliable,
                                   LastLook{look->epoch, look->step, look->tick, player->slot});
        }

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
