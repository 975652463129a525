#include "shared/protocol/notice.hpp"

#include "shared/base/sentence.hpp"

namespace snake {
namespace {

// xgettext finds the sentences by the names of these two.
Wording saying(std::string_view sentence, Reason reason = Reason::other) { return {sentence, "", reason}; }
Wording counting(std::string_view one, std::string_view many, Reason reason = Reason::other) {
    return {one, many, reason};
}

}  // namespace

Wording wording_of(NoticeCode code) {  // NOLINT(readability-function-size): it is a table
    switch (code) {
        using enum NoticeCode;
        case game_too_old:
            return saying("Your game is older than this server. Update it, or open the server's link in a browser.",
                          Reason::version);
        case server_too_old:
            return saying(
                "This server is older than your game. Ask its host to update it, or open its link in a browser.",
                Reason::version);
        case bad_hello: return saying("The connection could not be secured, as a greeting or a key was not valid.");
        case too_many_connections:
            return saying("Too many connections come from your address. Wait a moment.", Reason::too_fast);
        case too_many_messages: return saying("Your game sent too many messages.", Reason::too_fast);
        case no_spare: return saying("The server does not take this spare connection.", Reason::full);
        case password_needed: return saying("This server needs a password.", Reason::password);
        case password_wrong: return saying("That password is wrong.", Reason::password);
        case password_guessed:
            return saying("Too many wrong passwords came from your address. Wait a minute.", Reason::too_fast);
        case server_full:
            return counting("The server is full: it takes {count} player.",
                            "The server is full: it takes {count} players.", Reason::full);
        case address_full:
            return counting("The server is full for your address: it takes {count} player from each.",
                            "The server is full for your address: it takes {count} players from each.", Reason::full);
        case no_room_left: return saying("The server is full: it cannot open another room.", Reason::full);
        case party_full:
            return counting("The party is full: it has {count} seat.", "The party is full: it has {count} seats.",
                            Reason::full);
        case room_full:
            return counting("The room has only {count} seat, too few for everyone.",
                            "The room has only {count} seats, too few for everyone.", Reason::full);
        case name_blocked:
            return saying("That name has a word that this server does not allow. Choose another.", Reason::name);
        case room_name_blocked:
            return saying("That room's name has a word that this server does not allow. Choose another.");
        case parties_off: return saying("This server's host has turned parties off.");
        case no_such_party:
            return saying("No party has the code \"{name}\". It may be mistyped, or the party may be over.",
                          Reason::code);
        case old_code:
            return saying("This party has a new code. Ask its leader for that, or for the new link.", Reason::code);
        case party_locked: return saying("This party is locked. Ask its leader to unlock it.");
        case removed: return saying("The leader has removed you from this party.", Reason::kicked);
        case kicked: return saying("You were kicked from this server.", Reason::kicked);
        case banned: return saying("You are banned from this server for good.", Reason::banned);
        case banned_minutes:
            return counting("You are banned from this server for {count} minute.",
                            "You are banned from this server for {count} minutes.", Reason::banned);
        case banned_hours:
            return counting("You are banned from this server for {count} hour.",
                            "You are banned from this server for {count} hours.", Reason::banned);
        case banned_days:
            return counting("You are banned from this server for {count} day.",
                            "You are banned from this server for {count} days.", Reason::banned);
        case taken_over: return saying("Your game went on in another tab or window.");
        case keeps_disagreeing: return saying("Your game keeps disagreeing with the server's. Is it the same version?");
        case room_failed: return saying("This room was closed after an error on the server. Join again.");
        case room_aged: return saying("This room has been open for four years and is closing. Join again.");
        case party_deserted: return saying("The party has closed, as nobody was there.");
        case draining: return saying("The server is shutting down, and starts nothing new.", Reason::shutting_down);
        case drained: return saying("The round is over and the server is shutting down.", Reason::shutting_down);
        case shut_down: return saying("The server has shut down.", Reason::shutting_down);
        case moving: return saying("The server is restarting. Back in a moment.", Reason::shutting_down);
        case store_unreachable: return saying("The server cannot look that room up just now. Try again in a moment.");
        case party_lost:
            return saying(
                "Your party is over: the server restarted and could not bring it back, or it was empty for too long.");
        case chat_off: return saying("Chat is off on this server.");
        case phrases_only: return saying("Only the set phrases can be said here.");
        case muted_by_host: return saying("You are muted on this server.");
        case muted_by_leader: return saying("The leader has muted you.");
        case too_much_chat: return saying("Too much chat at once: that line was not sent.");
        case word_blocked: return saying("That line has a word that this server does not allow, and was not sent.");
        case not_alone:
            return saying("Only a screen that holds everyone in a room can pause it, and spectators count.");
        case nothing_to_pause: return saying("No round is on, so there is nothing to pause.");
        case no_party: return saying("This room is not a party.");
        case leader_only: return saying("Only the leader of a party can do that.");
        case lobby_only: return saying("That can be changed only in the lobby.");
        case only_standing_in: return saying("You are only standing in, and cannot do that.");
        case player_gone: return saying("That player has left.");
        case own_screen: return saying("That player is at your own screen.");
        case no_such_team: return saying("There is no such team for that player.");
        case cannot_lead: return saying("{name} cannot lead: only a person who plays can.");
        case heir_away: return saying("{name} is away, and cannot take over.");
        case cut_short_too_often: return saying("The match has been cut short too often. Wait a few seconds.");
        case too_many_shut_out: return saying("This party has shut out too many players already. Start another.");
        case leads: return saying("{name} leads the party now.");
        case stands_in: return saying("{name} stands in as leader while {other} is away.");
        case leader_back: return saying("{name} is back, and leads the party again.");
        case locked: return saying("The party is locked: no newcomer can join.");
        case unlocked: return saying("The party is open to newcomers again.");
        case new_code: return saying("The party has a new code. The old link lets no newcomer in.");
        case waits_for_absent:
            return counting("{name} is away. No round begins until {count} player can play.",
                            "{name} is away. No round begins until {count} players can play.");
        case waits_for_leaver:
            return counting("{name} has left. No round begins until {count} player can play.",
                            "{name} has left. No round begins until {count} players can play.");
        case welcome_back: return saying("Welcome back. Your wins and points were kept.");
        case last_round: return saying("The server will shut down after this round.");
        case verbatim: return {"{name}"};
        case host_reason: return saying("The host's reason: {name}");
        case seat_expired: return saying("Your seat had expired, so you have joined afresh.");
        case server_restarted: return saying("The server has restarted, so you have joined afresh.");
        case left: return saying("You left the game.");
        case no_answer: return saying("No server answers at {name}. Check the address, and that its port is open.");
        case stopped_answering: return saying("The server at {name} has stopped answering.");
        case key_changed:
            return saying(
                "The server's key has changed. Its host may have set it up anew, or another server may be posing as "
                "it.");
        case password_too_long:
            return counting("That password is too long: the limit is {count} byte.",
                            "That password is too long: the limit is {count} bytes.", Reason::password);
        case unreadable:
            return saying(
                "The server sent something that this game cannot read ({name}). It may need a newer version of the "
                "game.",
                Reason::version);
        case no_keyframe:
            return saying(
                "The server let you in, but the game's state never arrived. The network may be too slow, or be "
                "dropping large packets.");
        case replay_withheld: return saying("This server's host does not share its replays.");
        case replay_too_large: return saying("That replay is too large to fetch. Ask the server's host for the file.");
        case replay_gone:
            return saying(
                "That replay is gone. A server shares only those that have been behind a score on its boards.");
    }
    return {};
}

std::string in_english(const Notice& notice) {
    const Wording wording = wording_of(notice.code);
    const std::string_view pattern = notice.count == 1 || wording.many.empty() ? wording.one : wording.many;
    std::string sentence = fill_in(pattern, {{"name", notice.name}, {"count", notice.count}, {"other", notice.other}});
    if (!notice.host_reason.empty()) sentence += " " + in_english({NoticeCode::host_reason, notice.host_reason});
    return sentence;
}

Notice cleaned(Notice notice) {
    notice.name = clean_text(notice.name, max_chat_characters);
    notice.other = clean_text(notice.other, max_name_characters);
    notice.host_reason = clean_text(notice.host_reason, max_chat_characters);
    return notice;
}

}  // namespace snake
