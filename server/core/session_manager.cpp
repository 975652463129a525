#include "server/core/session_manager.hpp"

#include <utility>

#include <fmt/format.h>

#include "server/core/names.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {

SessionManager::SessionManager(const ServerSettings& settings, ConnectionManager& connections,
                               RoomManager& room_manager, Services& services, Counters& counters)
    : settings_{&settings},
      connections_{&connections},
      rooms_{&room_manager},
      services_{&services},
      counters_{&counters} {}

void SessionManager::join(PeerId peer, const Join& join, Time now) {
    const ConnectionManager::Caller caller = connections_->caller(peer);
    const auto existing = by_token_.find({caller.identity, join.token});
    if (auto ban = services_->ban_on(caller.identity, caller.address.ip)) {
        connections_->refuse(peer, {Reason::banned, std::move(*ban)});
    } else if (existing != by_token_.end() && existing->second->room->game.settings().protocol > caller.protocol) {
        connections_->refuse(peer, too_old_for(existing->second->room->name));
    } else if (existing != by_token_.end()) {
        hang_up(*existing->second);
        attach(*existing->second, peer, now);
        ++counters_->resumes;
        log(*existing->second, "resumed from " + to_string(caller.address));
    } else if (connections_->check_password(peer, join.password)) {
        admit(peer, join, now);
    }
}

std::optional<Refusal> SessionManager::lack_of_space(Ip ip) const {
    if (closed_) return closed_;
    if (std::ssize(by_token_) >= settings_->max_players) {
        return Refusal{Reason::full,
                       "The server is full: it takes " + count_of(settings_->max_players, "player") + "."};
    }
    const auto from_there = [&](const auto& entry) { return entry.second->joined_from == ip; };
    if (std::ranges::count_if(by_token_, from_there) >= settings_->per_address) {
        return Refusal{Reason::full, "The server is full for your address: it takes " +
                                         count_of(settings_->per_address, "player") + " from each."};
    }
    return std::nullopt;
}

void SessionManager::admit(PeerId peer, const Join& join, Time now) {
    const ConnectionManager::Caller caller = connections_->caller(peer);
    if (const auto refusal = lack_of_space(caller.address.ip.subscriber())) return connections_->refuse(peer, *refusal);
    const auto choice = rooms_->room_for(join.room, join.spectate, caller.protocol);
    if (const auto* refusal = std::get_if<Refusal>(&choice)) return connections_->refuse(peer, *refusal);
    Room* room = std::get<Room*>(choice);

    const std::string name = distinct_name(join.name, [&](const std::string& folded) {
        return std::ranges::find(room->sessions, folded, &Session::folded_name) != room->sessions.end();
    });
    set_paused(*room, false);
    Session& session = room->sessions.emplace_back(Session{.id = PlayerId{++last_id_},
                                                           .identity = caller.identity,
                                                           .token = join.token,
                                                           .name = name,
                                                           .folded_name = fold_text(name),
                                                           .room = room,
                                                           .joined_from = caller.address.ip.subscriber()});
    if (!join.spectate) session.seat = room->game.seat_person(name, caller.identity);
    by_token_[{session.identity, session.token}] = &session;
    attach(session, peer, now);
    ++counters_->joins;
    log(session, fmt::format("joined room {}{} from {} with identity {}", quote(room->name),
                             join.spectate ? " to watch" : "", to_string(caller.address), to_hex(caller.identity)));
}

void SessionManager::attach(Session& session, PeerId peer, Time now) {
    by_peer_.resize(std::max(by_peer_.size(), static_cast<std::size_t>(peer) + 1));
    by_peer_[static_cast<std::size_t>(peer)] = &session;
    session.address = connections_->caller(peer).address;
    session.peer = peer;
    session.protocol = connections_->caller(peer).protocol;
    session.sequence = 0;
    session.heard_at = now;
    session.delta_sender = {};
    RoomGame& game = session.room->game;
    if (session.seat) game.input_buffer(*session.seat).reset(session.protocol);
    connections_->accept(peer);
    connections_->send(peer, Channel::reliable,
                       Welcome{{run_, static_cast<std::uint32_t>(session.id)},
                               session.seat,
                               session.name,
                               session.room->name,
                               clean_text(settings_->name, max_server_name_characters)});
    if (game.paused()) connections_->send(peer, Channel::reliable, Pause{true});
}

void SessionManager::detach(PeerId peer, Time now) {
    Session* session = on(peer);
    if (session == nullptr) return;
    by_peer_[static_cast<std::size_t>(peer)] = nullptr;
    session->peer.reset();
    session->heard_at = std::min(session->heard_at, now - limits::away_after);
    log(*session, "lost its connection");
}

void SessionManager::hang_up(Session& session) {
    const std::optional<PeerId> peer = std::exchange(session.peer, std::nullopt);
    if (!peer) return;
    by_peer_[static_cast<std::size_t>(*peer)] = nullptr;
    connections_->close(*peer);
}

void SessionManager::check_presence(Room& room, Time now) {
    for (auto place = room.sessions.begin(); place != room.sessions.end();) {
        Session& session = *place++;
        if (session.seat) room.game.set_away(*session.seat, session.away(now));
        if (now - session.heard_at > limits::away_after + settings_->lag.seat_time)
            remove(session, "it did not come back in time");
    }
}

void SessionManager::remove(Session& session, std::string_view why) {
    log(session, fmt::format("left: {}", why));
    hang_up(session);
    Room& room = *session.room;
    if (session.seat) room.game.unseat(*session.seat);
    by_token_.erase({session.identity, session.token});
    room.sessions.remove_if([&](const Session& one) { return &one == &session; });
}

void SessionManager::dismiss(Session& session, const Refusal& refusal) {
    if (const std::optional<PeerId> peer = std::exchange(session.peer, std::nullopt)) {
        by_peer_[static_cast<std::size_t>(*peer)] = nullptr;
        connections_->refuse(*peer, refusal);
    }
    remove(session, quote(refusal.text));
}

void SessionManager::set_paused(Room& room, bool paused) {
    if (room.game.paused() == paused) return;
    room.game.set_paused(paused);
    tell(room, Pause{paused});
}

void SessionManager::tell(const Room& room, const ServerMessage& message) {
    const Bytes encoded = encode(message);
    for (const Session& session : room.sessions) {
        if (session.peer) connections_->send_encoded(*session.peer, Channel::reliable, encoded);
    }
}

Session* SessionManager::on(PeerId peer) const {
    const auto index = static_cast<std::size_t>(peer);
    return index < by_peer_.size() ? by_peer_[index] : nullptr;
}

Session* SessionManager::find(PlayerId id) const {
    const auto found = std::ranges::find_if(by_token_, [&](const auto& entry) { return entry.second->id == id; });
    return found != by_token_.end() ? found->second : nullptr;
}

void SessionManager::log(const Session& session, std::string_view what) {
    services_->log(Severity::info,
                   fmt::format("player {} {} {}", static_cast<std::uint32_t>(session.id), quote(session.name), what));
}

}  // namespace snake
