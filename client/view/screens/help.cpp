#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

struct Lesson {
    Sprite picture;
    std::string_view text;
};

constexpr std::array lessons{
    Lesson{
        Sprite{"###....... ###....... ########.# ########## ########.#"},
        "Yours is the only solid snake. Two quick presses make a U-turn. Walls and snakes kill, and of two heads that "
        "enter one cell only the longer lives."},
    Lesson{
        food_sprite,
        "Food makes you longer and faster. Every five raise your level, and your screen glitches more. Go 30 seconds "
        "without a meal and you starve."},
    Lesson{
        bug_sprites[0],
        "Bugs appear from level 2 and are worth more the sooner you catch them. They start TRON mode: your tail stays "
        "put and each step scores, until you next eat food."},
    Lesson{Sprite{"..#####.. ......... #.......# .#.....#. #.......# ......... ..#####.."},
           "Food in the wall opens a portal. Leave by it, cross the edge of the board and come back in on the other "
           "side."},
    Lesson{Sprite{"####...... ####.#.#.# ####...... .........#"},
           "Lag never steers you. If your link drops, your snake waits, then follows the dotted path that you steered "
           "meanwhile."},
};

class HelpScreen : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    void draw(Canvas& canvas) override {
        Rect area = draw_title(canvas, "HOW TO PLAY");
        draw_rows(canvas, area.cut_bottom(row_height(canvas)), page().rows);
        const int unit = canvas.unit();
        const int height = area.height / static_cast<int>(lessons.size() + 1);
        const auto draw_text = [&](Rect box, std::string_view text) {
            const std::vector<std::string> lines = canvas.wrap_text(text, box.width);
            box = box.centred({box.width, static_cast<int>(lines.size()) * canvas.line_height()});
            for (const std::string& line : lines)
                canvas.text(box.cut_top(canvas.line_height()), line, canvas.palette().ink);
        };
        for (const Lesson& lesson : lessons) {
            Rect row = area.cut_top(height);
            canvas.sprite(row.cut_left(16 * unit).centred(lesson.picture.size() * unit).corner(), lesson.picture, unit,
                          canvas.palette().ink);
            row.cut_left(3 * unit);
            draw_text(row, lesson.text);
        }
        area.cut_left(19 * unit);
        draw_text(area, keys_text());
    }

private:
    Page page() override { return {.rows = {back_row()}}; }

    [[nodiscard]] std::string keys_text() const {
        const Bindings& bindings = app().settings().bindings;
        std::string text = "Steer:";
        for (const std::size_t set : {0U, 1U}) {  // by default the arrows, and WASD
            for (const Control control : {Control::up, Control::left, Control::down, Control::right}) {
                if (set >= bindings.keys(control).size()) continue;
                text += (set > 0 && control == Control::up ? ", or " : " ") + bindings.keys(control)[set];
            }
        }
        text += '\n';
        for (const Control control : all_controls) {
            if (direction_of(control) || bindings.keys(control).empty()) continue;
            text += bindings.keys(control).front() + " " + label_of(control) + "   ";
        }
        return text;
    }
};

}  // namespace

ScreenPtr help_screen(App& app) { return std::make_unique<HelpScreen>(app); }

}  // namespace snake::view
