#include "client/view/screens/big_screen.hpp"

#include "client/view/endings/podium.hpp"
#include "client/view/screens/invitation.hpp"
#include "client/view/screens/party_options.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class BigLobbyScreen : public Screen {
public:
    BigLobbyScreen(App& app, const Screen& game, OnlineGame& online, const Feed& feed, BigScreenSidebar& sidebar,
                   bool celebrates)
        : app_{&app}, game_{&game}, online_{&online}, feed_{&feed}, sidebar_{&sidebar} {
        if (celebrates) podium_.emplace(*online.room(), std::vector<std::string>{});
    }

    void update(Time /*now*/, Duration elapsed) override {
        constexpr std::chrono::seconds podium_time{40};
        if (podium_) {
            for (const Sound sound : podium_->advance(elapsed)) app_->play(sound);
            if (podium_->shown_for() > podium_time) podium_.reset();
        }
        const std::size_t count = players().size();
        if (count > std::exchange(greeted_, count) && !podium_) app_->play(Sound::bug);
    }

    void draw(Canvas& canvas) override {
        const int unit = canvas.unit();
        if (podium_) podium_->draw_confetti(canvas);
        Rect area = canvas.area().inset(4 * unit, 3 * unit);
        Rect foot = area.cut_bottom(canvas.line_height());
        const Rect menu = foot.cut_right(canvas.text_width(" Menu  "));
        sidebar_->catch_first_click(canvas);
        canvas.text(foot, sidebar_->advice(), canvas.palette().alarm);
        canvas.button(menu, "Menu", [this] { open_menu(); });
        area.cut_bottom(unit);
        podium_ ? draw_podium(canvas, area) : draw_lobby(canvas, area);
        embolden(canvas.picture());
    }

    void on_key(const KeyPress& key) override {
        if (menu_key_of(key) == MenuKey::back) open_menu();
    }

private:
    void open_menu() { app_->open(game_menu_screen(*app_, *game_, *online_)); }

    [[nodiscard]] std::vector<Member> players() const {
        std::vector<Member> members = online_->party() != nullptr ? online_->party()->members : std::vector<Member>{};
        std::erase_if(members, [](const Member& member) { return !member.seat; });
        return members;
    }

    void draw_podium(Canvas& canvas, Rect area) {
        const int unit = canvas.unit();
        Rect side = area.cut_right(area.width / 6);
        sidebar_->draw_invitation(canvas, side.cut_bottom(side.height / 2));
        feed_->draw(canvas, side);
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
        const PartyState* party = online_->party();
        const char* heading = party != nullptr && party->locked ? "LOCKED" : "SCAN TO PLAY";
        canvas.dot_text(side.cut_top(14 * unit), heading, Type::large, palette.ink, Align::centre);
        sidebar_->draw_invitation(canvas, side);
        if (!canvas.upright()) area.cut_left(8 * unit);

        canvas.dot_text(area.cut_top(14 * unit), "GLITCH SNAKE", Type::large, palette.portal);
        if (party != nullptr) canvas.paragraph(area, summary_of(party->options), palette.soft_ink);
        canvas.with_text_height(7 * unit, [&] {
            const std::string advice = what_to_do();
            Rect box = area.cut_bottom(canvas.paragraph_height(advice, area.width));
            canvas.paragraph(box, advice, palette.ink);
        });
        area.cut_top(2 * unit);
        feed_->draw(canvas, area, area.height * 3 / 4);
        draw_players(canvas, area);
    }

    [[nodiscard]] std::string what_to_do() const {
        if (online_->client()->state() == ConnectionState::lost) return "The link is lost. Reconnecting…";
        if (online_->party() == nullptr) return "Waiting for players.";
        const std::vector<Member> all = players();
        const auto leader = std::ranges::find(all, online_->party()->leader, &Member::id);
        return leader == all.end() ? "The first to join leads." : isolate(leader->name) + " leads, and presses START.";
    }

    void draw_players(Canvas& canvas, Rect area) const {
        const std::vector<Member> all = players();
        if (all.empty() || online_->frame() == nullptr) return;
        const int columns = all.size() > 8 ? 2 : 1;
        const int lines = 1 + ((static_cast<int>(all.size()) - 1) / columns);
        const Point size{area.width / columns, std::min(area.height / lines, 13 * canvas.unit())};
        canvas.with_text_height(std::min(size.y * 4 / 5, size.x / 10), [&] {
            int index = 0;
            for (const Member& member : all) {
                Rect row{area.x + (index / lines * size.x), area.y + (index % lines * size.y), size.x - canvas.unit(),
                         size.y};
                ++index;
                const Skin skin = skin_of(outfit_of(*online_->frame(), *member.seat), canvas.palette());
                draw_swatch(canvas, row, skin);
                canvas.text(row.cut_right(canvas.line_height()), member.ready ? "✔" : "", canvas.palette().ink);
                canvas.text(row, member.name, skin.colour);
            }
        });
    }

    App* app_;
    const Screen* game_;
    OnlineGame* online_;
    const Feed* feed_;
    BigScreenSidebar* sidebar_;
    std::optional<Podium> podium_;
    std::size_t greeted_ = players().size();
};

}  // namespace

void BigScreenSidebar::draw_invitation(Canvas& canvas, Rect area) {
    const Palette& palette = canvas.palette();
    const Invitation invitation = invitation_to(*app_, *online_);
    const bool roomy = area.height > 2 * invitation_height(canvas);
    if (roomy || !invitation.opens_page) {
        const std::string text =
            invitation.link + (roomy && !invitation.explanation.empty() ? "\n" + invitation.explanation : "");
        Rect box = area.cut_bottom(canvas.paragraph_height(text, area.width));
        canvas.paragraph(box, text, palette.soft_ink, Align::centre);
    }
    if (const PartyState* party = online_->party()) {
        const Type type = roomy ? Type::huge : Type::medium;
        canvas.dot_text(area.cut_bottom(9 * canvas.pitch(type)), party->code, type, palette.ink, Align::centre);
    }
    if (invitation.opens_page) qr_code_.draw(canvas, area, invitation.link + "&pad");
}

void BigScreenSidebar::catch_first_click(Canvas& canvas) {
    const Platform& platform = app_->platform();
    stays_awake_ = platform.keep_awake && platform.keep_awake();
    if (clicked_) return;
    canvas.add({canvas.area(), [this](Point /*at*/) {
                    clicked_ = true;
                    if (app_->platform().can_fill_screen) app_->set(&ClientSettings::full_screen, true);
                }});
}

std::string BigScreenSidebar::advice() const {
    const char* request = app_->platform().can_fill_screen ? "Click for sound and full screen. " : "Click for sound. ";
    return std::string{clicked_ ? "" : request} +
           (stays_awake_ ? "" : "This display may go to sleep: turn its timer off.");
}

ScreenPtr big_lobby_screen(App& app, const Screen& game, OnlineGame& online, const Feed& feed,
                           BigScreenSidebar& sidebar, bool celebrates) {
    return std::make_unique<BigLobbyScreen>(app, game, online, feed, sidebar, celebrates);
}

}  // namespace snake::view
