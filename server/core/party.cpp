#include "server/core/party.hpp"

namespace snake {
namespace {

using Action = PartyCommand::Action;

Ruling objection(NoticeCode code, std::string name = {}) { return {Notice{code, std::move(name)}}; }

bool is_missed(const Player& player, Time now) {
    if (player.presence == Presence::present) return false;
    return player.presence >= Presence::lapsed || now - player.absent_since >= limits::stand_in_after;
}

}  // namespace

SavedParty Party::saved() const {
    SavedParty party{.code = state_.code, .options = state_.options, .leader = state_.leader, .locked = state_.locked};
    for (const std::string& code : std::span{codes_}.first(codes_.size() - 1)) party.old_codes += code;
    return party;
}

// The leader is not ready, or the match would start before the guests are back.
void Party::restore(const SavedParty& saved) {
    for (std::size_t at = 0; at < saved.old_codes.size(); at += party_code_length)
        codes_.insert(codes_.end() - 1, saved.old_codes.substr(at, party_code_length));
    state_.leader = saved.leader;
    state_.locked = saved.locked;
    has_had_leader_ = saved.leader != PlayerId{};
    set_ready(saved.leader, false);
}

void Party::renew_code(std::string code) {
    state_.code = codes_.emplace_back(std::move(code));
    if (codes_.size() > limits::party_codes) codes_.erase(codes_.begin());
    news_.push_back({NoticeCode::new_code});
}

std::optional<Notice> Party::refusal_for(const PublicKey& key, std::string_view code) const {
    const auto was_removed = [&](const Player& one) { return one.shut_out && one.key == key; };
    if (std::ranges::any_of(*roster_, was_removed)) return Notice{NoticeCode::removed};
    if (codes_.size() > 1 && code != state_.code) return Notice{NoticeCode::old_code};
    if (state_.locked) return Notice{NoticeCode::party_locked};
    return std::nullopt;
}

void Party::receive(Player& player) const {
    player.ready = player.slot == 0 ? player.role != Role::player : roster_->find(player.screen)->ready;
    player.muted = std::ranges::any_of(sanctioned_with(player), &Player::muted);
}

// Of those who can lead: one who is present, and then the one who came first.
const Player* Party::successor() const {
    const auto best = std::ranges::min_element(
        *roster_, {}, [](const Player& one) { return std::pair{!one.can_lead(), one.presence != Presence::present}; });
    return best != roster_->end() && best->can_lead() ? &*best : nullptr;
}

// A READY from before they took charge was no order to start, so it is taken back.
void Party::put_in_charge(PlayerId& post, const Player& player, Notice news) {
    post = player.screen;
    if (!std::exchange(has_had_leader_, true)) return;
    set_ready(post, false);
    news_.push_back(std::move(news));
}

void Party::advance(Time now) {
    const Player* leader = roster_->find(state_.leader);
    if (leader == nullptr || !leader->can_lead()) {
        state_.leader = state_.stand_in = {};
        leader = successor();
        if (leader == nullptr) {
            set_locked(false);  // or nobody could ever come in to unlock it
            return;
        }
        put_in_charge(state_.leader, *leader, {NoticeCode::leads, leader->name});
    }
    settle_stand_in(*leader, now);
}

void Party::settle_stand_in(const Player& leader, Time now) {
    const Player* before = roster_->find(state_.stand_in);
    if (!is_missed(leader, now)) {
        if (before != nullptr) put_in_charge(state_.leader, leader, {NoticeCode::leader_back, leader.name});
        state_.stand_in = {};
    } else if (before == nullptr || is_missed(*before, now)) {
        state_.stand_in = {};
        if (const Player* next = successor(); next != nullptr && next->presence == Presence::present)
            put_in_charge(state_.stand_in, *next, {NoticeCode::stands_in, next->name, 0, leader.name});
    }
}

bool Party::led(Time now) const {
    const Player* boss = roster_->find(state_.in_charge());
    return boss != nullptr && !is_missed(*boss, now);
}

// A guest who is absent holds nobody up, but whoever is in charge does.
std::optional<bool> Party::everyone_ready() const {
    if (std::ranges::none_of(*roster_, [](const Player& one) { return one.can_lead() && one.seat; }))
        return std::nullopt;
    return std::ranges::all_of(*roster_, [&](const Player& one) {
        return one.presence == Presence::present ? one.ready || one.role != Role::player : one.id != state_.in_charge();
    });
}

void Party::set_ready(PlayerId screen, bool ready) {
    for (Player& one : *roster_) {
        if (one.screen == screen && one.role == Role::player) one.ready = ready;
    }
}

void Party::unready_all() {
    for (Player& one : *roster_) one.ready = one.role != Role::player;
}

Ruling Party::choose(const Player& sender, const PartyOptions& options, bool in_lobby) {
    if (!in_charge(sender)) return objection(NoticeCode::leader_only);
    if (!in_lobby) return objection(NoticeCode::lobby_only);
    return {.new_options = std::exchange(state_.options, options) != options};
}

Ruling Party::obey(const Player& sender, const PartyCommand& command, bool in_lobby, Time now) {
    const Action action = command.action;
    if (action == Action::ready || action == Action::not_ready) {
        set_ready(sender.screen, action == Action::ready);
        return {};
    }

    const Player* member = roster_->find(command.member);
    const bool own = member != nullptr && member->screen == sender.screen;
    if (!in_charge(sender) && (!own || action != Action::team)) return objection(NoticeCode::leader_only);
    if (state_.stand_in != PlayerId{} && action >= Action::remove) return objection(NoticeCode::only_standing_in);

    if (action == Action::start || action == Action::lobby) return steer_match(command, in_lobby, now);
    if (action == Action::lock || action == Action::unlock) return set_locked(action == Action::lock);
    if (action == Action::new_code) return {.new_code = true};

    // Someone who has left may still be removed, which takes them out of the cup and keeps them out of the party.
    if (member == nullptr || member->role == Role::bot || (!member->belongs() && action != Action::remove))
        return objection(NoticeCode::player_gone);
    if (action == Action::team) return move_to_team(*member, command.team, in_lobby);
    if (own && action != Action::unmute) return objection(NoticeCode::own_screen);
    if (action == Action::remove) return remove(*member);
    if (action == Action::hand_over) return hand_over(*member);
    for (Player* one : sanctioned_with(*member)) one->muted = action == Action::mute;
    return {};
}

// Every round that is cut short is recorded, so there is a limit to doing it.
Ruling Party::steer_match(const PartyCommand& command, bool in_lobby, Time now) {
    if (in_lobby && command.action == Action::lobby) return {};
    if (!in_lobby && !interruptions_.spend(limits::interruptions, now))
        return objection(NoticeCode::cut_short_too_often);
    return {.order = command.action == Action::start ? Order::start : Order::lobby};
}

Ruling Party::move_to_team(const Player& member, std::uint8_t team, bool in_lobby) const {
    if (!in_lobby) return objection(NoticeCode::lobby_only);
    if (!member.seat || state_.options.together || team >= state_.options.teams)
        return objection(NoticeCode::no_such_team);
    return {.team = std::pair{*member.seat, team}};
}

Ruling Party::set_locked(bool locked) {
    if (std::exchange(state_.locked, locked) != locked)
        news_.push_back({locked ? NoticeCode::locked : NoticeCode::unlocked});
    return {};
}

// A second tab shares its key with the first, so a sanction must not follow the key of whoever leads.
bool Party::is_spared(const PublicKey& key) const {
    return std::ranges::any_of(std::array{state_.leader, state_.stand_in}, [&](PlayerId id) {
        const Player* boss = roster_->find(id);
        return boss != nullptr && boss->key == key;
    });
}

// Their screen, and their other tabs.
std::vector<Player*> Party::sanctioned_with(const Player& member) const {
    const bool spared = is_spared(member.key);
    std::vector<Player*> players;
    for (Player& one : *roster_) {
        if (one.screen == member.screen || (one.key == member.key && !spared)) players.push_back(&one);
    }
    return players;
}

Ruling Party::remove(const Player& member) {
    if (std::ranges::count(*roster_, Presence::removed, &Player::presence) >= limits::removed_players)
        return objection(NoticeCode::too_many_shut_out);
    const bool spared = is_spared(member.key);
    Ruling ruling;
    for (Player* one : sanctioned_with(member)) {
        if (one->slot == 0) ruling.removed.push_back(one->id);
        one->presence = Presence::removed;
        one->shut_out = !spared;
        one->in_cup = false;
    }
    return ruling;
}

Ruling Party::hand_over(const Player& member) {
    if (member.role != Role::player) return objection(NoticeCode::cannot_lead, member.name);
    if (member.presence != Presence::present) return objection(NoticeCode::heir_away, member.name);
    put_in_charge(state_.leader, member, {NoticeCode::leads, member.name});
    return {};
}

}  // namespace snake
