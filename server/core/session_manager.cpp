#include "server/core/session_manager.hpp"

#include <utility>

#include <fmt/format.h>

namespace snake {
namespace {

// With its names cleaned. Slot 0 is always taken, and only people have others beside them.
Lineup checked(Lineup lineup, Role role) {
    if (role != Role::player) lineup = {{lineup.players[0]}};
    if (!lineup.players[0]) lineup.players[0].emplace();
    for (std::optional<LocalPlayer>& player : lineup.players) {
        if (player) player->name = clean_text(player->name, max_name_characters);
    }
    return lineup;
}

// A tab that is opened anew does not know who else sat at it.
Lineup with_companions(Lineup lineup, const Session& session) {
    for (const Player& player : session.room->roster()) {
        if (player.screen == session.first().screen && player.belongs() && !lineup.players[player.slot])
            lineup.players[player.slot] = player.wish;
    }
    return lineup;
}

Seats seats_of(const Session& session) {
    Seats seats{.requests = session.requests};
    for (const Player* one : session.players) seats.players[one->slot] = {one->id, one->seat, one->name, one->wish};
    return seats;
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

bool SessionManager::vet(const Caller& caller, const Join& join, Time now) {
    const Credentials credentials{caller.identity, join.token};
    if (join.role == Role::bot) {
        connections_->refuse(caller.peer, {NoticeCode::bad_hello});
    } else if (const auto ban = services_->ban_on(caller.identity, caller.address.ip)) {
        connections_->refuse(caller.peer, *ban);
    } else if (const auto why = take_parting(credentials, now); why && !join.takes_over) {
        connections_->refuse(caller.peer, *why);
    } else if (by_token_.contains(credentials) || connections_->check_password(caller.peer, join.password)) {
        if (join.role != Role::enquirer) return true;
        connections_->accept(caller.peer);
        connections_->send(caller.peer, Channel::reliable, welcome());
    }
    return false;
}

void SessionManager::join(const Caller& caller, const Join& join, Time now, const std::string& free_code) {
    const Applicant applicant{&join, caller.identity, checked(join.lineup, join.role), free_code};
    Welcome greeting = welcome();
    Session* session = recognise(applicant, now);
    if (session != nullptr) {
        const bool other_tab = session->first().token != join.token;
        hang_up(*session, other_tab ? std::optional{Notice{NoticeCode::taken_over}} : std::nullopt);
        by_token_.erase({caller.identity, session->first().token});
        ++counters_->resumes;
        greeting.remembered = session->brought_back;
        session->joined_from = session->joined_from.value_or(caller.address.ip.subscriber());
        log(session->first(), "resumed from " + to_string(caller.address));
    } else {
        const PlayerId newest{last_player_};
        const auto outcome = admit(applicant, caller.address, now);
        if (const auto* refusal = std::get_if<Notice>(&outcome)) return connections_->refuse(caller.peer, *refusal);
        session = std::get<Session*>(outcome);
        greeting.remembered = session->room->has_standings() && session->first().id <= newest;
    }
    attach(*session, caller, join, now);
    std::vector<Notice> notices =
        seat_all(*session, with_companions(checked(join.lineup, session->first().role), *session), now);
    if (greeting.remembered && !session->brought_back && session->first().has_played)
        notices.push_back({NoticeCode::welcome_back});

    greeting.session_id.number = session->number;
    greeting.seats = seats_of(*session);
    greeting.room = session->room->name;
    broadcaster_->tell(*session, greeting);
    broadcaster_->brief(*session);
    for (const Notice& notice : notices) broadcaster_->tell(*session, notice);
}

// Ids are this server's own, so people get new ones.
std::optional<Notice> SessionManager::bring_back(SavedParty saved, Time now) {
    const auto has_session = [](const Player& one) { return one.belongs() && one.presence <= Presence::away; };
    const int people = static_cast<int>(std::ranges::count_if(saved.roster, has_session));
    if (closed_) return Notice{NoticeCode::moving};
    while (auto refusal = lack_of_space(std::nullopt, people)) {
        if (!clear_deserted_party(std::nullopt, now)) return refusal;
    }
    const RoomChoice choice = rooms_->open_party(saved.options, saved.code, now);
    if (const auto* refusal = std::get_if<Notice>(&choice)) return *refusal;

    std::map<PlayerId, PlayerId> ids;
    const auto renumber = [&](PlayerId& id) {
        if (!is_bot(id) && !ids.contains(id)) ids[id] = PlayerId{++last_player_};
        if (!is_bot(id)) id = ids[id];
    };
    for (Player& player : saved.roster) renumber(player.id);
    for (Player& player : saved.roster) renumber(player.screen);
    saved.leader = ids[saved.leader];

    Room& room = *std::get<Room*>(choice);
    room.restore(saved, now);
    for (Player& first : room.roster()) {
        if (first.slot != 0 || !has_session(first)) continue;
        if (by_token_.contains({first.key, first.token})) first.token = random_bytes<Token>();
        Session& session = room.sessions.emplace_back(Session{
            .room = &room, .number = ++last_session_, .brought_back = true, .heard_at = now - limits::away_after});
        by_token_[{first.key, first.token}] = &session;
        for (Slot slot = 0; slot < max_screen_players; ++slot) {
            Player* player = room.roster().find(first.id, slot);
            if (player != nullptr && has_session(*player)) session.players.push_back(player);
        }
    }
    people_ += room.people();
    services_->log(Severity::info, fmt::format("room {} is brought back after round {}", quote(room.name),
                                               room.game.match().rounds_played()));
    return std::nullopt;
}

// Why this client lost its session, which it is told once. A take-over counts only while the new tab is connected.
std::optional<Notice> SessionManager::take_parting(const Credentials& credentials, Time now) {
    const auto found = std::ranges::find(partings_, credentials, &Parting::credentials);
    if (found == partings_.end()) return std::nullopt;
    const Parting parting = std::move(*found);
    partings_.erase(found);
    if (parting.why.code != NoticeCode::taken_over) return parting.why;
    const Session* heir = find(parting.screen);
    return heir != nullptr && !heir->away(now) ? std::optional{parting.why} : std::nullopt;
}

// Null unless the applicant comes back to a session that is still there.
Session* SessionManager::recognise(const Applicant& applicant, Time now) {
    if (const auto found = by_token_.find({applicant.identity, applicant.join->token}); found != by_token_.end())
        return found->second;
    for (Room* room : rooms_->rooms_asked_for(applicant)) {
        room->note_presence(now);  // the old tab may have closed or hidden in this very tick
        const Player* known = applicant.in(*room);
        if (known != nullptr && known->presence <= Presence::away) return by_token_.at({known->key, known->token});
    }
    return nullptr;
}

std::optional<Notice> SessionManager::lack_of_space(std::optional<Ip> ip, int players) const {
    if (closed_ && services_->home().name.empty()) return closed_;
    if (people_ + players > settings_->max_players) return counted(NoticeCode::server_full, settings_->max_players);
    if (!ip) return std::nullopt;
    std::ptrdiff_t from_there = players;
    for (const auto& [credentials, session] : by_token_)
        from_there += session->joined_from == ip ? std::ssize(session->players) : 0;
    if (from_there > settings_->per_address) return counted(NoticeCode::address_full, settings_->per_address);
    return std::nullopt;
}

// A pause keeps a party's seats, but not against others who need the place when nobody is there to end it.
// Lapses the seats of one such party, which with `from` must hold a place of that address. False if there is none.
bool SessionManager::clear_deserted_party(std::optional<Ip> from, Time now) {
    const auto long_gone = [&](const Session& one) { return one.away_for(now) > settings_->lag.seat_time; };
    const auto is_wanted = [&](const Session& one) { return !from || from == one.joined_from; };
    for (Room& room : rooms_->rooms()) {
        if (!std::ranges::all_of(room.sessions, long_gone) || std::ranges::none_of(room.sessions, is_wanted)) continue;
        while (!room.sessions.empty()) remove(room.sessions.front(), Presence::lapsed, "its place was needed", now);
        return true;
    }
    return false;
}

// Opens a session, and seats its first player.
std::variant<Session*, Notice> SessionManager::admit(const Applicant& applicant, Address address, Time now) {
    const LocalPlayer& wish = applicant.lineup.players[0].value();
    if (settings_->blocked_words.found_in(wish.name)) return Notice{NoticeCode::name_blocked};
    if (closed_ && !services_->home().name.empty() && rooms_->party_asked_for(*applicant.join) == nullptr)
        return Notice{NoticeCode::moving};
    const Ip ip = address.ip.subscriber();
    while (auto refusal = lack_of_space(ip, applicant.players())) {
        const bool server_full = refusal->code == NoticeCode::server_full;
        if (closed_ || !clear_deserted_party(server_full ? std::nullopt : std::optional{ip}, now)) return *refusal;
    }
    auto choice = rooms_->room_for(applicant, now);
    if (choice == RoomChoice{Notice{NoticeCode::no_room_left}} && clear_deserted_party(std::nullopt, now))
        choice = rooms_->room_for(applicant, now);
    if (const auto* refusal = std::get_if<Notice>(&choice)) return *refusal;

    Room& room = *std::get<Room*>(choice);
    const Player* known = applicant.in(room);
    const PlayerId id = known != nullptr ? known->id : PlayerId{++last_player_};
    Player& first =
        known != nullptr
            ? *room.roster().find(id)
            : room.roster().add({{.id = id, .screen = id, .role = applicant.join->role}, applicant.identity});
    Session& session = room.sessions.emplace_back(
        Session{.room = &room, .number = ++last_session_, .joined_from = ip, .address = address});
    seat(session, first, wish, known != nullptr);
    return &session;
}

void SessionManager::seat(Session& session, Player& player, const LocalPlayer& wish, bool known) {
    session.players.push_back(&player);
    session.room->seat(player, wish, known);
    ++people_;
    ++counters_->joins;
    log(player, fmt::format("joined room {}{} from {} with identity {}", quote(session.room->name),
                            player.seat ? "" : " to watch", to_string(session.address), to_hex(player.key)));
}

std::optional<NoticeCode> SessionManager::why_muted(const Session& session) const {
    if (mutes.contains(session.first().key)) return NoticeCode::muted_by_host;
    return session.first().muted ? std::optional{NoticeCode::muted_by_leader} : std::nullopt;
}

// The muted may not rename themselves, since names could serve as chat. The rest of the wish is granted in any case.
void SessionManager::restyle(Session& session, Player& player, LocalPlayer wish, std::vector<Notice>& objections) {
    if (wish.name != player.wish.name) {
        const std::optional<NoticeCode> objection =
            settings_->blocked_words.found_in(wish.name) ? NoticeCode::name_blocked : why_muted(session);
        if (objection) {
            objections.push_back({*objection});
            wish.name = player.wish.name;
        }
    }
    session.room->restyle(player, wish);
}

// Returns its objections.
std::vector<Notice> SessionManager::seat_all(Session& session, const Lineup& lineup, Time now) {
    Room& room = *session.room;
    const Player& first = session.first();
    std::vector<Notice> objections;
    for (Slot slot = 0; slot < max_screen_players; ++slot) {
        const std::optional<LocalPlayer>& wish = lineup.players[slot];
        Player* player = room.roster().find(first.screen, slot);
        const bool seated = std::ranges::count(session.players, player) > 0;
        if (!wish) {
            if (seated) unseat(session, *player, Presence::left, "it quit", now);
        } else if (seated) {
            restyle(session, *player, *wish, objections);
        } else if (settings_->blocked_words.found_in(wish->name)) {
            objections.push_back({NoticeCode::name_blocked});
        } else if (const auto no_seat = room.lack_of_seats(first.role, 1)) {
            objections.push_back(*no_seat);
        } else if (const auto no_place = lack_of_space(session.joined_from, 1)) {
            objections.push_back(*no_place);
        } else if (player != nullptr) {
            seat(session, *player, *wish, true);
        } else {
            const Member member{.id = PlayerId{++last_player_}, .screen = first.screen};
            seat(session, room.roster().add({member, first.key, slot}), *wish, false);
        }
    }
    room.note_presence(now);
    return objections;
}

void SessionManager::change_lineup(Session& session, const Lineup& lineup, Time now) {
    for (const Notice& objection : seat_all(session, checked(lineup, session.first().role), now))
        broadcaster_->tell(session, objection);
    broadcaster_->tell(session, seats_of(session));
}

void SessionManager::attach(Session& session, const Caller& caller, const Join& join, Time now) {
    const auto index = static_cast<std::size_t>(caller.peer);
    by_peer_.resize(std::max(by_peer_.size(), index + 1));
    by_peer_[index] = &session;
    by_token_[{session.first().key, join.token}] = &session;
    session.first().token = join.token;
    session.address = caller.address;
    session.peer = caller.peer;
    session.sequence = 0;
    session.heard_at = now;
    session.hidden = false;
    session.delta_sender = {};
    session.room->set_pad_lead(session.first(), std::nullopt);
    for (const Player* player : session.players) {
        if (player->seat) session.room->game.seating().input_buffer(*player->seat).reset();
    }
    connections_->accept(caller.peer);
}

Welcome SessionManager::welcome() const {
    return {.session_id = {run_},
            .server_name = clean_text(settings_->name, max_server_name_characters),
            .public_url = settings_->public_url,
            .chat = chat_rules_of(*settings_),
            .home = services_->home()};
}

void SessionManager::detach(PeerId peer, Time now) {
    Session* session = on(peer);
    if (session == nullptr) return;
    by_peer_[static_cast<std::size_t>(peer)] = nullptr;
    session->peer.reset();
    session->heard_at = std::min(session->heard_at, now - limits::away_after);
    log(session->first(), "lost its connection");
}

void SessionManager::hang_up(Session& session, const std::optional<Notice>& why) {
    if (why && (why->code == NoticeCode::taken_over || wording_of(why->code).reason == Reason::kicked)) {
        if (partings_.size() == limits::partings) partings_.pop_front();
        partings_.push_back({{session.first().key, session.first().token}, session.first().id, *why});
    }
    const std::optional<PeerId> peer = std::exchange(session.peer, std::nullopt);
    if (!peer) return;
    by_peer_[static_cast<std::size_t>(*peer)] = nullptr;
    why ? connections_->refuse(*peer, *why) : connections_->close(*peer);
}

void SessionManager::expire(Room& room, Time now) {
    for (auto place = room.sessions.begin(); place != room.sessions.end();) {
        Session& session = *place++;
        if (session.away(now) && session.away_for(now) - session.excused > settings_->lag.seat_time)
            remove(session, Presence::lapsed, "it did not come back in time", now);
    }
}

void SessionManager::unseat(Session& session, Player& player, Presence fate, std::string_view why, Time now) {
    log(player, fmt::format("left: {}", why));
    session.room->unseat(player, fate, now);
    std::erase(session.players, &player);
    --people_;
}

void SessionManager::remove(Session& session, Presence fate, std::string_view why, Time now) {
    hang_up(session);
    by_token_.erase({session.first().key, session.first().token});
    while (!session.players.empty()) unseat(session, *session.players.back(), fate, why, now);
    session.room->sessions.remove_if([gone = &session](const Session& one) { return &one == gone; });
}

void SessionManager::dismiss(Session& session, const Notice& why, Time now) {
    hang_up(session, why);
    remove(session, Presence::left, quote(in_english(why)), now);
}

void SessionManager::close(Room& room, const Notice& why, Time now) {
    room.party.reset();
    while (!room.sessions.empty()) dismiss(room.sessions.front(), why, now);
}

Session* SessionManager::on(PeerId peer) const {
    const auto index = static_cast<std::size_t>(peer);
    return index < by_peer_.size() ? by_peer_[index] : nullptr;
}

Session* SessionManager::find(PlayerId id) const {
    for (const auto& [credentials, session] : by_token_) {
        if (std::ranges::count(session->players, id, &Player::id) > 0) return session;
    }
    return nullptr;
}

void SessionManager::log(const Player& player, std::string_view what) {
    services_->log(Severity::info,
                   fmt::format("player {} {} {}", static_cast<std::uint32_t>(player.id), quote(player.name), what));
}

}  // namespace snake
