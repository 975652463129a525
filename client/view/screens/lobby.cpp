// A party's lobby.
#include <fmt/core.h>

#include "client/view/hud/contenders.hpp"
#include "client/view/screens/invitation.hpp"
#include "client/view/screens/party_options.hpp"
#include "client/view/screens/people.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

// The board inside its wall, as large as fits `box`.
void draw_map_preview(Canvas& canvas, Rect box, const World& world) {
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

// A big screen is a member to the server, but nobody waits for it.
std::vector<Member> people_of(const PartyState& party) {
    std::vector<Member> people = party.members;
    std::erase_if(people, [](const Member& member) { return member.big_screen; });
    return people;
}

// In two columns if one is too short. If those are too, the last line counts the rest.
void draw_members(Canvas& canvas, Rect area, const OnlineGame& online, const std::vector<Member>& members) {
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
            return canvas.text(cell, fmt::format("and {} more", std::ssize(members) - index + 1), palette.soft_ink);
        }
        const bool ready =
            member.ready || member.id == online.party()->leader || (online.leads() && online.is_here(member.name));
        canvas.text(cell.cut_left(line), ready ? "✔" : "…", ready ? palette.ink : palette.soft_ink);
        const std::optional<Outfit> outfit =
            online.frame() != nullptr ? outfit_named(*online.frame(), member.name) : std::nullopt;
        const Skin skin = skin_or_ink(outfit, palette);
        if (outfit) draw_swatch(canvas, cell, skin);
        const std::string status = columns == 1 ? status_of(online, member) : "";
        canvas.text(cell.cut_right(canvas.text_width(status)), status, palette.soft_ink);
        canvas.text(cell, member.name, skin.colour);
    }
}

Row start_row(OnlineGame& online, std::string label) {
    std::vector<Member> guests = people_of(*online.party());
    std::erase_if(guests, [&](const Member& member) { return online.is_here(member.name); });
    return {.label = std::move(label),
            .value = guests.empty()
                         ? ""
                         : fmt::format("{}/{} ready", std::ranges::count(guests, true, &Member::ready), guests.size()),
            .hint = "Starts the match now, whoever is ready.",
            .activate = [&online] { online.client()->command({PartyCommand::Action::start}); }};
}

Row ready_row(OnlineGame& online, std::string label) {
    const bool ready = std::ranges::any_of(
        online.party()->members, [&](const Member& member) { return member.ready && online.is_here(member.name); });
    const auto action = ready ? PartyCommand::Action::not_ready : PartyCommand::Action::ready;
    return {.label = std::move(label),
            .value = ready ? "you are ready" : "press when ready",
            .hint = "Tells the leader, who starts the match.",
            .activate = [&online, action] { online.client()->command({action}); }};
}

class LobbyScreen : public MenuScreen {
public:
    LobbyScreen(App& app, const Screen& game, OnlineGame& online, const Feed& feed)
        : MenuScreen{app}, game_{&game}, online_{&online}, feed_{&feed} {}

    void update(Time /*now*/, Duration elapsed) override { chooser_.update(elapsed); }

    void on_key(const KeyPress& key) override {
        const std::optional<Controller> controller = claims(key) || key.repeat ? std::nullopt : controller_of(key);
        std::vector<Companion> companions = online_->destination().companions;
        const bool taken = controller && std::ranges::count(companions, *controller, &Companion::controller) > 0;
        if (taken && !from_pad(key)) return;  // the second player's keys would fight the first's for the cursor
        if (!controller || online_->destination().spectate || !online_->note_controller(*controller) || taken)
            return MenuScreen::on_key(key);
        add_companion(app(), companions, *controller);
        online_->set_companions(std::move(companions));
    }

private:
    Page page() override {
        const PartyState* party = online_->party();
        if (party == nullptr) return {"LOBBY", "Reconnecting…", {back_row("MENU")}};
        const bool solo = online_->destination().solo();
        const bool lost = online_->client()->state() == ConnectionState::lost;
        Page shown{.title = solo ? "LOBBY" : "PARTY " + party->code,
                   .text = lost ? "The link is lost. Reconnecting…" : online_->destination().note,
                   .panel = [this, party](Canvas& canvas, Rect area) { draw_panel(canvas, area, *party); }};
        std::vector<Row>& rows = shown.rows;
        rows.push_back(online_->leads() ? start_row(*online_, "START") : ready_row(*online_, "READY"));
        if (!solo) {
            rows.push_back({.label = "INVITE", .hint = "The link, to copy or to scan.", .activate = [this] {
                                app().open(invitation_screen(app(), *online_));
                            }});
        }
        add_colour_rows(rows, app(), *online_);
        if (online_->leads()) std::ranges::move(chooser_.lobby_rows(app()), std::back_inserter(rows));
        add_team_rows(rows, *party);
        if (!solo) {
            rows.push_back({.label = "PEOPLE",
                            .hint = "Mute someone. The leader can also remove them, hand over, or lock the party.",
                            .activate = [this] { app().open(people_screen(app(), *online_)); }});
        }
        if (!online_->destination().spectate) rows.push_back(companions_row(app(), *online_));
        add_chat_rows(rows, app(), *online_, line_);
        rows.push_back(back_row("MENU"));
        rows.back().hint = "The standings, the settings, and the way out.";
        return shown;
    }

    void add_team_rows(std::vector<Row>& rows, const PartyState& party) {
        const std::vector<std::string>& here = online_->names_here();
        for (const Member& member : party.members) {
            const auto place = std::ranges::find(here, member.name);
            if (place == here.end()) continue;
            add_team_row(rows, *online_, member,
                         here.size() == 1 ? "MY TEAM" : fmt::format("PLAYER {}", place - here.begin() + 1));
        }
    }

    void draw_panel(Canvas& canvas, Rect area, const PartyState& party) {
        const int gap = canvas.unit();
        Rect pictures = area.cut_top(area.height * 2 / 5);
        area.cut_top(gap);
        if (party.locked) {
            canvas.paragraph(area, "Locked: no newcomer can join.", canvas.palette().alarm);
        } else if (!online_->destination().solo()) {
            const Invitation invitation = invitation_to(app(), *online_);
            if (invitation.opens_page)
                qr_code_.draw(canvas, pictures.cut_right(std::min(pictures.height, pictures.width / 2)),
                              invitation.link);
            const bool roomy = area.height >= 10 * canvas.line_height();  // otherwise Invite has it
            if (roomy) canvas.paragraph(area, "Join at " + invitation.link, canvas.palette().ink);
            if (roomy) canvas.paragraph(area, invitation.explanation, canvas.palette().soft_ink);
        }
        if (const Frame* frame = online_->frame()) draw_map_preview(canvas, pictures, *frame->world);
        canvas.paragraph(area, summary_of(party.options), canvas.palette().soft_ink);
        if (!canvas.surface().touch && online_->destination().companions.empty() && !online_->destination().spectate) {
            canvas.paragraph(
                area, "To play at this screen too, press " + label_of(app(), key_sets[0]) + " or a pad's button.",
                canvas.palette().soft_ink);
        }
        area.cut_top(gap);
        const std::vector<Member> people = people_of(party);
        const int for_members = std::min(static_cast<int>(people.size()) * canvas.line_height(), area.height * 2 / 3);
        feed_->draw(canvas, area, for_members);
        const auto draw_all = [&] { draw_members(canvas, area, *online_, people); };
        const bool few = 2 * std::ssize(people) * canvas.line_height() <= area.height;
        few ? canvas.with_large_text(draw_all) : draw_all();
    }

    void back() override { app().open(game_menu_screen(app(), *game_, *online_)); }

    const Screen* game_;
    OnlineGame* online_;
    const Feed* feed_;
    OptionChooser chooser_{*online_};
    std::string line_;
    QrCode qr_code_;
};

}  // namespace

ScreenPtr lobby_screen(App& app, const Screen& game, OnlineGame& online, const Feed& feed) {
    return std::make_unique<LobbyScreen>(app, game, online, feed);
}

Row rematch_row(OnlineGame& online) {
    return online.leads() ? start_row(online, "REMATCH") : ready_row(online, "REMATCH");
}

}  // namespace snake::view
