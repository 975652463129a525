#include "server/core/party.hpp"

namespace snake {
namespace {

using Action = PartyCommand::Action;
using Person = Party::Person;

constexpr const char* leader_only = "Only the leader of a party can do that.";
constexpr const char* lobby_only = "That can be changed only in the lobby.";
constexpr const char* too_many_shut_out = "This party has shut out too many players already. Start another.";

bool is_ready(const Person& person) { return person.ready || !person.player.can_lead(); }
const PlayerKey& key_of(const Person& person) { return person.player.key; }

}  // namespace

Party::Party(std::string code, PartyOptions options, std::vector<OfferedMap> maps)
    : codes_{std::move(code)}, options_{std::move(options)}, maps_{std::move(maps)} {}

bool Party::had_code(std::string_view code) const { return std::ranges::find(codes_, code) != codes_.end(); }

void Party::renew_code(std::string code) {
    if (codes_.size() == limits::party_codes) codes_.erase(codes_.begin());
    codes_.push_back(std::move(code));
    notices_.emplace_back("The party has a new code. The old link lets no newcomer in.");
    changed_ = true;
}

const Person* Party::find(const std::optional<PlayerKey>& key) const {
    const auto found = key ? std::ranges::find(people_, *key, key_of) : people_.end();
    return found != people_.end() ? &*found : nullptr;
}

Person& Party::at(const PlayerKey& key) {
    return people_.at(static_cast<std::size_t>(std::ranges::find(people_, key, key_of) - people_.begin()));
}

std::optional<Refusal> Party::refusal_for(const PublicKey& identity, const Couch& couch) const {
    if (has_removed(identity) || removed_couches_.contains(couch))
        return Refusal{Reason::kicked, "The leader has removed you from this party."};
    if (locked_ && std::ranges::none_of(people_, [&](const Person& one) { return one.player.couch == couch; }))
        return Refusal{Reason::other, "This party is locked. Ask its leader to unlock it."};
    return std::nullopt;
}

void Party::arrive(const Player& player) {
    if (find(player.key) == nullptr)
        people_.push_back({.player = player, .muted = muted_.contains(player.key.identity)});
    Person& person = at(player.key);
    person = {.player = player, .ready = person.ready && !person.lapsed_at, .muted = person.muted};
    const auto mate = std::ranges::find_if(
        people_, [&](const Person& other) { return &other != &person && other.player.couch == player.couch; });
    if (mate != people_.end()) {
        person.ready = mate->ready;
        person.muted = person.muted || mate->muted;
    }
    changed_ = true;
}

void Party::set_present(const PlayerKey& key, bool present, Time now) {
    std::optional<Time>& since = at(key).absent_since;
    since = present ? std::nullopt : std::optional{since.value_or(now)};
}

void Party::set_pad_lead(const PlayerKey& key, std::optional<std::uint16_t> lead_ms) {
    if (lead_ms) lead_ms = std::min(*lead_ms, longest_pad_lead_ms);
    if (std::exchange(at(key).pad_lead_ms, lead_ms) != lead_ms) changed_ = true;
}

void Party::lapse(const PlayerKey& key, SeatWishes kept, Time now) {
    set_present(key, false, now);
    at(key).lapsed_at = now;
    at(key).kept = kept;
    changed_ = true;
    if (people_.size() <= limits::party_people) return;
    const auto oldest = std::ranges::min_element(people_, {}, [&](const Person& person) {
        return key_of(person) == leader_ ? Time::max() : person.lapsed_at.value_or(Time::max());
    });
    people_.erase(oldest);
}

void Party::forget(const PlayerKey& key) {
    std::erase_if(people_, [&](const Person& person) { return key_of(person) == key; });
    if (leader_ == key) leader_.reset();  // or a newcomer with the same key would inherit it
    changed_ = true;
}

void Party::advance(Time now) {
    std::erase_if(people_,
                  [&](const Person& one) { return one.lapsed_at && now - *one.lapsed_at >= limits::party_memory; });
    settle_leader(now);
}

// True once everyone at the person's couch has been absent for a while.
bool Party::missed(const Person& person, Time now) const {
    return std::ranges::none_of(people_, [&](const Person& one) {
        return one.player.couch == person.player.couch && one.player.can_lead() &&
               now - one.absent_since.value_or(now) < limits::stand_in_after;
    });
}

// Of those who can lead: one who is present, then one with the current game, then the one who came first.
const Person* Party::successor() const {
    const auto unfit = [](const Person& one) {
        return std::tuple{!one.player.can_lead(), one.absent_since.has_value(), one.player.protocol < cup_protocol};
    };
    const auto best = std::ranges::min_element(people_, {}, unfit);
    return best != people_.end() && best->player.can_lead() ? &*best : nullptr;
}

void Party::settle_leader(Time now) {
    const Person* leader = find(leader_);
    if (leader == nullptr || !leader->player.can_lead()) {
        leader = successor();
        leader_ = leader != nullptr ? std::optional{key_of(*leader)} : std::nullopt;
        leader_missed_ = false;
        stand_in_.reset();
        if (leader == nullptr) {
            set_locked(false);  // or nobody could ever come in to unlock it
            return;
        }
        if (std::exchange(has_had_leader_, true)) notices_.push_back(leader->player.name + " leads the party now.");
        changed_ = true;
    }

    leader_missed_ = missed(*leader, now);
    const Person* before = find(stand_in_);
    const Person* stand_in = leader_missed_ ? successor() : nullptr;
    if (stand_in != nullptr && stand_in->absent_since) stand_in = nullptr;
    const bool briefly_absent = before != nullptr && before->absent_since && !missed(*before, now);
    if (leader_missed_ && briefly_absent) stand_in = before;
    const auto key = stand_in != nullptr ? std::optional{key_of(*stand_in)} : std::nullopt;
    if (std::exchange(stand_in_, key) == key) return;
    changed_ = true;
    if (stand_in != nullptr) {
        notices_.push_back(stand_in->player.name + " stands in as leader while " + leader->player.name + " is away.");
    } else if (!leader_missed_) {
        notices_.push_back(leader->player.name + " is back, and leads the party again.");
    }
}

bool Party::in_charge(const Player& player) const { return boss() != nullptr && boss()->player.couch == player.couch; }

bool Party::everyone_ready() const {
    return std::ranges::all_of(
        people_, [&](const Person& person) { return is_ready(person) || (person.absent_since && &person != boss()); });
}

void Party::unready_all() {
    for (Person& person : people_) person.ready = false;
    changed_ = true;
}

bool Party::muted(const PlayerKey& key) const { return find(key) != nullptr && find(key)->muted; }

Ruling Party::choose(const Player& sender, const PartyOptions& options, bool in_lobby) {
    if (!in_charge(sender)) return {leader_only};
    if (!in_lobby) return {lobby_only};
    for (const Person& person : people_) {
        const std::string older = person.player.name + " has an older version of the game, which cannot play ";
        if (person.lapsed_at) continue;
        if (options.teams > 0 && person.player.protocol < party_protocol) return {older + "in teams."};
        if (options.pickups && person.player.protocol < cup_protocol) return {older + "with pickups."};
    }
    if (options == options_) return {};
    if (options.teams != options_.teams) {
        for (Person& person : people_) person.kept.team.reset();
    }
    options_ = options;
    changed_ = true;
    return {.new_options = true};
}

bool Party::drop_pickups() {
    if (!std::exchange(options_.pickups, false)) return false;
    notices_.emplace_back("Pickups are off from the next round, for a guest with an older version of the game.");
    changed_ = true;
    return true;
}

Ruling Party::obey(const Player& sender, const PartyCommand& command, bool in_lobby, Time now) {
    const Action action = command.action;
    if (action == Action::ready || action == Action::not_ready) {
        for (Person& person : people_) {
            if (person.player.couch == sender.couch) person.ready = action == Action::ready;
        }
        changed_ = true;
        return {};
    }

    const auto member = std::ranges::find_if(
        people_, [&](const Person& one) { return one.player.id == PlayerId{command.member} && !one.lapsed_at; });
    const bool own = member != people_.end() && member->player.couch == sender.couch;
    if (!in_charge(sender) && (!own || action != Action::team)) return {leader_only};
    if (stand_in_ && action >= Action::remove) return {"You are only standing in, and cannot do that."};

    if (action == Action::start || action == Action::lobby) return steer_match(command, in_lobby, now);
    if (action == Action::lock || action == Action::unlock) return set_locked(action == Action::lock);
    if (action == Action::new_code) return {.new_code = true};

    if (member == people_.end()) return {"That player has left."};
    if (action == Action::team) return move_to_team(*member, command.team, in_lobby);
    if (action == Action::unmute) return set_muted(sender, member->player, false);
    if (own) return {"That player is at your own screen."};
    if (action == Action::mute) return set_muted(sender, member->player, true);
    return action == Action::remove ? remove(sender, Player{member->player}) : hand_over(*member);
}

// Every round that is cut short is recorded, so there is a limit to doing it.
Ruling Party::steer_match(const PartyCommand& command, bool in_lobby, Time now) {
    if (in_lobby && command.action == Action::lobby) return {};
    if (!in_lobby && !interruptions_.spend(limits::interruptions, now))
        return {"The match has been cut short too often. Wait a few seconds."};
    return {.order = command.action == Action::start ? Order::start : Order::lobby};
}

Ruling Party::move_to_team(const Person& member, std::uint8_t team, bool in_lobby) const {
    if (!in_lobby) return {lobby_only};
    if (!member.player.seat || team >= options_.teams) return {"There is no such team for that player."};
    return {.team = std::pair{*member.player.seat, team}};
}

Ruling Party::set_locked(bool locked) {
    if (std::exchange(locked_, locked) == locked) return {};
    notices_.emplace_back(locked ? "The party is locked: no newcomer can join."
                                 : "The party is open to newcomers again.");
    changed_ = true;
    return {};
}

// A second tab shares its identity with the first, so a sanction must not follow the identity of whoever leads.
bool Party::is_spared(const PublicKey& identity, const Player& sender) const {
    const Person* leader = find(leader_);
    return std::ranges::any_of(people_, [&](const Person& one) {
        const bool leads =
            one.player.couch == sender.couch || (leader != nullptr && one.player.couch == leader->player.couch);
        return leads && key_of(one).identity == identity;
    });
}

Ruling Party::set_muted(const Player& sender, const Player& member, bool muted) {
    if (muted && muted_.size() >= limits::removed_players) return {too_many_shut_out};
    std::set<PublicKey> identities;
    for (const Person& person : people_) {
        const PublicKey& identity = key_of(person).identity;
        if (person.player.couch == member.couch && !(muted && is_spared(identity, sender))) identities.insert(identity);
    }
    for (Person& person : people_) {
        if (person.player.couch == member.couch || identities.contains(key_of(person).identity)) person.muted = muted;
    }
    std::erase_if(muted_, [&](const PublicKey& identity) { return identities.contains(identity); });
    if (muted) muted_.merge(identities);
    changed_ = true;
    return {};
}

Ruling Party::remove(const Player& sender, const Player& member) {
    if (removed_couches_.size() >= limits::removed_players) return {too_many_shut_out};
    removed_couches_.insert(member.couch);
    Ruling ruling;
    for (const Person& person : people_) {
        if (person.player.couch != member.couch) continue;
        if (!is_spared(key_of(person).identity, sender)) removed_.insert(key_of(person).identity);
        if (!person.lapsed_at) ruling.removed.push_back(person.player.id);
    }
    std::erase_if(people_, [&](const Person& person) { return person.player.couch == member.couch; });
    changed_ = true;
    return ruling;
}

Ruling Party::hand_over(const Person& member) {
    const std::string& name = member.player.name;
    if (!member.player.can_lead()) return {name + " cannot lead: only a player with the current game can."};
    if (member.absent_since) return {name + " is away, and cannot take over."};
    leader_ = key_of(member);
    notices_.push_back(name + " leads the party now.");
    changed_ = true;
    return {};
}

PartyState Party::state() const {
    PartyState state{.code = code(), .options = options_, .maps = maps_, .locked = locked_};
    if (const Person* leader = find(leader_); leader != nullptr && stand_in_) state.absent_leader = leader->player.name;
    for (const Person& person : people_) {
        if (person.lapsed_at) continue;
        const Player& player = person.player;
        const auto id = static_cast<std::uint32_t>(player.id);
        if (&person == boss() || (state.leader == 0 && player.can_lead() && in_charge(player))) state.leader = id;
        state.members.push_back({id, player.name, player.seat, is_ready(person), person.muted, player.can_lead(),
                                 player.big_screen, person.pad_lead_ms});
    }
    return state;
}

}  // namespace snake
