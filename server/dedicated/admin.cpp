#include "server/dedicated/admin.hpp"

#include <fmt/format.h>

#include "server/dedicated/dedicated_server.hpp"
#include "server/dedicated/durations.hpp"
#include "server/dedicated/status.hpp"

namespace snake {
namespace {

std::vector<PlayerReport> players_of(Host& host) {
    std::vector<PlayerReport> players;
    host.game().call([&](const Server& server) { players = server.players(); });
    std::ranges::sort(players, {}, &PlayerReport::id);
    return players;
}

std::string number_of(const PlayerReport& player) { return std::to_string(static_cast<std::uint32_t>(player.id)); }
std::string label_of(const PlayerReport& player) { return "player " + number_of(player) + " " + quote(player.name); }

// A number wins over a name, so nobody hides behind another's number.
PlayerReport find_player(Host& host, const std::string& target) {
    std::vector<PlayerReport> players = players_of(host);
    if (const auto numbered = std::ranges::find(players, target, number_of); numbered != players.end())
        return *numbered;
    std::erase_if(players, [folded = fold_text(target)](const PlayerReport& player) {
        return fold_text(player.name) != folded && to_hex(player.identity) != folded;
    });
    if (players.size() == 1) return players.front();
    if (players.empty()) throw std::runtime_error{"no player " + quote(target) + " is here; see `admin players`"};
    throw std::runtime_error{"several players are " + quote(target) + "; give one's ID:\n" + players_text(players)};
}

std::string text_of(const AdminCommand& command) {
    std::string text = clean_text(command.text, max_chat_characters);
    if (text != clean_text(command.text, 2 * max_chat_characters)) {
        throw std::runtime_error{fmt::format("the text is too long: at most {} characters", max_chat_characters)};
    }
    return text;
}

// Every change goes into the log, in the words that the admin gets.
std::string done(Host& host, const std::string& what) {
    host.log().info("admin: " + what);
    return what + "\n";
}

std::string admin_status(const AdminCommand& command, Host& host) {
    const Snapshot snapshot = host.game().snapshot();
    return command.json ? status_json(snapshot, host.settings(), Audience::admin)
                        : status_text(snapshot, host.settings());
}

std::string admin_players(const AdminCommand& command, Host& host) {
    return command.json ? players_json(players_of(host)) : players_text(players_of(host));
}

std::string admin_say(const AdminCommand& command, Host& host) {
    const std::string text = text_of(command);
    if (text.empty()) throw std::runtime_error{"there is nothing to say: the text is empty or not UTF-8"};
    host.game().call([&](Server& server) { server.say(text); });
    return done(host, "said " + quote(text));
}

std::string admin_kick(const AdminCommand& command, Host& host) {
    const PlayerReport player = find_player(host, command.target);
    const std::string reason = text_of(command);
    const Refusal refusal{Reason::kicked, "You were kicked from this server" + (reason.empty() ? "." : ": " + reason)};
    host.game().call([&](Server& server) { server.dismiss(player.id, refusal); });
    return done(host, "kicked " + label_of(player));
}

std::string admin_mute(const AdminCommand& command, Host& host) {
    const PlayerReport player = find_player(host, command.target);
    host.game().call([&](Server& server) { server.mute(player.id, command.name == "mute"); });
    return done(host, command.name + "d " + label_of(player));
}

std::string label_of(const Ban& ban) {
    return to_string(ban.target) + (ban.name.empty() ? "" : " (" + quote(ban.name) + ")");
}

std::string describe_ban(const Ban& ban) {
    return label_of(ban) + " " + ban.term(wall_clock()) + (ban.reason.empty() ? "" : ": " + quote(ban.reason));
}

Ban ban_asked_for(const AdminCommand& command, Host& host) {
    Ban ban{.reason = text_of(command)};
    if (!command.span.empty()) {
        const auto span = parse_span(command.span);
        if (!span) throw std::runtime_error{fmt::format("a ban's length must be {}", span_format)};
        ban.until = wall_clock() + *span;
    }
    const auto target = parse_ban_target(command.target);
    if (target && (!command.by_address || std::holds_alternative<Network>(*target))) {
        ban.target = *target;
    } else {
        const PlayerReport player = find_player(host, command.target);
        ban.target = command.by_address ? BanTarget{Network{player.address.ip}} : BanTarget{player.identity};
        ban.name = player.name;
    }
    return ban;
}

std::string admin_ban(const AdminCommand& command, Host& host) {
    const Ban ban = ban_asked_for(command, host);
    std::vector<Ban> bans = host.bans();
    std::erase_if(bans, [&](const Ban& earlier) { return earlier.target == ban.target; });
    if (bans.size() >= max_bans) throw std::runtime_error{fmt::format("the list is full: it holds {} bans", max_bans)};
    bans.push_back(ban);
    host.set_bans(bans);
    return done(host, "banned " + describe_ban(ban));
}

std::string admin_unban(const AdminCommand& command, Host& host) {
    const auto target = parse_ban_target(command.target);
    const auto is_meant = [&](const Ban& ban) {
        return target ? ban.target == *target : !ban.name.empty() && fold_text(ban.name) == fold_text(command.target);
    };
    std::vector<Ban> bans = host.bans();
    const auto meant = std::ranges::count_if(bans, is_meant);
    if (meant != 1) {
        throw std::runtime_error{fmt::format("{} on {}; give an identity or address from `admin bans`",
                                             meant == 0 ? "there is no ban" : "there are several bans",
                                             quote(command.target))};
    }
    const std::string label = label_of(*std::ranges::find_if(bans, is_meant));
    std::erase_if(bans, is_meant);
    host.set_bans(bans);
    return done(host, "unbanned " + label);
}

std::string admin_bans(const AdminCommand& /*command*/, Host& host) {
    std::string lines;
    for (const Ban& ban : host.bans()) lines += describe_ban(ban) + "\n";
    return lines.empty() ? "Nobody is banned.\n" : lines;
}

std::string admin_reload(const AdminCommand& /*command*/, Host& host) { return host.reload() + "\n"; }

std::string admin_drain(const AdminCommand& /*command*/, Host& host) {
    host.game().call([](Server& server) {
        if (!server.draining()) server.say("The server will shut down after this round.");
        server.drain();
    });
    return done(host, "draining: the server exits when the rounds in play have ended");
}

}  // namespace

std::string carry_out(const AdminCommand& command, Host& host) {
    static const std::map<std::string, std::string (*)(const AdminCommand&, Host&)> commands{
        {"status", admin_status}, {"players", admin_players}, {"say", admin_say},    {"kick", admin_kick},
        {"mute", admin_mute},     {"unmute", admin_mute},     {"ban", admin_ban},    {"unban", admin_unban},
        {"bans", admin_bans},     {"reload", admin_reload},   {"drain", admin_drain}};
    const auto found = commands.find(command.name);
    if (found == commands.end()) throw std::runtime_error{"the running server has no command " + quote(command.name)};
    return found->second(command, host);
}

}  // namespace snake
