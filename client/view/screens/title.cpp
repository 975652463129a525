#include "client/view/board/board_view.hpp"
#include "client/view/scene/bot_game.hpp"
#include "client/view/screens/screens.hpp"
#include "shared/platform/wall_clock.hpp"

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
        const int height = logo_height + rows_height + hint_height;
        const bool beside = height > room.height && room.width >= room.height * 3 / 2;  // a phone held sideways
        const int column =
            std::min(beside ? room.width * 3 / 5 : room.width, std::max(112 * unit, 21 * canvas.line_height()));
        Rect area = room.centred({beside ? std::min(room.width, 2 * column) : column, std::min(height, room.height)});
        canvas.panel(area.inset(-4 * unit, -3 * unit));
        const Rect logo = beside ? area.cut_left(area.width - column).inset(2 * unit, 0) : area.cut_top(logo_height);
        draw_logo(canvas, logo.centred({logo.width, logo_height}));
        const Rect footer = area.cut_bottom(hint_height);
        const std::string hint = draw_rows(canvas, area, shown.rows);
        if (hint_height > 0) canvas.text(footer, hint, canvas.palette().soft_ink, Align::centre);
    }

    // The keys 2, 3 and 4 start a cup for so many players at one keyboard.
    void on_key(const KeyPress& key) override {
        constexpr std::array<std::string_view, 3> digits{"Key2", "Key3", "Key4"};
        const auto digit = std::ranges::find(digits, key.place);
        if (digit == digits.end() || key.repeat) return MenuScreen::on_key(key);
        try_to_open(app(), [&] {
            const auto others = static_cast<std::size_t>(digit - digits.begin()) + 1;
            Destination destination{solo_server(app()), NewParty{first_party_options(app()), true}};
            for (const KeySet& keys : std::span{key_sets}.first(others)) add_companion(app(), destination.lineup, keys);
            return room_screen(app(), std::move(destination));
        });
    }

private:
    Page page() override {
        App& owner = app();
        const auto daily = [&] { return new_daily_screen(owner); };
        const auto solo = [&owner, daily] {  // an earlier release let the mode be `daily`
            return traits_of(owner.settings().mode).dated ? daily() : room_screen(owner, solo_destination(owner));
        };
        const auto party = [&] { return after_naming(owner, [&] { return new_party_screen(owner); }); };
        const auto rooms = [&] {
            return home_server(owner) ? rooms_screen(owner, {*home_server(owner)}) : join_screen(owner);
        };
        const auto join = [&owner, rooms] { return after_naming(owner, rooms); };
        const auto scores = [&] { return scores_screen(owner, scores_server(owner), {.mode = owner.settings().mode}); };
        const auto more = [&] { return more_screen(owner); };
        const bool on_page = owner.platform().home.has_value();
        // Translators: Text in capitals is a title or a row of a menu. Keep it short.
        Page shown{
            .rows = {row_to(owner, tr("PLAY"), tr("Press Enter to play, or 2 to share keys."), solo),
                     row_to(owner, tr("PLAY WITH FRIENDS"), tr("Open a party, and invite them."), party),
                     // Translators: The challenge of the day.
                     row_to(owner, tr("DAILY"), tr("One board for everyone, new each day."), daily),
                     row_to(owner, tr("JOIN"),
                            on_page ? tr("This server's rooms, or a party's code.") : tr("Play on a server."), join),
                     row_to(owner, tr("LEADERBOARD"),
                            on_page ? tr("Of this server.") : tr("Of the games played or hosted here."), scores),
                     row_to(owner, tr("MORE"), tr("Modes, replays, settings and help."), more)}};
        const PlayerHistory& history = owner.profile().history();
        if (const std::uint32_t best = history.hi_score(owner.settings().mode); best > 0)
            shown.rows[0].value = tr("best {score}", {{"score", best}});
        const bool streak_lives = history.daily.after(utc_today(), local_today(), 0).streak > 1;
        if (streak_lives) shown.rows[2].value = tr("streak {days}", {{"days", history.daily.streak}});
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

}  // namespace snake::view
