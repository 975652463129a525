#include "client/view/game/board_view.hpp"
#include "client/view/game/bot_game.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class TitleScreen : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    void update(Time /*now*/, Duration elapsed) override {
        if (!app().on_top(*this) || !app().focused()) elapsed = {};
        if (frame_ != nullptr && elapsed == Duration::zero()) return;
        frame_ = &game_.advance(elapsed);
        board_.advance(*frame_, std::nullopt, elapsed, app().settings().glitches);
        constexpr int logo_level = 4;
        logo_glitches_.advance(elapsed, logo_level, false, app().settings().glitches);
    }

    void draw(Canvas& canvas) override {
        const int unit = canvas.unit();
        if (frame_ != nullptr) board_.draw(canvas, canvas.area(), *frame_, unit);
        const Page shown = page();
        const int rows_height = static_cast<int>(shown.rows.size()) * canvas.row_height();
        const int hint_height = canvas.surface().touch ? 0 : canvas.line_height();
        const Rect room = canvas.area().inset(7 * unit, 5 * unit);
        const int logo_height = 30 * unit;
        const int column = std::min(room.width, std::max(112 * unit, 21 * canvas.line_height()));
        const int height = logo_height + rows_height + hint_height;
        const bool beside = height > room.height && room.width >= column * 3 / 2;  // a phone held sideways
        Rect area = room.centred({beside ? std::min(room.width, 2 * column) : column, std::min(height, room.height)});
        canvas.panel(area.inset(-4 * unit, -3 * unit));
        const Rect logo = beside ? area.cut_left(area.width - column).inset(2 * unit, 0) : area.cut_top(logo_height);
        draw_logo(canvas, logo.centred({logo.width, logo_height}));
        Rect footer = area.cut_bottom(hint_height);
        canvas.paragraph(footer, draw_rows(canvas, area, shown.rows), canvas.palette().soft_ink, Align::centre);
    }

    void on_key(const KeyPress& key) override {
        constexpr std::array<std::string_view, 3> digits{"Key2", "Key3", "Key4"};
        const auto digit = std::ranges::find(digits, key.place);
        if (digit == digits.end() || key.repeat) return MenuScreen::on_key(key);
        play_together(keyboard_companions(app(), static_cast<std::size_t>(digit - digits.begin()) + 1), true);
    }

private:
    void play_together(const std::vector<Companion>& companions, bool at_once) {
        try_to_open(app(), [&] {
            Destination destination = private_party_destination(app(), companions);
            destination.skips_lobby = at_once;
            return game_screen(app(), std::move(destination));
        });
    }

    Page page() override {
        App& owner = app();
        const auto opens = [&owner](ScreenPtr (*make)(App&)) {
            return [&owner, make] { try_to_open(owner, [&] { return make(owner); }); };
        };
        const auto opens_named = [&owner](ScreenPtr (*make)(App&)) {
            return [&owner, make] { owner.open(after_naming(owner, [&owner, make] { return make(owner); })); };
        };
        const auto solo = [](App& on) { return game_screen(on, solo_destination(on)); };
        const auto online = [](App& on) { return rooms_screen(on, {.address = on.platform().home->address}); };
        const Platform& platform = owner.platform();
        const std::uint32_t best = owner.profile().history().hi_score(owner.settings().mode);

        Page shown;
        const auto add = [&](std::string label, std::string hint, std::function<void()> activate) {
            shown.rows.push_back({.label = std::move(label), .hint = std::move(hint), .activate = std::move(activate)});
        };
        if (platform.home) add("PLAY ONLINE", "With the others on this server.", opens_named(online));
        add("PLAY SOLO", "Press Enter to play.", opens(solo));
        if (best > 0) shown.rows.back().value = "best " + std::to_string(best);
        shown.rows.push_back(mode_row(owner));
        shown.rows.push_back(bots_row(owner));
        add("PLAY TOGETHER", "At this screen: press 2, 3 or 4.", [this] {
            app().open(companions_screen(app(), {}, "TO THE LOBBY",
                                         [this](const std::vector<Companion>& all) { play_together(all, false); }));
        });
        if (!owner.touch_screen()) shown.rows.back().value = "press 2";
        if (platform.can_host()) add("HOST A GAME", "Let friends join you.", opens_named(host_screen));
        if (platform.can_search()) add("JOIN", "Play on a server.", opens_named(join_screen));
        add("LEADERBOARD", platform.can_host() ? "Of the games played or hosted here." : "Of your solo games.",
            opens(local_scores_screen));
        add("REPLAYS", "Watch a round again.", opens(replays_screen));
        add("SETTINGS", "Your name, keys, sound and picture.", opens(settings_screen));
        add("HOW TO PLAY", "The rules in brief.", opens(help_screen));
        if (platform.can_quit) add("QUIT", "Version " SNAKE_VERSION, [&owner] { owner.quit(); });
        return shown;
    }

    void back() override {}  // one Escape too many must not end the program

    // The first word's rows are knocked sideways, and more so by the glitches.
    void draw_logo(Canvas& canvas, Rect area) const {
        const Palette& palette = canvas.palette();
        std::vector<Mark>& marks = canvas.picture().marks;
        const std::size_t first = marks.size();
        const Rect upper = area.cut_top(area.height * 3 / 8);
        canvas.dot_text(upper, "G L I T C H", Type::large, palette.portal, Align::centre);
        for (std::size_t index = first; index < marks.size(); ++index) {
            Rect& dot = marks[index].area;
            const int depth = (dot.y - upper.y) * 1000 / upper.height;
            int slide = depth > 400 && depth < 600 ? 1 : 0;
            for (const Band& band : logo_glitches_.bands()) {
                if (!band.columns && wrap(depth - band.start, 1000) < band.width) slide += band.slide;
            }
            dot.x += slide * canvas.pitch(Type::small);
        }
        canvas.dot_text(area, "SNAKE", Type::huge, palette.ink, Align::centre);
    }

    BotGame game_{{.width = 64, .height = 36, .seats = 9, .round_length = Ticks{0}}, random_number()};
    BoardView board_{random_number()};
    Glitches logo_glitches_{random_number()};
    const Frame* frame_ = nullptr;
};

}  // namespace

ScreenPtr title_screen(App& app) { return std::make_unique<TitleScreen>(app); }

void try_to_open(App& app, const std::function<ScreenPtr()>& make) {
    try {
        app.open(make());
    } catch (const std::runtime_error& error) {
        app.notify(error.what());
    }
}

}  // namespace snake::view
