#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

struct Lesson {
    Sprite picture;
    std::string_view text;  // in English
};

// Without a touch screen, the first gives the player's keys instead.
constexpr auto lessons = std::to_array<Lesson>({
    {arrow_sprites[1],
     N_("Swipe anywhere to steer. You need not lift your finger between turns. The settings offer arrows to tap "
        "instead.")},
    {Sprite{"###....... ###....... ########.# ########## ########.#"},
     N_("Yours is the only solid snake. Two quick presses make a U-turn. Walls and snakes kill, and of two heads that "
        "enter one cell only the longer lives.")},
    {food_sprite,
     N_("Food makes you longer and faster. Every five raise your level, and your screen glitches more. Go 30 seconds "
        "without a meal and you starve.")},
    {bug_sprites[0],
     N_("Bugs appear from level 2 and are worth more the sooner you catch them. They start a surge: your tail stays "
        "put and each step scores, until you next eat food.")},
    {portal_sprite,
     N_("Food in the wall opens a portal. Leave by it, cross the edge of the board and come back in on the other "
        "side.")},
    {Sprite{"#...#...# .#######. .#.###.#. .#..#..#. ##..#..## .#..#..#. .#.###.#. .#######. #...#...#"},
     N_("Drive over a pickup. A round one makes you fast. A spiked one slows your rivals, mirrors their steering or "
        "blinds them. A framed one wipes all trails. A ring closing on you is the warning.")},
    {Sprite{"######### #.......# #.#####.# #.....#.# #######.#"},
     N_("Arena: come back after each crash, and score the most in time. Survival: one life, and the last snake left "
        "wins.")},
    {Sprite{"######..# .....#..# .....#..# .#####..# .#......# .#..#####"},
     N_("Tron: no food, and tails never move, so box the others in. Daily: one life, alone, on the same board as "
        "everyone today.")},
    {Sprite{"#.#.#.... .#.#.#... #.#.##### .#.#.#..# .....####"},
     N_("Paint: colour the floor, and close a loop to take all inside it. Hill: each step in the moving zone scores.")},
    {Sprite{"######### #.#####.# .#######. ...###... ....#.... ..#####.."},
     N_("A party plays a cup: each round pays a point for every rival that you beat, and most points takes it.")},
    {heart_sprite,
     N_("Each heart is a save: your guard turns you from a crash. In a party, whoever is behind gets more. The lobby "
        "and the settings offer a full guard, or none.")},
    {Sprite{"####...... ####.#.#.# ####...... .........#"},
     N_("Lag never steers you. If your link drops, your snake waits, then follows the dotted path that you steered "
        "meanwhile.")},
});

class HelpScreen : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    void draw(Canvas& canvas) override {
        Rect area = draw_title(canvas, tr("HOW TO PLAY"));
        const Rect rows = area.cut_bottom(2 * canvas.row_height());
        const int unit = canvas.unit();
        for (next_ = firsts_.back(); next_ < lessons.size(); ++next_) {
            const Lesson& lesson = lessons[next_];
            const std::string text = next_ > 0 || app().touch_screen() ? tr(lesson.text) : keys_text();
            const int height = canvas.paragraph_height(text, area.width - (14 * unit));
            if (height > area.height && next_ > firsts_.back()) break;
            Rect row = area.cut_top(height);
            canvas.sprite(row.cut_left(11 * unit).centred(lesson.picture.size() * unit).corner(), lesson.picture, unit,
                          canvas.palette().ink);
            row.cut_left(3 * unit);
            canvas.paragraph(row, text, canvas.palette().ink);
            area.cut_top(canvas.line_height());
        }
        draw_rows(canvas, rows, page().rows);
    }

private:
    Page page() override {
        const Row more{.label = tr("next page|MORE"), .activate = [this] { firsts_.push_back(next_); }};
        const Row before{.label = tr("BACK"), .activate = [this] { firsts_.size() > 1 ? firsts_.pop_back() : back(); }};
        return {.rows = {next_ == lessons.size() ? back_row(tr("DONE")) : more, before}};
    }

    [[nodiscard]] std::string keys_text() const {
        std::vector<std::string> shortcuts;
        for (const Control control : all_controls) {
            const std::vector<std::string>& keys = app().settings().bindings.keys(control);
            if (direction_of(control) || keys.empty()) continue;
            shortcuts.push_back(
                tr("{key} {control}", {{"key", app().key_label(keys.front())}, {"control", label_of(control)}}));
        }
        const std::string others = steering_keys(app(), 1);
        return tr(others.empty() ? N_("Steer: {keys}\n{shortcuts}") : N_("Steer: {keys}, or {others}\n{shortcuts}"),
                  {{"keys", steering_keys(app(), 0)}, {"others", others}, {"shortcuts", joined(shortcuts, "   ")}});
    }

    // A small screen shows the lessons a few at a time.
    std::vector<std::size_t> firsts_{0};  // of each page up to this one
    std::size_t next_ = 0;
};

}  // namespace

std::string steering_keys(const App& app, std::size_t set) {
    std::vector<std::string> labels;
    for (const Control control : {Control::up, Control::left, Control::down, Control::right}) {
        const std::vector<std::string>& keys = app.settings().bindings.keys(control);
        if (set < keys.size()) labels.push_back(app.key_label(keys[set]));
    }
    return joined(labels, " ");
}

ScreenPtr help_screen(App& app) { return std::make_unique<HelpScreen>(app); }

}  // namespace snake::view
