// Everyone in a room, and what this screen and a party's leader can do about each.
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

using Action = PartyCommand::Action;

// A stand-in runs the game, but cannot change who belongs.
bool has_full_charge(const Stay& stay) { return stay.leads() && stay.party()->stand_in == PlayerId{}; }

bool is_ignored(Stay& stay, PlayerId id) { return stay.speakers().contains(id) && stay.speakers().at(id).ignored; }

// The roster's people, also those who have left with points, and anyone else who has chatted.
std::map<PlayerId, Member> everyone(Stay& stay) {
    std::map<PlayerId, Member> all;
    for (const auto& [id, speaker] : stay.speakers()) {
        if (stay.party() == nullptr) all[id] = {.id = id, .name = speaker.name};
    }
    for (const Member& member : stay.room() != nullptr ? stay.room()->roster : std::vector<Member>{}) {
        if (member.role != Role::bot) all[member.id] = member;
    }
    return all;
}

void add_door_rows(std::vector<Row>& rows, Stay& stay) {
    const bool locked = stay.party()->locked;
    rows.push_back(
        {.label = tr("LOCK"),
         .value = on_or_off(locked),
         .hint = tr("Keeps newcomers out. Those who are here can still come back."),
         .adjust = [&stay, locked](int /*step*/) { stay.client().command({locked ? Action::unlock : Action::lock}); }});
    rows.push_back({.label = tr("NEW CODE"),
                    .value = stay.party()->code,
                    .hint = tr("For when the link has got out. The old one then lets no newcomer in."),
                    .activate = [&stay] { stay.client().command({Action::new_code}); }});
}

// There is no way back in, so it asks first.
ScreenPtr removal_question(App& app, const Member& member, const std::function<void()>& remove) {
    const std::string text =
        member.role == Role::big_screen
            ? tr("The big screen goes dark, and cannot show this party again. Phones that are pads show no board.")
            : tr("{name} and all at their screen cannot come back for as long as the party lasts.",
                 {{"name", isolate(member.name)}});
    return menu_screen(app, [text, remove](MenuScreen& menu) {
        return Page{tr("REMOVE?"), text, {menu.back_row(), {.label = tr("REMOVE NOW"), .activate = remove}}};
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
    rows.push_back({.label = tr("MUTE FOR ALL"),
                    .value = on_or_off(member.muted),
                    .adjust = [&stay, mute](int /*step*/) { stay.client().command(mute); }});
    if (!has_full_charge(stay)) return;
    if (member.role == Role::player && member.presence == Presence::present)
        rows.push_back(
            {.label = tr("MAKE LEADER"), .hint = tr("In your place."), .activate = order(Action::hand_over)});
    rows.push_back(row_to(
        menu.app(), tr("REMOVE"), tr("With all at their screen, for as long as the party lasts."),
        [&menu, member, remove = order(Action::remove)] { return removal_question(menu.app(), member, remove); }));
}

ScreenPtr person_screen(RoomScreen& room, PlayerId id) {
    return menu_screen(room.app, [&stay = room.stay, id](MenuScreen& menu) {
        const std::map<PlayerId, Member> all = everyone(stay);
        if (!all.contains(id)) return Page{tr("PLAYER"), in_words({NoticeCode::player_gone}), {menu.back_row()}};
        const Member& member = all.at(id);
        Page shown{tr("PLAYER"), isolate(member.name), {menu.back_row()}};
        add_team_row(shown.rows, stay, member, tr("TEAM"));
        if (stay.client().is_here(id)) return shown;

        const Speaker toggled{member.name, !is_ignored(stay, id)};
        // Translators: Hides that player's chat.
        shown.rows.push_back({.label = tr("MUTE FOR ME"),
                              .value = on_or_off(!toggled.ignored),
                              .hint = tr("Hides their chat at this screen. They are not told."),
                              .adjust = [&stay, id, toggled](int /*step*/) { stay.speakers()[id] = toggled; }});
        if (stay.leads()) add_leaders_rows(shown.rows, menu, stay, member);
        return shown;
    });
}

}  // namespace

std::string status_of(const Stay& stay, const Member& member) {
    if (stay.party() == nullptr) return "";
    if (member.presence != Presence::present) return member.belongs() ? tr("status|away") : tr("status|has left");
    const std::string ready = stay.waiting() && member.ready ? tr("status|ready") : "";
    if (member.id == stay.party()->in_charge())
        // Translators: Beside a name. A stand-in leads while the leader is away.
        return joined({member.id == stay.party()->leader ? tr("status|leader") : tr("status|stand-in"), ready});
    if (!member.seat) return tr("status|watching");
    return stay.waiting() && !member.ready && member.screen != stay.party()->in_charge() ? tr("status|not ready")
                                                                                         : ready;
}

std::string stand_in_note(const Stay& stay) {
    const Member* leader = stay.leads() && !has_full_charge(stay) ? stay.room()->find(stay.party()->leader) : nullptr;
    return leader != nullptr ? tr("You lead while {name} is away.", {{"name", isolate(leader->name)}}) : "";
}

void add_team_row(std::vector<Row>& rows, Stay& stay, const Member& member, std::string label) {
    const int teams = stay.party() != nullptr ? stay.party()->options.teams : 0;
    if (teams == 0 || !member.team || !member.seat || !stay.waiting() ||
        !(stay.leads() || stay.client().is_here(member.id)))
        return;
    rows.push_back({.label = std::move(label),
                    .value = team_colour(*member.team),
                    .hint = tr("The team of {name}.", {{"name", isolate(member.name)}}),
                    .adjust = [&stay, id = member.id, from = int{*member.team}, teams](int step) {
                        stay.client().command({Action::team, id, static_cast<std::uint8_t>(wrap(from + step, teams))});
                    }});
}

ScreenPtr people_screen(RoomScreen& room) {
    return menu_screen(room.app, [&room, &stay = room.stay](MenuScreen& menu) {
        Page shown{tr("PEOPLE"), stay.party() == nullptr ? tr("Whoever chats is listed here, and can be muted.") : ""};
        for (const auto& [id, member] : everyone(stay)) {
            shown.rows.push_back({.name = member.name,
                                  .value = joined({status_of(stay, member),
                                                   member.muted || is_ignored(stay, id) ? tr("status|muted") : ""}),
                                  .activate = [&room, who = id] { room.app.open(person_screen(room, who)); }});
        }
        if (has_full_charge(stay)) add_door_rows(shown.rows, stay);
        shown.rows.push_back(menu.back_row());
        return shown;
    });
}

}  // namespace snake::view
