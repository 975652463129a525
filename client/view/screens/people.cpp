// Everyone in a room, and what this screen and a party's leader can do about each.
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

using Action = PartyCommand::Action;

const Seat* seat_of(const Stay& stay, const Member& member) {
    const std::vector<Seat>& seats = stay.frame().world->seats;
    return member.seat && member.seat->value < seats.size() ? &seats[member.seat->value] : nullptr;
}

const Member* member_named(const Stay& stay, const std::string& name) {
    if (stay.party() == nullptr) return nullptr;
    const auto found = std::ranges::find(stay.party()->members, name, &Member::name);
    return found == stay.party()->members.end() ? nullptr : &*found;
}

// A stand-in runs the game, but cannot change who belongs.
bool has_full_charge(const Stay& stay) { return stay.leads() && stay.party()->absent_leader.empty(); }

void add_door_rows(std::vector<Row>& rows, Stay& stay) {
    if (!has_full_charge(stay)) return;
    const bool locked = stay.party()->locked;
    rows.push_back(
        {.label = "LOCK",
         .value = on_or_off(locked),
         .hint = "Keeps newcomers out. Those who are here can still come back.",
         .adjust = [&stay, locked](int /*step*/) { stay.client().command({locked ? Action::unlock : Action::lock}); }});
    rows.push_back({.label = "NEW CODE",
                    .value = stay.party()->code,
                    .hint = "For when the link has got out. The old one then lets no newcomer in.",
                    .activate = [&stay] { stay.client().command({Action::new_code}); }});
}

// There is no way back in, so it asks first.
ScreenPtr removal_question(App& app, const Member& member, const std::function<void()>& remove) {
    const std::string text =
        member.big_screen
            ? "The big screen goes dark, and cannot show this party again. Phones that are pads show no board."
            : tr("{name} and all at their screen cannot come back for as long as the party lasts.",
                 {{"name", isolate(member.name)}});
    return menu_screen(app, [text, remove](MenuScreen& menu) {
        return Page{"REMOVE?", text, {menu.back_row(), {.label = "YES, REMOVE", .activate = remove}}};
    });
}

void add_leaders_rows(std::vector<Row>& rows, MenuScreen& menu, Stay& stay, const Member& member) {
    const auto order = [&](Action action) {
        return [&menu, &stay, id = member.id, action] {
            stay.client().command({action, id});
            menu.back();
        };
    };
    const PartyCommand mute{member.muted ? Action::unmute : Action::mute, member.id};
    rows.push_back({.label = "MUTE FOR ALL", .value = on_or_off(member.muted), .adjust = [&stay, mute](int /*step*/) {
                        stay.client().command(mute);
                    }});
    if (!has_full_charge(stay)) return;
    if (member.can_lead)
        rows.push_back({.label = "MAKE LEADER", .hint = "In your place.", .activate = order(Action::hand_over)});
    rows.push_back(row_to(
        menu.app(), "REMOVE", "With all at their screen, for as long as the party lasts.",
        [&menu, member, remove = order(Action::remove)] { return removal_question(menu.app(), member, remove); }));
}

ScreenPtr person_screen(RoomScreen& room, const std::string& name) {
    return menu_screen(room.app, [&stay = room.stay, name](MenuScreen& menu) {
        Page shown{"PLAYER", isolate(name), {menu.back_row()}};
        const Member* member = member_named(stay, name);
        if (member != nullptr) add_team_row(shown.rows, stay, *member, "TEAM");
        if (stay.is_here(name)) return shown;

        const auto toggle = [&](int /*step*/) {
            if (stay.ignored().erase(name) == 0) stay.ignored().insert(name);
        };
        shown.rows.push_back({.label = "MUTE FOR ME",
                              .value = on_or_off(stay.ignored().contains(name)),
                              .hint = "Hides their chat at this screen. They are not told.",
                              .adjust = toggle});
        if (member != nullptr && stay.leads()) add_leaders_rows(shown.rows, menu, stay, *member);
        return shown;
    });
}

std::set<std::string> names_in(Stay& stay) {
    std::set<std::string> all;
    if (const PartyState* party = stay.party()) {
        for (const Member& member : party->members) all.insert(member.name);
        return all;
    }
    all = stay.ignored();
    all.insert(stay.speakers().begin(), stay.speakers().end());
    for (const Seat& seat : stay.frame().world->seats) {
        if (seat.taken && !seat.bot) all.insert(seat.name);
    }
    return all;
}

// None for a spectator, and in a party without teams.
std::optional<std::uint8_t> team_of(const Stay& stay, const Member& member) {
    const Seat* seat = seat_of(stay, member);
    if (seat == nullptr || stay.frame().world->setup.teams == 0) return std::nullopt;
    return seat->team;
}

}  // namespace

std::string status_of(const Stay& stay, const Member& member) {
    const Seat* seat = seat_of(stay, member);
    if (seat != nullptr && seat->away) return "away";
    if (member.id == stay.party()->leader) {
        return joined({stay.party()->absent_leader.empty() ? "leader" : "stand-in",
                       stay.waiting() && member.ready ? "ready" : ""});
    }
    if (!member.seat) return "watching";
    if (!stay.waiting()) return "";
    return member.ready ? "ready" : "not ready";
}

void add_team_row(std::vector<Row>& rows, Stay& stay, const Member& member, std::string label) {
    const std::optional<std::uint8_t> team = team_of(stay, member);
    if (!team || !stay.waiting() || !(stay.leads() || stay.is_here(member.name))) return;
    const int teams = stay.frame().world->setup.teams;
    const std::string_view name = team_name(*team);
    rows.push_back({.label = std::move(label),
                    .value = std::string{name.substr(0, name.find(' '))},
                    .hint = tr("The team of {name}.", {{"name", isolate(member.name)}}),
                    .adjust = [&stay, id = member.id, from = int{*team}, teams](int step) {
                        stay.client().command({Action::team, id, static_cast<std::uint8_t>(wrap(from + step, teams))});
                    }});
}

std::string stand_in_note(const Stay& stay) {
    if (!stay.leads() || has_full_charge(stay)) return "";
    return tr("You lead while {name} is away.", {{"name", isolate(stay.party()->absent_leader)}});
}

ScreenPtr people_screen(RoomScreen& room) {
    return menu_screen(room.app, [&room, &stay = room.stay](MenuScreen& menu) {
        Page shown{"PEOPLE"};
        for (const std::string& name : names_in(stay)) {
            const Member* member = member_named(stay, name);
            const bool muted = stay.ignored().contains(name) || (member != nullptr && member->muted);
            shown.rows.push_back(
                {.name = name,
                 .value = joined({member != nullptr ? status_of(stay, *member) : "", muted ? "muted" : ""}),
                 .activate = [&room, name] { room.app.open(person_screen(room, name)); }});
        }
        add_door_rows(shown.rows, stay);
        shown.rows.push_back(menu.back_row());
        return shown;
    });
}

}  // namespace snake::view
