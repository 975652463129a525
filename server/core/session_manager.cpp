#include "server/core/session_manager.hpp"

#include <utility>

#include <fmt/format.h>

#include "server/core/names.hpp"

namespace snake {
namespace {

std::string name_asked_for(const Applicant& applicant) {
    return fold_text(clean_text(applicant.join->name, max_name_characters));
}

// A key and a name that nobody in the room has, nor anybody whom its party remembers.
Player newcomer_to(const Room& room, const Applicant& applicant) {
    Player player{.key = {applicant.identity, name_asked_for(applicant)}};
    std::vector<const Player*> others;
    for (const Session& session : room.sessions) others.push_back(&session);
    if (room.party) {
        for (const Party::Person& person : room.party->people()) others.push_back(&person.player);
    }
    while (std::ranges::any_of(others, [&](const Player* other) { return other->key == player.key; }))
        ++player.key.twin;
    player.name = distinct_name(applicant.join->name, [&](const std::string& folded) {
        return std::ranges::find(others, folded, &Player::folded_name) != others.end();
    });
    player.folded_name = fold_text(player.name);
    return player;
}

// A party gives up its pickups for an older client, though a round that has them must end first.
std::optional<Refusal> make_playable(Room& room, std::uint16_t protocol) {
    if (room.protocol_needed() <= protocol) return std::nullopt;
    RoomSettings plainer = room.settings();
    plainer.setup.pickups = false;
    if (!room.party || protocol_for(plainer) > protocol) return too_old_for(room.name);
    if (room.party->drop_pickups()) room.reconfigure(std::move(plainer));
    if (room.protocol_needed() <= protocol) return std::nullopt;
    return Refusal{Reason::version,
                   "This round has pickups, which your version of the game cannot show. They are off from "
                   "the next one, so try again after this round."};
}

}  // namespace

SessionManager::SessionManager(const ServerSettings& settings, ConnectionManager& connections,
                               RoomManager& room_manager, Broadcaster& broadcaster, Services& services,
                               Counters& counters)
    : settings_{&settings},
      connections_{&connections},
      rooms_{&room_manager},
      broadcaster_{&broadcaster},
      services_{&services},
      counters_{&counters} {}

void SessionManager::join(PeerId peer, const Join& join, const ScreenInfo* screen, Time now) {
    const ConnectionManager::Caller caller = connections_->caller(peer);
    if (auto ban = services_->ban_on(caller.identity, caller.address.ip))
        return connections_->refuse(peer, {Reason::banned, std::move(*ban)});
    const Couch couch = screen != nullptr ? Couch{screen->secret} : Couch{++last_couch_};
    const Applicant applicant{&join, screen, peer, caller.identity, caller.protocol, couch};
    if (!by_token_.contains({caller.identity, join.token}) && !connections_->check_password(peer, join.password))
        return;

    if (join.enquires) {
        connections_->accept(peer);
        return connections_->send(peer, Channel::reliable, welcome_for(nullptr));
    }

    const std::optional<Known> known = recognise(applicant, now);
    const auto refusal =
        known && known->session != nullptr ? resume(*known->session, applicant, now) : admit(applicant, known, now);
    if (refusal) connections_->refuse(peer, *refusal);
}

// By the token first. Someone who closed the page and opened the link again has a new one, and is known by key and
// name.
std::optional<SessionManager::Known> SessionManager::recognise(const Applicant& applicant, Time now) {
    const Join& join = *applicant.join;
    if (const auto found = by_token_.find({applicant.identity, join.token}); found != by_token_.end())
        return Known{found->second->room, found->second};

    const std::string name = name_asked_for(applicant);
    const auto is_same = [&](const Player& player) {
        return player.key.identity == applicant.identity && player.key.name == name &&
               player.seat.has_value() != join.spectate;
    };
    std::optional<Known> known;
    for (Room* room : rooms_->rooms_asked_for(applicant)) {
        if (room->party && room->party->has_removed(applicant.identity)) continue;  // under whichever name
        for (Session& session : room->sessions) {
            if (!known && is_same(session) && session.away(now)) known = Known{room, &session};
        }
        if (!room->party) continue;
        for (const Party::Person& person : room->party->people()) {
            const Player& player = person.player;
            if (!person.lapsed_at || player.key.identity != applicant.identity) continue;
            if (player.token == join.token) return Known{room, nullptr, person};
            if (!known && is_same(player)) known = Known{room, nullptr, person};
        }
    }
    return known;
}

std::optional<Refusal> SessionManager::resume(Session& session, const Applicant& applicant, Time now) {
    if (auto refusal = make_playable(*session.room, applicant.protocol)) return refusal;
    hang_up(session);
    by_token_.erase({session.key.identity, session.token});
    attach(session, applicant, now);
    ++counters_->resumes;
    log(session, "resumed from " + to_string(session.address));
    return std::nullopt;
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

// A pause keeps a party's seats, but not against others who need the place when nobody is there to end it.
// Lapses the seats of one such party, which with `from` must hold a place of that address. False if there is none.
bool SessionManager::clear_deserted_party(std::optional<Ip> from, Time now) {
    const auto long_gone = [&](const Session& one) { return one.away_for(now) > settings_->lag.seat_time; };
    const auto is_wanted = [&](const Session& one) { return from.value_or(one.joined_from) == one.joined_from; };
    for (Room& room : rooms_->rooms()) {
        if (!std::ranges::all_of(room.sessions, long_gone) || std::ranges::none_of(room.sessions, is_wanted)) continue;
        while (!room.sessions.empty()) remove(room.sessions.front(), "its place was needed", now);
        return true;
    }
    return false;
}

std::optional<Refusal> SessionManager::admit(const Applicant& applicant, const std::optional<Known>& known, Time now) {
    const std::string name =
        known ? known->remembered.value().player.name : clean_text(applicant.join->name, max_name_characters);
    if (settings_->blocked_words.found_in(name))
        return Refusal{Reason::name, "That name has a word that this server does not allow. Choose another."};
    const Ip ip = connections_->caller(applicant.peer).address.ip.subscriber();
    while (auto refusal = lack_of_space(ip)) {
        const bool server_full = std::ssize(by_token_) >= settings_->max_players;
        if (closed_ || !clear_deserted_party(server_full ? std::nullopt : std::optional{ip}, now)) return refusal;
    }
    if (auto refusal = known ? RoomManager::lack_of_seats(*known->room, applicant, 1, now) : std::nullopt)
        return refusal;
    auto choice = known ? known->room : rooms_->room_for(applicant, now);
    if (choice == decltype(choice){no_room_left()} && clear_deserted_party(std::nullopt, now))
        choice = rooms_->room_for(applicant, now);
    if (const auto* refusal = std::get_if<Refusal>(&choice)) return *refusal;
    Room& room = *std::get<Room*>(choice);
    if (auto refusal = make_playable(room, applicant.protocol)) return refusal;
    seat(room, applicant, known, now);
    return std::nullopt;
}

void SessionManager::seat(Room& room, const Applicant& applicant, const std::optional<Known>& known, Time now) {
    const Party::Person* remembered = known && known->remembered ? &*known->remembered : nullptr;
    Player player = remembered != nullptr ? remembered->player : newcomer_to(room, applicant);
    player.id = PlayerId{++last_id_};
    player.couch = applicant.couch;
    player.seat.reset();
    SeatWishes wishes = remembered != nullptr ? remembered->kept : SeatWishes{};
    if (!wishes.colour && applicant.screen != nullptr) wishes.colour = applicant.screen->colour;

    const bool spectates = applicant.join->spectate;
    const Address address = connections_->caller(applicant.peer).address;
    Session& session =
        room.add(std::move(player), spectates, wishes, applicant.players(), address.ip.subscriber(), now);
    attach(session, applicant, now);
    ++counters_->joins;
    log(session, fmt::format("joined room {}{} from {} with identity {}", quote(room.name),
                             spectates ? " to watch" : "", to_string(address), to_hex(applicant.identity)));
}

void SessionManager::attach(Session& session, const Applicant& applicant, Time now) {
    const auto index = static_cast<std::size_t>(applicant.peer);
    by_peer_.resize(std::max(by_peer_.size(), index + 1));
    by_peer_[index] = &session;
    session.token = applicant.join->token;
    by_token_[{applicant.identity, session.token}] = &session;
    session.couch = applicant.couch;  // a restarted client has a new one
    session.protocol = applicant.protocol;
    session.big_screen = !session.seat && applicant.screen != nullptr && applicant.screen->big_screen;
    session.address = connections_->caller(applicant.peer).address;
    session.peer = applicant.peer;
    session.sequence = 0;
    session.heard_at = now;
    session.hidden = false;
    session.delta_sender = {};

    Room& room = *session.room;
    if (session.seat) room.game.seating().connect(*session.seat, session.protocol, session.is_program());
    if (room.party) {
        room.party->arrive(session);
        room.party->advance(now);
    }
    connections_->accept(applicant.peer);
    broadcaster_->tell(session, welcome_for(&session));
    broadcaster_->brief(session);
}

Welcome SessionManager::welcome_for(const Session* session) const {
    Welcome welcome{.session_id = {run_},
                    .server_name = clean_text(settings_->name, max_server_name_characters),
                    .public_url = settings_->public_url,
                    .chat = settings_->chat};
    if (session == nullptr) return welcome;
    welcome.session_id.player = static_cast<std::uint32_t>(session->id);
    welcome.seat = session->seat;
    welcome.name = session->name;
    welcome.room = session->room->name;
    return welcome;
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

void SessionManager::expire(Room& room, Time now) {
    for (auto place = room.sessions.begin(); place != room.sessions.end();) {
        Session& session = *place++;
        if (session.away(now) && session.away_for(now) - session.excused > settings_->lag.seat_time)
            remove(session, "it did not come back in time", now);
    }
}

void SessionManager::remove(Session& session, std::string_view why, std::optional<Time> lapsed_at) {
    log(session, fmt::format("left: {}", why));
    hang_up(session);
    by_token_.erase({session.key.identity, session.token});
    session.room->remove(session, lapsed_at);
}

void SessionManager::dismiss(Session& session, const Refusal& refusal) {
    if (const std::optional<PeerId> peer = std::exchange(session.peer, std::nullopt)) {
        by_peer_[static_cast<std::size_t>(*peer)] = nullptr;
        connections_->refuse(*peer, refusal);
    }
    remove(session, quote(refusal.text));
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
