#include "server/core/room_keeper.hpp"

#include <fmt/core.h>

#include "server/core/party_settings.hpp"

namespace snake {

using Answered = RoomStore::Answer::Kind;

RoomKeeper::RoomKeeper(ConnectionManager& connections, RoomManager& rooms, SessionManager& sessions, Services& services)
    : connections_{&connections},
      rooms_{&rooms},
      sessions_{&sessions},
      services_{&services},
      store_{services.room_store()},
      in_fleet_{!services.home().name.empty()} {}

// A party has a row for each of its codes. A bare code may also name an unlisted room, so the two share their keys.
std::vector<std::string> RoomKeeper::keys_of(const Room& room) const {
    if (room.party) return room.party->codes();
    return in_fleet_ && !room.listed ? std::vector{party_code_in(room.name)} : std::vector<std::string>{};
}

Room* RoomKeeper::room_with(const std::string& key) const {
    const auto has_key = [&](const Room& room) { return std::ranges::count(keys_of(room), key) > 0; };
    const auto found = std::ranges::find_if(rooms_->rooms(), has_key);
    return found != rooms_->rooms().end() ? &*found : nullptr;
}

bool RoomKeeper::keeps(const Room& room) const {
    return held_.contains(room.party ? room.party->state().code : party_code_in(room.name)) && !room.listed;
}

void RoomKeeper::join(const Caller& caller, const Join& join, Time now) {
    if (!sessions_->vet(caller, join, now)) return;
    if (std::ranges::any_of(waiting_, [&](const Waiting& one) { return one.caller.serial == caller.serial; })) return;
    const std::optional<std::string> key = store_ != nullptr ? rooms_->key_to_look_up(join) : std::nullopt;
    if (!key || (!in_fleet_ && key->size() != party_code_length)) return sessions_->join(caller, join, now);
    if (sessions_->admitting()) return wait({caller, join, *key, now + limits::store_patience}, now);
    if (in_fleet_ || names_party(join)) return connections_->refuse(caller.peer, {NoticeCode::moving});
    sessions_->join(caller, join, now);
}

void RoomKeeper::ask(const std::string& key, const std::optional<std::string>& tried) {
    if (asked_.insert(key).second) store_->take(key, tried);
}

void RoomKeeper::wait(Waiting waiting, Time now) {
    if (held_.contains(waiting.key)) return sessions_->join(waiting.caller, waiting.join, now, waiting.key);
    if (asked_.size() >= limits::room_lookups) return settle(std::move(waiting), {"", Answered::unreachable}, now);
    ask(waiting.key, is_fleet_name(waiting.join.tried) ? waiting.join.tried : "");
    waiting_.push_back(std::move(waiting));
}

void RoomKeeper::take_answers(Time now) {
    if (store_ == nullptr) return;
    if (now - std::exchange(now_, now) > RoomStore::lease / 2 && in_fleet_ && !held_.empty())
        doubt_until_ = now + limits::store_patience;
    for (const RoomStore::Answer& answer : store_->answers()) on_answer(answer, now);
    for (Waiting& one : std::exchange(waiting_, {})) {
        if (now < one.deadline) {
            waiting_.push_back(std::move(one));
        } else {
            settle(std::move(one), {"", Answered::unreachable}, now);
        }
    }
}

void RoomKeeper::on_answer(const RoomStore::Answer& answer, Time now) {
    const auto& [key, kind, saved, holder] = answer;
    if (kind == Answered::lost ? held_.erase(key) == 0 : asked_.erase(key) == 0) return;  // no news
    if (kind == Answered::taken) held_.insert(key);

    std::optional<Notice> refusal;
    if (Room* room = room_with(key)) {
        settle(*room, answer, now);
    } else if (const auto* party = std::get_if<SavedParty>(&saved)) {
        refusal = party->code == key ? sessions_->bring_back(*party, now) : Notice{NoticeCode::party_lost};
        if (refusal) release(key);
        if (refusal && in_fleet_ && wording_of(refusal->code).reason == Reason::full) refusal = {NoticeCode::moving};
    } else if (std::holds_alternative<NewCode>(saved)) {
        release(key);
    }

    for (Waiting& one : std::exchange(waiting_, {})) {
        if (one.key != key) {
            waiting_.push_back(std::move(one));
        } else if (!refusal || one.join.new_party) {
            settle(std::move(one), answer, now);
        } else if (connections_->still_there(one.caller)) {
            connections_->refuse(one.caller.peer, *refusal);
        }
    }
}

// The room was open before its row was held: it has a new code, or the store could not be reached.
void RoomKeeper::settle(Room& room, const RoomStore::Answer& answer, Time now) {
    const bool current = !room.party || room.party->state().code == answer.key;
    // The code is another party's, unless its row is empty or is one of this party's old codes.
    const bool in_use = !std::holds_alternative<Stateless>(answer.saved) &&
                        (current || std::holds_alternative<SavedParty>(answer.saved));
    if (answer.kind == Answered::taken && !in_use) {
        save(room);
    } else if (answer.kind == Answered::lost && current) {
        services_->log(Severity::warning, fmt::format("room {} has gone on at another server", quote(room.name)));
        hand_over(room, {}, now);
    } else if (answer.kind != Answered::unreachable) {
        release(answer.key);
        if (current && room.party) rooms_->renew_code(room);
    }
}

void RoomKeeper::settle(Waiting waiting, const RoomStore::Answer& answer, Time now) {
    if (!connections_->still_there(waiting.caller)) return;
    const auto* renamed = std::get_if<NewCode>(&answer.saved);
    const bool code_is_free = answer.kind == Answered::taken && std::holds_alternative<Stateless>(answer.saved);
    if (answer.kind == Answered::unreachable) {
        if (in_fleet_ || names_party(waiting.join))
            return connections_->refuse(waiting.caller.peer, {NoticeCode::store_unreachable});
    } else if (waiting.join.new_party ? !code_is_free : renamed != nullptr) {
        // A new party tries another code, and an old code leads to the current one.
        waiting.key = waiting.join.new_party ? rooms_->unused_code() : renamed->code;
        return wait(std::move(waiting), now);
    } else if (answer.kind != Answered::taken) {
        const NoticeCode code = answer.kind == Answered::elsewhere ? NoticeCode::moving : NoticeCode::party_lost;
        return connections_->refuse(waiting.caller.peer, {code}, answer.holder);
    }
    sessions_->join(waiting.caller, waiting.join, now, waiting.key);
}

void RoomKeeper::save(const Room& room) {
    if (store_ == nullptr || !room.party) return;
    const std::string& code = room.party->state().code;
    if (!held_.contains(code)) return ask(code);
    store_->save(code, room.saved());
    for (const std::string& old_code : room.party->codes()) {
        if (old_code != code && held_.contains(old_code)) store_->save(old_code, NewCode{code});
    }
}

// Once a second, and at once when the server may be about to sleep.
void RoomKeeper::match_rows_to_rooms(Time now) {
    if (store_ == nullptr || (now < next_match_ && !rooms_->rooms().empty())) return;
    next_match_ = now + limits::second;
    std::set<std::string> unused = held_;
    for (const Room& room : rooms_->rooms()) {
        for (const std::string& key : keys_of(room)) {
            unused.erase(key);
            if (!held_.contains(key)) ask(key);
        }
    }
    for (const std::string& key : unused) {
        held_.erase(key);
        store_->erase(key);
    }
}

void RoomKeeper::release(const std::string& key) {
    if (held_.erase(key) > 0) store_->release(key);
}

void RoomKeeper::hand_over(Room& room, const Notice& why, Time now) {
    const bool goes_on = in_fleet_ || (room.party && keeps(room));
    if (keeps(room)) save(room);
    for (const std::string& key : room.party ? room.party->codes() : std::vector<std::string>{}) release(key);
    sessions_->close(room, goes_on ? Notice{NoticeCode::moving} : why, now);
}

}  // namespace snake
