// A party on a television: the game with its code and address in view, and a lobby and a podium of its own.
#include "client/view/endings/podium.hpp"
#include "client/view/screens/invitation.hpp"
#include "client/view/screens/play.hpp"

namespace snake::view {
namespace {

class BigScreen : public PlayScreen {
public:
    using PlayScreen::PlayScreen;

    void update(Time /*now*/, Duration elapsed) override {
        app.play(advance_view(elapsed));
        std::vector<Sound> sounds = cues_.hear_all(stay.frame());
        std::ranges::sort(sounds);
        app.play({sounds.begin(), std::ranges::unique(sounds).begin()});
        stays_awake_ = app.platform().keep_awake && app.platform().keep_awake();
    }

    void draw(Canvas& canvas) override {
        const auto unturned = canvas.as_drawn(canvas.area());
        const Palette& palette = canvas.palette();
        const bool between_rounds = stay.frame().world->round.phase != Phase::playing;
        GameLayout layout =
            room.view.begin(canvas, between_rounds ? invitation_height(canvas) : 9 * canvas.pitch(Type::medium));
        catch_first_click(canvas);
        if (between_rounds) {
            draw_invitation(canvas, layout.controls);
        } else if (stay.party() != nullptr) {
            canvas.dot_text(layout.controls, stay.party()->code, Type::medium, palette.ink, Align::centre);
        }
        const std::string link = invitation_to(app, stay).link;
        const std::string address = link.substr(0, link.find("/#"));
        canvas.text(layout.hud.cut_left(std::min(canvas.text_width(address + "  "), layout.hud.width / 3)), address,
                    palette.soft_ink);
        const std::string request = clicked_ ? "" : tr("Click for sound");
        Rect box = layout.scores.cut_bottom(canvas.paragraph_height(request, layout.scores.width));
        canvas.paragraph(box, request, palette.alarm, Align::centre);
        draw_game(canvas, layout);
    }

    void open_lobby(bool celebrates) override;

    // The QR code that opens a pad, over the party's code and as much of the link as there is room for.
    void draw_invitation(Canvas& canvas, Rect area) {
        const Palette& palette = canvas.palette();
        const Invitation invitation = invitation_to(app, stay);
        const bool roomy = area.height > 2 * invitation_height(canvas);
        if (roomy || invitation.qr_link.empty()) {
            const std::string text = joined({invitation.link, roomy ? invitation.explanation : ""}, "\n");
            Rect box = area.cut_bottom(canvas.paragraph_height(text, area.width));
            canvas.paragraph(box, text, palette.soft_ink, Align::centre);
        }
        if (const PartyState* party = stay.party()) {
            const Type type = roomy ? Type::huge : Type::medium;
            canvas.dot_text(area.cut_bottom(9 * canvas.pitch(type)), party->code, type, palette.ink, Align::centre);
        }
        if (!invitation.qr_link.empty()) qr_code_.draw(canvas, area, invitation.qr_link);
        if (invitation.link.empty())
            canvas.button(area.centred({area.width, canvas.row_height()}), tr("Type the address"),
                          [this] { app.open(address_screen(app)); });
    }

    // Until it has had one, a click anywhere brings sound and full screen. Call it before adding any button.
    void catch_first_click(Canvas& canvas) {
        if (clicked_) return;
        canvas.add({canvas.area(), [this](Point /*at*/) {
                        clicked_ = true;
                        if (app.platform().can_fill_screen) app.set(&ClientSettings::full_screen, true);
                    }});
    }

    // Asks for that click, and warns if the display may sleep.
    [[nodiscard]] std::string advice() const {
        const std::string request =
            app.platform().can_fill_screen ? tr("Click for sound and full screen.") : tr("Click for sound.");
        return joined(
            {clicked_ ? "" : request, stays_awake_ ? "" : tr("This display may go to sleep: turn its timer off.")},
            " ");
    }

private:
    static int invitation_height(const Canvas& canvas) { return 48 * canvas.unit(); }

    Cues cues_;
    QrCode qr_code_;
    bool clicked_ = false;
    bool stays_awake_ = false;
};

class BigLobbyScreen : public Screen {
public:
    BigLobbyScreen(RoomScreen& room, BigScreen& game, bool celebrates) : room_{room}, game_{game} {
        if (celebrates) podium_.emplace(*stay_.room(), std::vector<SeatId>{});
    }

    void update(Time /*now*/, Duration elapsed) override {
        constexpr std::chrono::seconds podium_time{40};
        if (podium_) room_.app.play(podium_->advance(elapsed));
        if (podium_ && (podium_->shown_for() > podium_time || next_match_is_being_set_up())) podium_.reset();
        const std::size_t count = players().size();
        if (count > std::exchange(greeted_, count) && !podium_) room_.app.play(Sound::bug);
    }

    void draw(Canvas& canvas) override {
        const int unit = canvas.unit();
        if (podium_) podium_->draw_confetti(canvas);
        Rect area = canvas.area().inset(4 * unit, 3 * unit);
        Rect foot = area.cut_bottom(canvas.line_height());
        const Rect menu = foot.cut_right(canvas.button_width(tr("Menu")));
        game_.catch_first_click(canvas);
        canvas.text(foot, game_.advice(), canvas.palette().alarm);
        canvas.button(menu, tr("Menu"), [this] { open_menu(); });
        area.cut_bottom(unit);
        podium_ ? draw_podium(canvas, area) : draw_lobby(canvas, area);
        embolden(canvas.picture());
    }

    void on_key(const KeyPress& key) override {
        if (menu_key_of(key) == MenuKey::back) open_menu();
    }

private:
    void open_menu() { room_.app.open(game_menu_screen(room_)); }

    // True once the leader has changed an option, or anyone has changed their team or colour.
    bool next_match_is_being_set_up() {
        if (stay_.party() == nullptr) return false;
        bool changed = stay_.party()->options != options_;
        for (const Member& member : players()) {
            const Choices worn{member.team, member.colour};
            changed = outfits_.try_emplace(member.id, worn).first->second != worn || changed;
        }
        return changed;
    }

    [[nodiscard]] std::vector<Member> players() const {
        std::vector<Member> members = stay_.people();
        std::erase_if(members, [](const Member& member) { return !member.seat; });
        std::ranges::stable_sort(members, {}, &Member::team);
        return members;
    }

    void draw_podium(Canvas& canvas, Rect area) {
        const int unit = canvas.unit();
        Rect side = area.cut_right(area.width / 6);
        game_.draw_invitation(canvas, side.cut_bottom(side.height / 2));
        room_.view.feed().draw(canvas, side);
        area.cut_right(4 * unit);
        canvas.dot_text(area.cut_top(12 * unit), podium_->title(), Type::large, canvas.palette().ink, Align::centre);
        canvas.with_text_height(9 * unit, [&] {
            canvas.text(area.cut_top(canvas.line_height()), podium_->verdict(), canvas.palette().ink, Align::centre);
        });
        area.cut_top(2 * unit);
        podium_->draw_awards(canvas, area.cut_right(area.width * 9 / 20));
        area.cut_right(4 * unit);
        podium_->draw_steps(canvas, area);
    }

    void draw_lobby(Canvas& canvas, Rect area) {
        const Palette& palette = canvas.palette();
        const int unit = canvas.unit();
        Rect side = canvas.upright() ? area.cut_top(area.height / 2) : area.cut_left(area.width * 2 / 5);
        const PartyState* party = stay_.party();
        // Translators: Over a QR code. LOCKED means that the party lets no newcomer in.
        const std::string heading = party != nullptr && party->locked ? tr("LOCKED") : tr("SCAN TO PLAY");
        canvas.dot_text(side.cut_top(14 * unit), heading, Type::large, palette.ink, Align::centre);
        game_.draw_invitation(canvas, side);
        if (!canvas.upright()) area.cut_left(8 * unit);

        canvas.dot_text(area.cut_top(14 * unit), "GLITCH SNAKE", Type::large, palette.portal);
        if (party != nullptr) canvas.paragraph(area, summary_of(party->options), palette.soft_ink);
        canvas.with_text_height(7 * unit, [&] {
            const std::string advice = what_to_do();
            Rect box = area.cut_bottom(canvas.paragraph_height(advice, area.width));
            canvas.paragraph(box, advice, palette.ink);
        });
        area.cut_top(2 * unit);
        room_.view.feed().draw(canvas, area, area.height * 3 / 4);
        draw_players(canvas, area);
    }

    [[nodiscard]] std::string what_to_do() const {
        if (stay_.lost()) return stay_.why_lost();
        if (stay_.party() == nullptr) return tr("Waiting for players.");
        const std::vector<Member> all = players();
        const auto leader = std::ranges::find(all, stay_.party()->in_charge(), &Member::id);
        return leader == all.end() ? joined({stay_.opened().note, tr("The first to join leads.")}, "\n")
                                   : tr("{name} leads, and presses START.", {{"name", isolate(leader->name)}});
    }

    void draw_players(Canvas& canvas, Rect area) const {
        const std::vector<Member> all = players();
        const int lines =
            static_cast<int>(all.size() > 8 ? (all.size() + 1) / 2 : std::max<std::size_t>(all.size(), 1));
        canvas.with_text_height(
            std::min({area.height / lines * 4 / 5, 10 * canvas.unit(), area.width / (all.size() > 8 ? 20 : 14)}),
            [&] { draw_members(canvas, area, stay_, all); });
    }

    RoomScreen& room_;
    Stay& stay_ = room_.stay;
    BigScreen& game_;
    std::optional<Podium> podium_;
    std::size_t greeted_ = players().size();

    // As the podium began.
    PartyOptions options_ = stay_.party() != nullptr ? stay_.party()->options : PartyOptions{};
    using Choices = std::pair<std::optional<std::uint8_t>, ColourId>;
    std::map<PlayerId, Choices> outfits_;
};

void BigScreen::open_lobby(bool celebrates) { app.open(std::make_unique<BigLobbyScreen>(room, *this, celebrates)); }

}  // namespace

std::unique_ptr<PlayScreen> big_screen(RoomScreen& room) { return std::make_unique<BigScreen>(room); }

}  // namespace snake::view
