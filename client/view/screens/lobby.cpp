// A party's lobby.
#include "client/view/screens/invitation.hpp"
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

// The board inside its wall, as large as fits `box`.
void draw_map_preview(Canvas& canvas, Rect box, const World& world) {
    const auto unturned = canvas.as_drawn(box);
    const Palette& palette = canvas.palette();
    const Point cells{world.board.width() - (2 * Board::ring), world.board.height() - (2 * Board::ring)};
    const int pitch = std::max(1, std::min(box.width / cells.x, box.height / cells.y));
    const Rect map = box.centred(cells * pitch);
    canvas.fill(map, mix(palette.paper, palette.ink, 0.08F));
    canvas.outline(map, pitch, palette.wall);
    for (const Cell wall : world.walls) {
        const Point at = map.corner() + (Point{wall.x - Board::ring, wall.y - Board::ring} * pitch);
        canvas.fill({at.x, at.y, pitch, pitch}, palette.wall);
    }
}

Row leaders_start_row(Stay& stay, std::string label) {
    std::vector<Member> guests = stay.people();
    std::erase_if(guests, [&](const Member& member) {
        return stay.client().is_here(member.id) || member.presence == Presence::lapsed;
    });
    return {.label = std::move(label),
            .value = guests.empty()
                         ? ""
                         : tr("{ready}/{guests} ready",
                              {{"ready", std::ranges::count(guests, true, &Member::ready)}, {"guests", guests.size()}}),
            .hint = tr("Starts the match now, whoever is ready."),
            .activate = [&stay] { stay.client().command({PartyCommand::Action::start}); }};
}

Row ready_row(Stay& stay, std::string label) {
    const bool ready = std::ranges::any_of(
        stay.room()->roster, [&](const Member& member) { return member.ready && stay.client().is_here(member.id); });
    const auto action = ready ? PartyCommand::Action::not_ready : PartyCommand::Action::ready;
    return {.label = std::move(label),
            .value = ready ? tr("you are ready") : tr("press when ready"),
            .hint = tr("Tells the leader, who starts the match."),
            .activate = [&stay, action] { stay.client().command({action}); }};
}

class LobbyScreen : public MenuScreen {
public:
    explicit LobbyScreen(RoomScreen& room) : MenuScreen{room.app}, room_{room} {}

    void on_key(const KeyPress& key) override {
        const std::optional<Controller> controller = claims(key) || key.repeat ? std::nullopt : controller_of(key);
        Lineup lineup = stay_.client().lineup();
        const bool taken = controller && slot_with(lineup, *controller);
        if (taken && !from_pad(key)) return;  // the second player's keys would fight the first's for the cursor
        if (!controller || watches(stay_.role()) || !room_.note_controller(*controller) || taken)
            return MenuScreen::on_key(key);
        add_companion(app(), lineup, *controller);
        stay_.client().set_lineup(lineup);
    }

private:
    Page page() override {
        const PartyState* party = stay_.party();
        if (party == nullptr) return {tr("LOBBY"), tr("Reconnecting…"), {back_row(tr("MENU"))}};
        const bool solo = stay_.server().solo();
        Page shown{.title = solo ? tr("LOBBY") : tr("PARTY {code}", {{"code", party->code}}),
                   .text = stay_.lost() ? stay_.why_lost() : joined({stay_.opened().note, stand_in_note(stay_)}, "\n"),
                   .panel = [this, party](Canvas& canvas, Rect area) { draw_panel(canvas, area, *party); }};
        std::vector<Row>& rows = shown.rows;
        // Translators: The leader presses START, and the guests READY.
        rows.push_back(start_row(stay_, tr("START"), tr("READY")));
        if (!solo)
            rows.push_back(row_to(app(), tr("INVITE"), tr("The link, to copy or to scan."),
                                  [this] { return invitation_screen(app(), stay_); }));
        add_colour_rows(rows, room_);
        if (stay_.leads()) add_option_rows(rows, room_);
        add_team_rows(rows);
        for (Slot slot = 0; slot < max_screen_players && party->options.guards; ++slot) {
            if (stay_.client().seat(slot)) rows.push_back(guard_row(app(), slot));
        }
        if (!solo) {
            rows.push_back(row_to(app(), tr("PEOPLE"),
                                  tr("Mute someone. The leader can also remove them, hand over, or lock the party."),
                                  [this] { return people_screen(room_); }));
        }
        if (!watches(stay_.role())) rows.push_back(companions_row(room_));
        add_chat_rows(rows, room_, &line_);
        rows.push_back(back_row(tr("MENU")));
        rows.back().hint = tr("The standings, the settings, and the way out.");
        return shown;
    }

    void add_team_rows(std::vector<Row>& rows) {
        const bool alone = players_in(stay_.client().lineup()) == 1;
        for (Slot slot = 0; slot < max_screen_players; ++slot) {
            const SeatedPlayer* player = stay_.client().player(slot);
            if (const Member* member = player != nullptr ? stay_.room()->find(player->id) : nullptr)
                add_team_row(rows, stay_, *member,
                             alone ? tr("MY TEAM") : tr("PLAYER {player}", {{"player", slot + 1}}));
        }
    }

    void draw_panel(Canvas& canvas, Rect area, const PartyState& party) {
        const int gap = canvas.unit();
        Rect pictures = area.cut_top(area.height * 2 / 5);
        area.cut_top(gap);
        if (party.locked) {
            canvas.paragraph(area, tr("Locked: no newcomer can join."), canvas.palette().alarm);
        } else if (!stay_.server().solo()) {
            const Invitation invitation = invitation_to(app(), stay_);
            if (!invitation.qr_link.empty())
                qr_code_.draw(canvas, pictures.cut_right(std::min(pictures.height, pictures.width / 2)),
                              invitation.qr_link);
            const bool roomy = area.height >= 10 * canvas.line_height();  // otherwise Invite has it
            if (roomy && !invitation.link.empty())
                canvas.paragraph(area, tr("Join at {link}", {{"link", invitation.link}}), canvas.palette().ink);
            if (roomy) canvas.paragraph(area, invitation.explanation, canvas.palette().soft_ink);
        }
        draw_map_preview(canvas, pictures, *stay_.frame().world);
        canvas.paragraph(area, summary_of(party.options), canvas.palette().soft_ink);
        if (!canvas.surface().touch && players_in(stay_.client().lineup()) == 1 && !watches(stay_.role())) {
            canvas.paragraph(area,
                             tr("To play at this screen too, press {keys} or a pad's button.",
                                {{"keys", label_of(app(), key_sets[0])}}),
                             canvas.palette().soft_ink);
        }
        area.cut_top(gap);
        const std::vector<Member> people = stay_.people();
        const int for_members = std::min(static_cast<int>(people.size()) * canvas.line_height(), area.height * 2 / 3);
        room_.view.feed().draw(canvas, area, for_members);
        const auto draw_all = [&] { draw_members(canvas, area, stay_, people); };
        const bool few = 2 * std::ssize(people) * canvas.line_height() <= area.height;
        few ? canvas.with_large_text(draw_all) : draw_all();
    }

    void back() override { app().open(game_menu_screen(room_)); }

    RoomScreen& room_;
    Stay& stay_ = room_.stay;
    std::string line_;
    QrCode qr_code_;
};

}  // namespace

void draw_members(Canvas& canvas, Rect area, const Stay& stay, const std::vector<Member>& members) {
    const Palette& palette = canvas.palette();
    const int line = canvas.line_height();
    const int lines = std::max(1, area.height / line);
    const int columns = std::ssize(members) > lines ? 2 : 1;
    const int cell_width = area.width / columns;
    int index = 0;
    for (const Member& member : members) {
        Rect cell{area.x + (index / lines * cell_width), area.y + (index % lines * line), cell_width - canvas.unit(),
                  line};
        ++index;
        if (index == lines * columns && index < std::ssize(members)) {
            return canvas.text(cell, trn("and {count} more", "and {count} more", std::ssize(members) - index + 1),
                               palette.soft_ink);
        }
        const bool ready = member.ready || member.screen == stay.party()->in_charge();
        canvas.text(cell.cut_left(line), ready ? "✔" : "…", ready ? palette.ink : palette.soft_ink);
        const Skin skin =
            member.seat ? skin_of(outfit_of(stay.frame(), *member.seat), palette) : Skin{palette.ink, solid_skin};
        if (member.seat) draw_swatch(canvas, cell, skin);
        const std::string status = columns == 1 ? status_of(stay, member) : "";
        canvas.text(cell.cut_right(canvas.text_width(status)), status, palette.soft_ink);
        canvas.text(cell, member.name, skin.colour);
    }
}

ScreenPtr lobby_screen(RoomScreen& room) { return std::make_unique<LobbyScreen>(room); }

Row start_row(Stay& stay, std::string leaders_label, std::string guests_label) {
    return stay.leads() ? leaders_start_row(stay, std::move(leaders_label)) : ready_row(stay, std::move(guests_label));
}

}  // namespace snake::view
