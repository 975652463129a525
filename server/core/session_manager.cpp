#include "server/core/session_manager.hpp"

#include <utility>

#include <fmt/format.h>

#include "server/core/names.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {

Roster::Roster(const ServerSettings& settings, Door& door, Lobby& lobby, Services& services, Counters& counters)
    : settings_{&settings}, door_{&door}, lobby_{&lobby}, services_{&services}, counters_{&counters} {}

void Roster::join(PeerId peer, const Join& join, Time now) {
    const Door::Caller caller = door_->caller(peer);
    const auto held = by_token_.find({caller.identity, join.token});
    if (auto ban = services_->ban_on(caller.identity, caller.address.ip)) {
        door_->refuse(peer, {Reason::banned, std::move(*ban)});
    } else if (held != by_token_.end()) {
        hang_up(*held->second);
        attach(*held->second, peer, now);
        ++counters_->resumes;
        log(*held->second, "resumed from " + to_string(caller.address));
    } else if (door_->check_password(peer, join.password)) {
        admit(peer, join, now);
    }
}

std::optional<Refusal> Roster::lack_of_space(Ip ip) const {
    if (closed_) return closed_;
    if (std::ssize(by_token_) >= settings_->max_players) {
        return Refusal{Reason::full, fmt::format("The server is full: it takes {} players.", settings_->max_players)};
    }
    const auto from_there = [&](const auto& entry) { return entry.second->joined_from == ip; };
    if (std::ranges::count_if(by_token_, from_there) >= settings_->per_address) {
        return Refusal{Reason::full, fmt::format("The server is full for your address: it takes {} players from each.",
                                                 settings_->per_address)};
    }
    return std::nullopt;
}

void Roster::admit(PeerId peer, const Join& join, Time now) {
    const Door::Caller caller = door_->caller(peer);
    const std::optional<Refusal> refusal = lack_of_space(caller.address.ip);
    Room* room = refusal ? nullptr : lobby_->room_for(join.room, join.spectate);
    if (room == nullptr) {
        door_->refuse(peer,
                      refusal.value_or(Refusal{Reason::full, "The server is full: it cannot open another room."}));
        return;
    }

    const std::string name = distinct_name(join.name, [&](const std::string& folded) {
        return std::ranges::find(room->players, folded, &Player::folded_name) != room->players.end();
    });
    set_paused(*room, false);
    Player& player = room->players.emplace_back(Player{.id = PlayerId{++last_id_},
                                                       .identity = caller.identity,
                                                       .token = join.token,
                                                       .name = name,
                                                       .folded_name = fold_text(name),
                                                       .room = room,
                                                       .joined_from = caller.address.ip});
    if (!join.spectate) player.seat = room->match.seat_person(name, caller.identity);
    by_token_[{player.identity, player.token}] = &player;
    attach(player, peer, now);
    ++counters_->joins;
    log(player, fmt::format("joined room {}{} from {} with identity {}", quote(room->name),
                            join.spectate ? " to watch" : "", to_string(caller.address), to_hex(caller.identity)));
}

void Roster::attach(Player& player, PeerId peer, Time now) {
    by_peer_.resize(std::max(by_peer_.size(), static_cast<std::size_t>(peer) + 1));
    by_peer_[static_cast<std::size_t>(peer)] = &player;
    player.address = door_->caller(peer).address;
    player.peer = peer;
    player.sequence = 0;
    player.heard_at = now;
    player.stream = {};
    Match& match = player.room->match;
    if (player.seat) match.gate(*player.seat).forget_steering();

    door_->accept(peer);
    door_->send(peer, Channel::reliable,
                Welcome{{run_, static_cast<std::uint32_t>(player.id)},
                        player.seat,
                        player.name,
                        player.room->name,
                        clean_text(settings_->name, max_server_name_characters)});
    if (match.paused()) door_->send(peer, Channel::reliable, Pause{true});
}

void Roster::detach(PeerId peer, Time now) {
    Player* player = on(peer);
    if (player == nullptr) return;
    by_peer_[static_cast<std::size_t>(peer)] = nullptr;
    player->peer.reset();
    player->heard_at = std::min(player->heard_at, now - limits::away_after);
    log(*player, "lost its connection");
}

void Roster::hang_up(Player& player) {
    const std::optional<PeerId> peer = std::exchange(player.peer, std::nullopt);
    if (!peer) return;
    by_peer_[static_cast<std::size_t>(*peer)] = nullptr;
    door_->close(*peer);
}

void Roster::check_presence(Room& room, Time now) {
    for (auto place = room.players.begin(); place != room.players.end();) {
        Player& player = *place++;
        if (player.seat) room.match.set_away(*player.seat, player.away(now));
        if (now - player.heard_at > limits::away_after + settings_->lag.seat_time)
            remove(player, "it did not come back in time");
    }
}

void Roster::remove(Player& player, std::string_view why) {
    log(player, fmt::format("left: {}", why));
    hang_up(player);
    Room& room = *player.room;
    if (player.seat) room.match.unseat(*player.seat);
    by_token_.erase({player.identity, player.token});
    room.players.remove_if([&](const Player& one) { return &one == &player; });
}

void Roster::dismiss(Player& player, const Refusal& refusal) {
    if (const std::optional<PeerId> peer = std::exchange(player.peer, std::nullopt)) {
        by_peer_[static_cast<std::size_t>(*peer)] = nullptr;
        door_->refuse(*peer, refusal);
    }
    remove(player, quote(refusal.text));
}

void Roster::set_paused(Room& room, bool paused) {
    if (room.match.paused() == paused) return;
    room.match.set_paused(paused);
    tell(room, Pause{paused});
}

void Roster::tell(const Room& room, const ServerMessage& message) {
    const Bytes encoded = encode(message);
    for (const Player& player : room.players) {
        if (player.peer) door_->send_encoded(*player.peer, Channel::reliable, encoded);
    }
}

Player* Roster::on(PeerId peer) const {
    const auto index = static_cast<std::size_t>(peer);
    return index < by_peer_.size() ? by_peer_[index] : nullptr;
}

Player* Roster::find(PlayerId id) const {
    const auto found = std::ranges::find_if(by_token_, [&](const auto& entry) { return entry.second->id == id; });
    return found != by_token_.end() ? found->second : nullptr;
}

void Roster::log(const Player& player, std::string_view what) {
    services_->log(Severity::info,
                   fmt::format("player {} {} {}", static_cast<std::uint32_t>(player.id), quote(player.name), what));
}

}  // namespace snake
