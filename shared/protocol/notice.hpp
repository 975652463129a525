// All that the server has to tell a player travels as a code and its arguments, so that each client can word it.
#pragma once

#include <concepts>

#include "shared/base/capped.hpp"
#include "shared/base/text.hpp"

namespace snake {

// The kinds of refusal, which metrics count. Clients of every version read these numbers in a HelloRefusal.
enum class Reason : std::uint8_t {
    other,
    full,
    password,
    banned,
    version,
    too_fast,
    kicked,
    shutting_down,
    code,
    name
};
constexpr Reason last_of(Reason /*any*/) { return Reason::name; }

enum class NoticeCode : std::uint8_t {
    // Refusals: the server will not have this client, or not any longer.
    game_too_old,
    server_too_old,
    bad_hello,
    too_many_connections,
    too_many_messages,
    no_spare,
    password_needed,
    password_wrong,
    password_guessed,
    server_full,
    address_full,
    no_room_left,
    party_full,
    room_full,
    name_blocked,
    room_name_blocked,
    parties_off,
    no_such_party,
    old_code,
    party_locked,
    removed,
    kicked,
    banned,
    banned_minutes,
    banned_hours,
    banned_days,
    taken_over,
    keeps_disagreeing,
    room_failed,
    room_aged,
    party_deserted,
    draining,
    drained,
    shut_down,
    moving,  // no ending: the client comes again
    store_unreachable,
    party_lost,

    // Objections: why the server did not do what a player asked.
    chat_off,
    phrases_only,
    muted_by_host,
    muted_by_leader,
    too_much_chat,
    word_blocked,
    not_alone,
    nothing_to_pause,
    no_party,
    leader_only,
    lobby_only,
    only_standing_in,
    player_gone,
    own_screen,
    no_such_team,
    cannot_lead,
    heir_away,
    cut_short_too_often,
    too_many_shut_out,

    // News.
    leads,
    stands_in,
    leader_back,
    locked,
    unlocked,
    new_code,
    waits_for_absent,
    waits_for_leaver,
    welcome_back,
    last_round,
    verbatim,
    host_reason,

    // The client's own.
    seat_expired,
    server_restarted,
    left,
    no_answer,
    stopped_answering,
    key_changed,
    password_too_long,
    unreadable,
    no_keyframe,
    replay_withheld,
    replay_too_large,
    replay_gone,
};
constexpr NoticeCode last_of(NoticeCode /*any*/) { return NoticeCode::replay_gone; }

// The arguments are named as the placeholders of the code's wording.
struct Notice {
    NoticeCode code = NoticeCode::left;
    std::string name{};
    std::uint32_t count = 0;
    std::string other{};
    std::string host_reason{};  // as typed, for a kick or a ban. It follows in a sentence of its own.

    bool operator==(const Notice&) const = default;
    void serialize(auto& archive) {
        archive(code, capped<max_chat_bytes>(name), count, capped<max_name_bytes>(other),
                capped<max_chat_bytes>(host_reason));
    }
};

inline Notice counted(NoticeCode code, std::integral auto count) {
    return {code, "", static_cast<std::uint32_t>(count)};
}

// A whole sentence in English.
struct Wording {
    std::string_view one;
    std::string_view many{};  // for a count other than 1; empty if the sentence has no count
    Reason reason = Reason::other;
};

Wording wording_of(NoticeCode code);

// For logs, the command line and programs.
std::string in_english(const Notice& notice);

// With all its text fit to show.
Notice cleaned(Notice notice);

}  // namespace snake
