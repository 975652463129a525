#include "client/view/screens/people.hpp"

#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

using Action = PartyCommand::Action;

const Seat* seat_of(const OnlineGame& online, const Member& member) {
    const Frame* frame = online.frame();
    if (frame == nullptr || !member.seat || member.seat->value >= frame->world->seats.size()) return nullptr;
    return &frame->world->seats[member.seat->value];
}

const Member* member_named(const OnlineGame& online, const std::string& name) {
    if (online.party() == nullptr) return nullptr;
    const auto found = std::ranges::find(online.party()->members, name, &Member::name);
    return found == online.party()->members.end() ? nullptr : &*found;
}

// A stand-in runs the game, but cannot change who belongs.
bool has_full_charge(const OnlineGame& online) { return online.leads() && online.party()->absent_leader.empty(); }

void add_door_rows(std::vector<Row>& rows, OnlineGame& online) {
    if (!has_full_charge(online) || online.client()->protocol() < cup_protocol) return;
    const bool locked = online.party()->locked;
    rows.push_back({.label = "LOCK",
                    .value = locked ? "on" : "off",
                    .hint = "Keeps newcomers out. Those who are here can still come back.",
                    .adjust = [&online, locked](int /*step*/) {
                        online.client()->command({locked ? Action::unlock : Action::lock});
                    }});
    rows.push_back({.label = "NEW CODE",
                    .value = online.party()->code,
                    .hint = "For when the link has got out. The old one then lets no newcomer in.",
                    .activate = [&online] { online.client()->command({Action::new_code}); }});
}

class PersonScreen : public MenuScreen {
public:
    PersonScreen(App& app, OnlineGame& online, std::string name)
        : MenuScreen{app}, online_{&online}, name_{std::move(name)} {}

private:
    Page page() override {
        Page shown{"PLAYER", isolate(name_), {back_row()}};
        const Member* member = member_named(*online_, name_);
        if (member != nullptr) add_team_row(shown.rows, *online_, *member, "TEAM");
        if (online_->is_here(name_)) return shown;

        const auto toggle = [this](int /*step*/) {
            if (online_->ignored().erase(name_) == 0) online_->ignored().insert(name_);
        };
        shown.rows.push_back({.label = "MUTE FOR ME",
                              .value = online_->ignored().contains(name_) ? "on" : "off",
                              .hint = "Hides their chat at this screen. They are not told.",
                              .adjust = toggle});
        if (member != nullptr && online_->leads()) add_leaders_rows(shown.rows, *member);
        return shown;
    }

    void add_leaders_rows(std::vector<Row>& rows, const Member& member) {
        const PartyCommand mute{member.muted ? Action::unmute : Action::mute, member.id};
        const auto order = [this, id = member.id](Action action) {
            return [this, id, action] {
                online_->client()->command({action, id});
                back();
            };
        };
        rows.push_back({.label = "MUTE FOR ALL",
                        .value = member.muted ? "on" : "off",
                        .adjust = [this, mute](int /*step*/) { online_->client()->command(mute); }});
        if (!has_full_charge(*online_)) return;
        if (member.can_lead)
            rows.push_back({.label = "MAKE LEADER", .hint = "In your place.", .activate = order(Action::hand_over)});
        rows.push_back({.label = "REMOVE",
                        .hint = "With all at their screen, for as long as the party lasts.",
                        .activate = order(Action::remove)});
    }

    OnlineGame* online_;
    std::string name_;
};

class PeopleScreen : public MenuScreen {
public:
    PeopleScreen(App& app, OnlineGame& online) : MenuScreen{app}, online_{&online} {}

private:
    Page page() override {
        Page shown{"PEOPLE"};
        for (const std::string& name : names()) {
            const Member* member = member_named(*online_, name);
            std::string status = member != nullptr ? status_of(*online_, *member) : "";
            if (online_->ignored().contains(name) || (member != nullptr && member->muted))
                status += status.empty() ? "muted" : ", muted";
            const auto open = [this, name] { app().open(std::make_unique<PersonScreen>(app(), *online_, name)); };
            shown.rows.push_back({.name = name, .value = status, .activate = open});
        }
        add_door_rows(shown.rows, *online_);
        shown.rows.push_back(back_row());
        return shown;
    }

    [[nodiscard]] std::set<std::string> names() const {
        std::set<std::string> all;
        if (const PartyState* party = online_->party()) {
            for (const Member& member : party->members) all.insert(member.name);
            return all;
        }
        all = online_->ignored();
        all.insert(online_->speakers().begin(), online_->speakers().end());
        if (online_->frame() == nullptr) return all;
        for (const Seat& seat : online_->frame()->world->seats) {
            if (seat.taken && !seat.bot) all.insert(seat.name);
        }
        return all;
    }

    OnlineGame* online_;
};

// None for a spectator, and in a party without teams.
std::optional<std::uint8_t> team_of(const OnlineGame& online, const Member& member) {
    const Seat* seat = seat_of(online, member);
    if (seat == nullptr || online.frame()->world->setup.teams == 0) return std::nullopt;
    return seat->team;
}

}  // namespace

std::string status_of(const OnlineGame& online, const Member& member) {
    const Seat* seat = seat_of(online, member);
    if (seat != nullptr && seat->away) return "away";
    if (member.id == online.party()->leader) {
        const std::string role = online.party()->absent_leader.empty() ? "leader" : "stand-in";
        return online.waiting() && member.ready ? role + ", ready" : role;
    }
    if (!member.seat) return "watching";
    if (!online.waiting()) return "";
    return member.ready ? "ready" : "not ready";
}

void add_team_row(std::vector<Row>& rows, OnlineGame& online, const Member& member, std::string label) {
    const std::optional<std::uint8_t> team = team_of(online, member);
    if (!team || !online.waiting() || !(online.leads() || online.is_here(member.name))) return;
    const int teams = online.frame()->world->setup.teams;
    const std::string_view name = team_name(*team);
    rows.push_back({.label = std::move(label),
                    .value = std::string{name.substr(0, name.find(' '))},
                    .hint = "The team of " + isolate(member.name) + ".",
                    .adjust = [&online, id = member.id, from = int{*team}, teams](int step) {
                        online.client()->command(
                            {Action::team, id, static_cast<std::uint8_t>(wrap(from + step, teams))});
                    }});
}

ScreenPtr people_screen(App& app, OnlineGame& online) { return std::make_unique<PeopleScreen>(app, online); }

}  // namespace snake::view
