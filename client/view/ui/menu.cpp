#include "client/view/ui/menu.hpp"

#include "client/view/ui/keyboard.hpp"

namespace snake::view {
namespace {

void draw_paragraph(Canvas& canvas, Rect& area, const std::string& text) {
    if (text.empty()) return;
    for (const std::string& line : canvas.wrap_text(text, area.width)) {
        canvas.text(area.cut_top(canvas.line_height()), line, canvas.palette().ink);
    }
    area.cut_top(3 * canvas.unit());
}

// A snake of dots under the title, about to eat.
void draw_rule(Canvas& canvas, Rect strip) {
    const int pitch = canvas.pitch(Type::small);
    canvas.sprite(strip.cut_right(3 * pitch).corner(), food_sprite, pitch, canvas.palette().food);
    strip.cut_right(3 * pitch);
    strip.height = 3 * pitch;
    canvas.fill(strip, canvas.palette().ink);
    for (const int row : {0, 2}) {
        canvas.fill({strip.right() - (2 * pitch), strip.y + (row * pitch), pitch, pitch}, canvas.palette().light);
    }
}

void draw_choice(Canvas& canvas, Rect box, const Row& row, Colour colour, const std::function<void()>& hover) {
    const int unit = canvas.unit();
    const auto arrow = [&](const char* sign, int step) {
        const Rect place = box.cut_right(6 * unit);
        canvas.dot_text(place, sign, Type::small, colour, Align::centre);
        canvas.add({place, [adjust = row.adjust, step](Point /*at*/) { adjust(step); }, hover});
    };
    arrow(">", 1);
    const int widest = canvas.dot_text_width("SURVIVAL", Type::small);
    canvas.dot_text(box.cut_right(widest + (2 * unit)), row.value, Type::small, colour, Align::centre);
    arrow("<", -1);
}

}  // namespace

void Field::type(App& app, std::string_view typed) {
    if (kind == Kind::words) {
        append_text(text, typed, limit);
    } else {
        typed = typed.substr(0, typed.find_first_of("\r\n"));  // a copied line brings its end
        if (text.size() + typed.size() > limit) return app.notify("At most " + std::to_string(limit) + " bytes fit.");
        text += typed;
    }
    change(text);
}

void Field::erase() {
    erase_character(text);
    change(text);
}

Field field_of(std::string& text, std::size_t limit, Field::Kind kind) {
    return {text, limit, [&text](const std::string& changed) { text = changed; }, kind};
}

Row MenuScreen::chosen_row() {
    std::vector<Row> rows = page().rows;
    chosen_ = wrap(chosen_, static_cast<int>(rows.size()));
    Row& row = rows[static_cast<std::size_t>(chosen_)];
    typing_ = row.field.has_value();
    return std::move(row);
}

void MenuScreen::choose(int index) {
    if (std::exchange(chosen_, index) != index) app_->play(Sound::menu);
    chosen_row();
}

void MenuScreen::activate(bool without_keyboard) {
    const Row row = chosen_row();
    app_->play(Sound::menu);
    if (row.field && without_keyboard) {
        app_->open(keyboard_screen(*app_, row.label, *row.field, row.activate));
    } else if (row.activate) {
        row.activate();
    } else if (row.adjust) {
        row.adjust(1);
    } else if (row.field) {
        choose(chosen_ + 1);
    }
}

void MenuScreen::on_key(const KeyPress& key) {
    Row row = chosen_row();
    if (claims(key)) return;
    switch (const MenuKey pressed = menu_key_of(key)) {
        case MenuKey::up: choose(chosen_ - 1); break;
        case MenuKey::down: choose(chosen_ + 1); break;
        case MenuKey::left:
        case MenuKey::right:
            if (!row.adjust) break;
            row.adjust(pressed == MenuKey::left ? -1 : 1);
            app_->play(Sound::menu);
            break;
        case MenuKey::accept: activate(key.name.starts_with("Pad")); break;
        case MenuKey::back: back(); break;
        case MenuKey::erase:
            if (row.field) row.field->erase();
            break;
        case MenuKey::none: break;
    }
}

void MenuScreen::on_text(std::string_view text) {
    Row row = chosen_row();
    if (row.field) row.field->type(*app_, text);
}

Rect MenuScreen::draw_title(Canvas& canvas, std::string_view title) {
    const int unit = canvas.unit();
    Rect area = canvas.area().centred(
        {std::min(canvas.area().width - (16 * unit), std::max(190 * unit, 36 * canvas.line_height())),
         canvas.area().height - (6 * unit)});
    canvas.dot_text(area.cut_top(15 * unit), title, Type::large, canvas.palette().ink);
    draw_rule(canvas, area.cut_top(6 * unit));
    return area;
}

void MenuScreen::draw(Canvas& canvas) {
    const Page shown = page();
    Rect area = draw_title(canvas, shown.title);
    draw_paragraph(canvas, area, shown.text);
    const Rect footer = area.cut_bottom(canvas.line_height() + (2 * canvas.unit()));
    canvas.text(footer, draw_rows(canvas, area, shown.rows), canvas.palette().soft_ink);
}

void MenuScreen::draw_dialog(Canvas& canvas, int width_units) {
    const Page shown = page();
    const int unit = canvas.unit();
    const int width = std::max(width_units * unit, width_units * canvas.line_height() / 5);
    const auto lines = static_cast<int>(canvas.wrap_text(shown.text, width).size());
    const int height =
        (17 * unit) + (lines * canvas.line_height()) + (static_cast<int>(shown.rows.size()) * row_height(canvas));
    Rect area = canvas.area().centred({width, height});
    canvas.panel(area.inset(-5 * unit, -3 * unit));
    canvas.dot_text(area.cut_top(14 * unit), shown.title, Type::large, canvas.palette().ink);
    draw_paragraph(canvas, area, shown.text);
    draw_rows(canvas, area, shown.rows);
}

std::string MenuScreen::draw_rows(Canvas& canvas, Rect area, const std::vector<Row>& rows) {
    const auto count = static_cast<int>(rows.size());
    const int shown = std::clamp(area.height / row_height(canvas), 1, count);
    chosen_ = std::min(chosen_, count - 1);
    typing_ = rows[static_cast<std::size_t>(chosen_)].field.has_value();
    first_shown_ = std::min(std::clamp(first_shown_, chosen_ - shown + 1, chosen_), count - shown);
    if (shown < count) {
        const Rect track{area.right() + (2 * canvas.unit()), area.y, canvas.unit(), shown * row_height(canvas)};
        canvas.fill(track, faded(canvas.palette().ink, 0.2F));
        canvas.fill(
            {track.x, track.y + (track.height * first_shown_ / count), track.width, track.height * shown / count},
            canvas.palette().ink);
        canvas.add({track.inset(-2 * canvas.unit(), 0),
                    [this, track, count](Point at) { choose((at.y - track.y) * count / track.height); }});
    }
    for (int index = first_shown_; index < first_shown_ + shown; ++index) {
        draw_row(canvas, area.cut_top(row_height(canvas)), rows[static_cast<std::size_t>(index)], index);
    }
    return rows[static_cast<std::size_t>(chosen_)].hint;
}

void MenuScreen::draw_row(Canvas& canvas, Rect box, const Row& row, int index) {
    const bool chosen = index == chosen_;
    const Colour colour = chosen ? canvas.palette().paper : canvas.palette().ink;
    if (chosen) canvas.fill(box, canvas.palette().ink);
    const auto hover = [this, index] { choose(index); };
    const auto click = [this, index](Point /*at*/) {
        choose(index);
        activate(true);
    };
    canvas.add({box, click, hover});

    const int unit = canvas.unit();
    box = box.inset(2 * unit, 0);
    canvas.dot_text(box, row.label, Type::small, colour);
    box.cut_left(row.label.empty() ? 0 : canvas.dot_text_width(row.label, Type::small) + (3 * unit));
    if (row.field) {
        const Rect line = box.cut_right(std::min(box.width, std::max(110 * unit, box.width / 2)));
        canvas.with_large_text([&] { draw_field(canvas, line, *row.field, colour, chosen); });
    } else if (row.adjust) {
        draw_choice(canvas, box, row, colour, hover);
    } else if (row.name.empty()) {
        canvas.with_large_text([&] { canvas.text(box, row.value, colour, Align::right); });
    } else {
        const auto draw_value = [&] {
            canvas.text(box.cut_right(std::min(canvas.text_width(row.value), box.width * 2 / 3)), row.value, colour);
        };
        if (row.label.empty()) draw_value();  // a description, where a labelled row has a figure
        box.cut_right(row.label.empty() ? 2 * unit : 0);
        canvas.with_large_text([&] {
            if (!row.label.empty()) draw_value();
            canvas.text(box, row.name, colour);
        });
    }
}

}  // namespace snake::view
