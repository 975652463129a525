#include "server/dedicated/admin.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/dedicated/dedicated_server.hpp"
#include "server/dedicated/durations.hpp"
#include "server/dedicated/status.hpp"
#include "server/records/leaderboard.hpp"

namespace snake {
namespace {

std::vector<PlayerReport> players_of(DedicatedServer& dedicated) {
    std::vector<PlayerReport> players;
    dedicated.game().call([&](const Server& server) { players = server.players(); });
    std::ranges::sort(players, {}, &PlayerReport::id);
    return players;
}

std::string number_of(const PlayerReport& player) { return std::to_string(static_cast<std::uint32_t>(player.id)); }
std::string label_of(const PlayerReport& player) { return "player " + number_of(player) + " " + quote(player.name); }

// An ID wins over a name, so a player cannot dodge a kick by taking another's ID as a name.
PlayerReport find_player(DedicatedServer& dedicated, const std::string& target) {
    std::vector<PlayerReport> players = players_of(dedicated);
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
std::string done(DedicatedServer& dedicated, const std::string& what) {
    dedicated.log().info("admin: " + what);
    return what + "\n";
}

std::string admin_status(const AdminCommand& command, DedicatedServer& dedicated) {
    const ServerStats stats = dedicated.game().stats();
    return command.json ? status_json(stats, dedicated.settings(), Audience::admin)
                        : status_text(stats, dedicated.settings());
}

std::string admin_players(const AdminCommand& command, DedicatedServer& dedicated) {
    return command.json ? players_json(players_of(dedicated)) : players_text(players_of(dedicated));
}

std::string admin_say(const AdminCommand& command, DedicatedServer& dedicated) {
    const std::string text = text_of(command);
    if (text.empty()) throw std::runtime_error{"there is nothing to say: the text is empty or not UTF-8"};
    dedicated.game().call([&](Server& server) { server.announce({NoticeCode::verbatim, text}); });
    return done(dedicated, "said " + quote(text));
}

std::string admin_kick(const AdminCommand& command, DedicatedServer& dedicated) {
    const PlayerReport player = find_player(dedicated, command.target);
    const Notice refusal{.code = NoticeCode::kicked, .host_reason = text_of(command)};
    dedicated.game().call([&](Server& server) { server.dismiss(player.id, refusal); });
    return done(dedicated, "kicked " + label_of(player));
}

// Someone who is not here goes by their identity or, to be unmuted, by the name under which they were muted.
std::optional<PlayerReport> find_absent(DedicatedServer& dedicated, const std::string& target, bool to_mute) {
    Mutes known = dedicated.sanctions().current().mutes;
    if (PublicKey identity{}; from_hex(target, identity)) {
        if (to_mute) known.try_emplace(identity);
        std::erase_if(known, [&](const auto& mute) { return mute.first != identity; });
    } else {
        std::erase_if(known, [&](const auto& mute) { return to_mute || fold_text(mute.second) != fold_text(target); });
    }
    for (const PlayerReport& player : players_of(dedicated)) known.erase(player.identity);
    if (known.size() != 1) return std::nullopt;
    return PlayerReport{.name = known.begin()->second, .identity = known.begin()->first};
}

std::string admin_mute(const AdminCommand& command, DedicatedServer& dedicated) {
    const bool mutes = command.name == "mute";
    const std::optional<PlayerReport> absent = find_absent(dedicated, command.target, mutes);
    const PlayerReport player = absent ? *absent : find_player(dedicated, command.target);
    dedicated.sanctions().change([mutes, player](Sanctions& list) {
        list.mutes.erase(player.identity);
        if (!mutes) return;
        if (list.mutes.size() >= max_mutes)
            throw std::runtime_error{fmt::format("the list is full: it holds {} mutes", max_mutes)};
        list.mutes[player.identity] = player.name;
    });
    return done(dedicated, command.name + "d " + (absent ? to_hex(player.identity) : label_of(player)));
}

std::string label_of(const Ban& ban) {
    return to_string(ban.target) + (ban.name.empty() ? "" : " (" + quote(ban.name) + ")");
}

std::string describe_ban(const Ban& ban) {
    return label_of(ban) + " " + ban.term(wall_clock()) + (ban.reason.empty() ? "" : ": " + quote(ban.reason));
}

Ban ban_asked_for(const AdminCommand& command, DedicatedServer& dedicated) {
    Ban ban{.reason = text_of(command)};
    if (!command.duration.empty()) {
        const auto duration = parse_duration(command.duration);
        if (!duration) throw std::runtime_error{fmt::format("a ban's length must be {}", duration_format)};
        ban.until = wall_clock() + *duration;
    }
    const auto target = parse_ban_target(command.target);
    if (target && (!command.by_address || std::holds_alternative<Subnet>(*target))) {
        ban.target = *target;
    } else {
        const PlayerReport player = find_player(dedicated, command.target);
        ban.target = command.by_address ? BanTarget{subscriber_subnet(player.address.ip)} : BanTarget{player.identity};
        ban.name = player.name;
    }
    return ban;
}

std::string admin_ban(const AdminCommand& command, DedicatedServer& dedicated) {
    const Ban ban = ban_asked_for(command, dedicated);
    dedicated.sanctions().change([ban](Sanctions& list) { add_ban(list.bans, ban, wall_clock()); });
    return done(dedicated, "banned " + describe_ban(ban));
}

std::string admin_unban(const AdminCommand& command, DedicatedServer& dedicated) {
    const auto target = parse_ban_target(command.target);
    const auto is_meant = [&, now = wall_clock()](const Ban& ban) {
        if (ban.over(now)) return false;
        return target ? ban.target == *target : !ban.name.empty() && fold_text(ban.name) == fold_text(command.target);
    };
    const std::vector<Ban> bans = dedicated.sanctions().current().bans;
    const auto meant = std::ranges::count_if(bans, is_meant);
    if (meant != 1) {
        throw std::runtime_error{fmt::format("{} on {}; give an identity or address from `admin bans`",
                                             meant == 0 ? "there is no ban" : "there are several bans",
                                             quote(command.target))};
    }
    const Ban lifted = *std::ranges::find_if(bans, is_meant);
    dedicated.sanctions().change([lifted](Sanctions& list) { std::erase(list.bans, lifted); });
    return done(dedicated, "unbanned " + label_of(lifted));
}

std::string admin_bans(const AdminCommand& /*command*/, DedicatedServer& dedicated) {
    std::string lines;
    for (const Ban& ban : dedicated.sanctions().current().bans) {
        if (!ban.over(wall_clock())) lines += describe_ban(ban) + "\n";
    }
    return lines.empty() ? "Nobody is banned.\n" : lines;
}

// The boards are searched too, since a cheat is usually found after they have gone.
std::string admin_unscore(const AdminCommand& command, DedicatedServer& dedicated) {
    dedicated.records().flush();
    Leaderboard leaderboard{dedicated.store()};
    std::map<PublicKey, std::string> meant = leaderboard.players_called(command.target);
    for (const PlayerReport& player : players_of(dedicated)) {
        if (fold_text(player.name) == fold_text(command.target)) meant.emplace(player.identity, player.name);
        if (number_of(player) != command.target) continue;
        meant = {{player.identity, player.name}};
        break;
    }
    if (meant.empty()) throw std::runtime_error{"no player " + quote(command.target) + " is here or on a board"};
    std::vector<std::string> labels;
    labels.reserve(meant.size());
    for (const auto& [identity, name] : meant) labels.push_back(to_hex(identity) + " (" + quote(name) + ")");
    if (meant.size() > 1) {
        throw std::runtime_error{fmt::format("several players are {}; give one's identity:\n{}", quote(command.target),
                                             fmt::join(labels, "\n"))};
    }
    const int removed = leaderboard.remove(meant.begin()->first);
    dedicated.records().flush();
    return done(dedicated, fmt::format("took {} off {}", labels.front(), count_of(removed, "board")));
}

std::string admin_reload(const AdminCommand& /*command*/, DedicatedServer& dedicated) {
    return dedicated.reload() + "\n";
}

std::string admin_drain(const AdminCommand& /*command*/, DedicatedServer& dedicated) {
    dedicated.game().call([](Server& server) { server.drain(); });
    return done(dedicated, "draining: the server exits when the rounds in play have ended");
}

}  // namespace

std::string carry_out(const AdminCommand& command, DedicatedServer& dedicated) {
    static const std::map<std::string, std::string (*)(const AdminCommand&, DedicatedServer&)> commands{
        {"status", admin_status}, {"players", admin_players}, {"say", admin_say},     {"kick", admin_kick},
        {"mute", admin_mute},     {"unmute", admin_mute},     {"ban", admin_ban},     {"unban", admin_unban},
        {"bans", admin_bans},     {"reload", admin_reload},   {"drain", admin_drain}, {"unscore", admin_unscore}};
    const auto found = commands.find(command.name);
    if (found == commands.end()) throw std::runtime_error{"the running server has no command " + quote(command.name)};
    return found->second(command, dedicated);
}

}  // namespace snake
