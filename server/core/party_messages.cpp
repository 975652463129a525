// What the server does with a party's commands. It checks each one, and answers by chat when it will not obey.
#include "server/core/server.hpp"

namespace snake {
namespace {

using Action = PartyCommand::Action;

constexpr const char* leader_only = "Only the leader of a party can do that.";
constexpr const char* lobby_only = "That can be changed only in the lobby.";

}  // namespace

void Server::take(Session& session, const PartyOptions& options) {
    Room& room = *session.room;
    const std::string objection =
        room.party && leads(session) ? change_options(room, *room.party, options) : leader_only;
    if (!objection.empty()) reply(session, Chat{.text = objection});
}

void Server::take(Session& session, const PartyCommand& command) {
    Room& room = *session.room;
    const std::string objection = room.party ? obey(session, *room.party, command) : "This room is not a party.";
    if (objection.empty()) {
        room.changed = true;
    } else {
        reply(session, Chat{.text = objection});
    }
}

std::string Server::change_options(Room& room, Party& party, const PartyOptions& options) {
    if (!room.game.waiting()) return lobby_only;
    const PartyOptions allowed = within_limits(options, party, settings_);
    const auto released =
        std::ranges::find_if(room.sessions, [](const Session& one) { return one.protocol < party_protocol; });
    if (allowed.teams > 0 && released != room.sessions.end())
        return released->name + " has an older version of the game, which cannot play in teams.";
    if (allowed == party.options) return {};
    party.options = allowed;
    room.game.change(settings_for(party, settings_));
    room.changed = true;
    return {};
}

std::string Server::obey(Session& session, Party& party, const PartyCommand& command) {
    Room& room = *session.room;
    if (command.action == Action::ready || command.action == Action::not_ready) {
        for (Session& one : room.sessions) {
            if (session.shares_screen(one)) one.ready = command.action == Action::ready;
        }
        return {};
    }

    const auto member = std::ranges::find(room.sessions, PlayerId{command.member}, &Session::id);
    const bool found = member != room.sessions.end();
    const bool own_team = command.action == Action::team && found && session.shares_screen(*member);
    if (command.action > Action::hand_over) return "This server cannot do that.";
    if (!own_team && !leads(session)) return leader_only;
    if (command.action == Action::start || command.action == Action::lobby) {
        if (!sessions_.admitting()) return "The server is shutting down.";
        sessions_.set_paused(room, false);
        (command.action == Action::start ? start_match : return_to_lobby)(room);
        return {};
    }

    if (!found) return "That player has left.";
    if (command.action != Action::team) {
        return session.shares_screen(*member) ? "That player is at your own screen."
                                              : obey_leader(*member, party, command.action);
    }
    if (!room.game.waiting()) return lobby_only;
    if (!member->seat || command.team >= party.options.teams) return "There is no such team for that player.";
    room.game.set_team(member->seat.value(), command.team);
    return {};
}

std::string Server::obey_leader(Session& member, Party& party, Action action) {
    Room& room = *member.room;
    if (action == Action::hand_over) {
        if (!member.can_lead()) return member.name + " cannot lead: only a player with the current game can.";
        party.leader = member.id;
        sessions_.tell(room, Chat{.text = member.name + " leads the party now."});
        return {};
    }
    if (action == Action::unmute) {
        party.muted.erase(member.identity);
        return {};
    }
    if ((action == Action::mute ? party.muted : party.removed).size() >= limits::removed_players)
        return "This party has shut out too many players already. Start another.";
    if (action == Action::mute) {
        party.muted.insert(member.identity);
        return {};
    }

    std::vector<Session*> screen;
    for (Session& one : room.sessions) {
        if (member.shares_screen(one)) screen.push_back(&one);
    }
    if (member.screen) party.removed_screens.insert(*member.screen);
    for (Session* one : screen) {
        party.removed.insert(one->identity);
        sessions_.dismiss(*one, {Reason::kicked, "The leader has removed you from this party."});
    }
    return {};
}

}  // namespace snake
