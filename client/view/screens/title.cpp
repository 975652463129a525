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
        const int rows_height = static_cast<int>(shown.rows.size()) * row_height(canvas);
        Rect area = canvas.area().centred({112 * unit, (32 * unit) + rows_height + canvas.line_height()});
        area = area.centred({std::max(area.width, 21 * canvas.line_height()), area.height});
        canvas.panel(area.inset(-4 * unit, -3 * unit));
        draw_logo(canvas, area.cut_top(30 * unit));
        const Rect footer = area.cut_bottom(canvas.line_height());
        canvas.text(footer, draw_rows(canvas, area, shown.rows), canvas.palette().soft_ink, Align::centre);
    }

private:
    Page page() override {
        App& owner = app();
        const auto opens = [&owner](ScreenPtr (*make)(App&)) {
            return [&owner, make] { try_to_open(owner, [&] { return make(owner); }); };
        };
        const auto solo = [](App& on) { return game_screen(on, solo_destination(on)); };
        const std::uint32_t best = owner.profile().history().hi_score(owner.settings().mode);
        return {.rows = {
                    {.label = "PLAY SOLO",
                     .value = best > 0 ? "best " + std::to_string(best) : "",
                     .hint = "Press Enter to play.",
                     .activate = opens(solo)},
                    mode_row(owner),
                    bots_row(owner),
                    {.label = "HOST A GAME", .hint = "Let friends join you.", .activate = opens(host_screen)},
                    {.label = "JOIN", .hint = "Play on a server.", .activate = opens(join_screen)},
                    {.label = "LEADERBOARD",
                     .hint = "Of the games played or hosted here.",
                     .activate = opens(local_scores_screen)},
                    {.label = "REPLAYS", .hint = "Watch a round again.", .activate = opens(replays_screen)},
                    {.label = "SETTINGS",
                     .hint = "Your name, keys, sound and picture.",
                     .activate = opens(settings_screen)},
                    {.label = "HOW TO PLAY", .hint = "The rules on one page.", .activate = opens(help_screen)},
                    {.label = "QUIT", .hint = "Version " SNAKE_VERSION, .activate = [&owner] { owner.quit(); }},
                }};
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
