#include "server/core/session_manager.hpp"

#include <utility>

#include <fmt/format.h>

#include "server/core/names.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

RoundResult cut_for_sending(RoundResult result) {
    result.places.resize(std::min(result.places.size(), max_sent_places));
    return result;
}

}  // namespace

SessionManager::SessionManager(const ServerSettings& settings, ConnectionManager& connections,
                               RoomManager& room_manager, Services& services, Counters& counters)
    : settings_{&settings},
      connections_{&connections},
      rooms_{&room_manager},
      services_{&services},
      counters_{&counters} {}

void SessionManager::join(PeerId peer, const Join& join, const ScreenInfo* screen, Time now) {
    const ConnectionManager::Caller caller = connections_->caller(peer);
    const auto existing = by_token_.find({caller.identity, join.token});
    if (auto ban = services_->ban_on(caller.identity, caller.address.ip)) {
        connections_->refuse(peer, {Reason::banned, std::move(*ban)});
    } else if (existing != by_token_.end()) {
        resume(*existing->second, peer, screen, now);
    } else if (connections_->check_password(peer, join.password)) {
        admit(peer, join, screen, now);
    }
}

void SessionManager::resume(Session& session, PeerId peer, const ScreenInfo* screen, Time now) {
    const ConnectionManager::Caller caller = connections_->caller(peer);
    if (protocol_for(session.room->game.settings()) > caller.protocol)
        return connections_->refuse(peer, too_old_for(session.room->name));
    hang_up(session);
    if (screen != nullptr) session.screen = screen->secret;  // a restarted client has a new one
    attach(session, peer, now);
    ++counters_->resumes;
    log(session, "resumed from " + to_string(caller.address));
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

void SessionManager::admit(PeerId peer, const Join& join, const ScreenInfo* screen, Time now) {
    const ConnectionManager::Caller caller = connections_->caller(peer);
    if (const auto refusal = lack_of_space(caller.address.ip.subscriber())) return connections_->refuse(peer, *refusal);
    const auto choice = rooms_->room_for(join, screen, caller.protocol, now);
    if (const auto* refusal = std::get_if<Refusal>(&choice)) return connections_->refuse(peer, *refusal);
    Room& room = *std::get<Room*>(choice);
    if (!room.party) return seat(room, peer, join, screen, now);

    if (room.party->removed.contains(caller.identity) ||
        (screen != nullptr && room.party->removed_screens.contains(screen->secret)))
        return connections_->refuse(peer, {Reason::kicked, "The leader has removed you from this party."});

    // Someone who closed the page and opened the link again has a new token, and still gets their own seat back.
    const std::string folded = fold_text(clean_text(join.name, max_name_characters));
    const auto own = std::ranges::find_if(room.sessions, [&](const Session& session) {
        return session.identity == caller.identity && session.folded_name == folded && session.away(now) &&
               session.seat.has_value() != join.spectate;
    });
    if (own == room.sessions.end()) return seat(room, peer, join, screen, now);
    by_token_.erase({own->identity, std::exchange(own->token, join.token)});
    by_token_[{own->identity, own->token}] = &*own;
    resume(*own, peer, screen, now);
}

void SessionManager::seat(Room& room, PeerId peer, const Join& join, const ScreenInfo* screen, Time now) {
    const ConnectionManager::Caller caller = connections_->caller(peer);
    const std::string name = distinct_name(join.name, [&](const std::string& folded) {
        return std::ranges::find(room.sessions, folded, &Session::folded_name) != room.sessions.end();
    });
    if (!room.party) set_paused(room, false);
    Session& session = room.sessions.emplace_back(Session{.id = PlayerId{++last_id_},
                                                          .identity = caller.identity,
                                                          .token = join.token,
                                                          .name = name,
                                                          .folded_name = fold_text(name),
                                                          .room = &room,
                                                          .joined_from = caller.address.ip.subscriber(),
                                                          .joined_at = now});
    if (screen != nullptr) {
        session.screen = screen->secret;
        Session& first = *std::ranges::find(room.sessions, session.screen, &Session::screen);
        const int expected =
            &first == &session ? std::min<int>(screen->players, max_screen_players) : first.players_to_follow;
        if (!join.spectate) first.players_to_follow = std::max(0, expected - 1);
    }
    if (!join.spectate) session.seat = room.game.seat_person(name, caller.identity);
    by_token_[{session.identity, session.token}] = &session;
    appoint_leader(room, now);
    attach(session, peer, now);
    ++counters_->joins;
    log(session, fmt::format("joined room {}{} from {} with identity {}", quote(room.name),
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
    if (session.room->party) session.room->changed = true;
    greet(session, peer);
}

void SessionManager::greet(const Session& session, PeerId peer) {
    const RoomGame& game = session.room->game;
    connections_->send(peer, Channel::reliable,
                       Welcome{{run_, static_cast<std::uint32_t>(session.id)},
                               session.seat,
                               session.name,
                               session.room->name,
                               clean_text(settings_->name, max_server_name_characters),
                               settings_->public_url});
    if (game.paused()) connections_->send(peer, Channel::reliable, Pause{true});
    const std::optional<RoomState> state = state_of(*session.room);
    if (session.protocol >= party_protocol) {
        if (state) connections_->send(peer, Channel::reliable, *state);
        if (game.result()) connections_->send(peer, Channel::reliable, cut_for_sending(*game.result()));
    } else if (!session.room->summary.empty()) {
        connections_->send(peer, Channel::reliable, Chat{.text = session.room->summary});
    }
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

// A leader who holds nobody up, being in the lobby or alone, may stay away for long.
Duration SessionManager::seat_time(const Session& session) const {
    const Room& room = *session.room;
    const bool spared = leads(session) && (room.game.waiting() || std::ranges::all_of(room.sessions, leads));
    return std::max<Duration>(settings_->lag.seat_time, spared ? limits::leader_seat_time : Duration{});
}

void SessionManager::check_presence(Room& room, Time now) {
    checked_at_ = now;
    for (auto place = room.sessions.begin(); place != room.sessions.end();) {
        Session& session = *place++;
        if (session.seat) room.game.set_away(*session.seat, session.away(now));
        if (session.away(now) && now - session.heard_at > limits::away_after + seat_time(session))
            remove(session, "it did not come back in time");
    }
}

void SessionManager::remove(Session& session, std::string_view why) {
    log(session, fmt::format("left: {}", why));
    hang_up(session);
    Room& room = *session.room;
    if (session.seat) room.game.unseat(*session.seat);
    by_token_.erase({session.identity, session.token});
    const PlayerId id = session.id;
    room.sessions.remove_if([&](const Session& one) { return one.id == id; });
    if (!room.party) return;
    room.changed = true;
    if (room.party->leader != id) return;
    room.party->leader.reset();
    appoint_leader(room, checked_at_);
    set_paused(room, false);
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

void SessionManager::tell(const Room& room, const ServerMessage& message, std::uint16_t oldest, std::uint16_t newest) {
    for (const Session& session : room.sessions) {
        if (session.peer && session.protocol >= oldest && session.protocol <= newest)
            connections_->send(*session.peer, Channel::reliable, message);
    }
}

void SessionManager::tell_state(Room& room) {
    const std::optional<RoomState> state = std::exchange(room.changed, false) ? state_of(room) : std::nullopt;
    if (!state) return;
    tell(room, *state, party_protocol);
    const std::string summary = clean_text(summary_of(room, *state), max_chat_characters);
    if (std::exchange(room.summary, summary) != summary && !summary.empty())
        tell(room, Chat{.text = summary}, oldest_protocol, party_protocol - 1);
}

void SessionManager::tell_result(const Room& room) {
    if (const auto& result = room.game.result()) tell(room, cut_for_sending(*result), party_protocol);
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
