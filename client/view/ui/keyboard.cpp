#include "client/view/ui/keyboard.hpp"

namespace snake::view {
namespace {

constexpr int key_columns = 13;
constexpr std::string_view key_characters =
    "1234567890.:-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_!?,'@#$%&*+/";
constexpr int character_rows = static_cast<int>(key_characters.size()) / key_columns;
constexpr std::array wide_keys{N_("SPACE"), N_("ERASE"), N_("DONE")};  // the last row

class KeyboardScreen : public Screen {
public:
    KeyboardScreen(App& app, std::string title, Field field, std::function<void()> done)
        : app_{&app}, title_{std::move(title)}, field_{std::move(field)}, done_{std::move(done)} {}

    void draw(Canvas& canvas) override {
        const int side = std::min(11 * canvas.unit(), canvas.area().width / (key_columns + 1));
        Rect area = canvas.area().centred({key_columns * side, (character_rows + 3) * side});
        canvas.add({canvas.area(), [this](Point /*at*/) { app_->close(*this); }});
        canvas.add({area, [](Point /*at*/) {}});
        canvas.panel(area.inset(-4 * canvas.unit(), -4 * canvas.unit()));
        canvas.dot_text(area.cut_top(side), title_, Type::medium, canvas.palette().ink);
        canvas.with_large_text([&] { draw_field(canvas, area.cut_top(side), field_, canvas.palette().ink, true); });
        const auto unturned = canvas.as_drawn(area);
        for (int y = 0; y <= character_rows; ++y) {
            Rect row = area.cut_top(side);
            for (int x = 0; x < keys_in(y); ++x) draw_key(canvas, row.cut_left(area.width / keys_in(y)), {x, y});
        }
    }

    void on_key(const KeyPress& key) override {
        if (claims(key)) return;
        switch (menu_key_of(key)) {
            case MenuKey::up: move_rows(-1); break;
            case MenuKey::down: move_rows(1); break;
            case MenuKey::left: chosen_.x = wrap(chosen_.x - 1, keys_in(chosen_.y)); break;
            case MenuKey::right: chosen_.x = wrap(chosen_.x + 1, keys_in(chosen_.y)); break;
            case MenuKey::accept: press(key.name == "Enter" ? done_key : chosen_); break;
            case MenuKey::back: app_->close(*this); break;
            case MenuKey::erase: press(erase_key); break;
            case MenuKey::none: break;
        }
    }

    void on_text(std::string_view text) override { field_.type(*app_, text); }

    [[nodiscard]] bool claims(const KeyPress& key) const override { return types_text(key); }
    [[nodiscard]] bool overlays() const override { return true; }

private:
    static constexpr Point erase_key{1, character_rows};
    static constexpr Point done_key{2, character_rows};

    static int keys_in(int row) { return row < character_rows ? key_columns : static_cast<int>(wide_keys.size()); }

    static std::string_view character_at(Point key) {
        const int place = (key.y * key_columns) + key.x;
        return key.y < character_rows ? key_characters.substr(static_cast<std::size_t>(place), 1) : " ";
    }

    void move_rows(int rows) {
        const int row = wrap(chosen_.y + rows, character_rows + 1);
        chosen_ = {((2 * chosen_.x) + 1) * keys_in(row) / (2 * keys_in(chosen_.y)), row};
    }

    void press(Point key) {
        app_->play(Sound::menu);
        if (key == done_key) {
            app_->close(*this);
            if (done_) done_();
        } else if (key == erase_key) {
            field_.erase();
        } else {
            on_text(character_at(key));
        }
    }

    void draw_key(Canvas& canvas, Rect box, Point key) {
        const Palette& palette = canvas.palette();
        canvas.add({box, [this, key](Point /*at*/) { press(key); }, [this, key] { chosen_ = key; }});
        canvas.fill(box.inset(2, 2), key == chosen_ ? palette.ink : faded(palette.ink, 0.1F));
        const Colour colour = key == chosen_ ? palette.paper : palette.ink;
        if (key.y < character_rows) {
            canvas.with_large_text([&] { canvas.text(box, character_at(key), colour, Align::centre); });
        } else {
            canvas.dot_text(box, tr(wide_keys[static_cast<std::size_t>(key.x)]), Type::small, colour, Align::centre);
        }
    }

    App* app_;
    std::string title_;
    Field field_;
    std::function<void()> done_;
    Point chosen_;
};

}  // namespace

void draw_field(Canvas& canvas, Rect box, const Field& field, Colour colour, bool active) {
    box = box.centred({box.width, canvas.line_height() * 9 / 10});
    const auto typed_way =
        field.text.empty() || has_right_to_left(field.text) ? canvas.as_read(box) : canvas.as_drawn(box);
    const int stroke = canvas.line_height() / 10;
    const std::string whole =
        field.kind == Field::Kind::secret ? std::string(count_characters(field.text), '*') : field.text;
    const std::string_view shown = canvas.tail_of(whole, box.width - (2 * stroke));
    canvas.text(box, shown, colour);
    canvas.fill({box.x, box.bottom() - (stroke / 2), box.width, stroke / 2}, faded(colour, 0.5F));
    if (active)
        canvas.fill({box.x + canvas.text_width(shown) + 1, box.y + stroke, stroke, box.height - (2 * stroke)}, colour);
}

ScreenPtr keyboard_screen(App& app, std::string title, Field field, std::function<void()> done) {
    return std::make_unique<KeyboardScreen>(app, std::move(title), std::move(field), std::move(done));
}

}  // namespace snake::view
