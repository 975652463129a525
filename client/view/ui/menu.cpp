#include "client/view/ui/menu.hpp"

#include "client/view/ui/keyboard.hpp"

namespace snake::view {
namespace {

// Beside the rows on a wide screen. On an upright one it goes above them.
int qr_side(const Canvas& canvas) { return (canvas.upright() ? 56 : 64) * canvas.unit(); }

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

// The right half of a wide screen. On an upright one, all that the text and a few rows leave.
Rect cut_panel(const Canvas& canvas, Rect& area, const Page& page) {
    const int gap = 4 * canvas.unit();
    if (!canvas.upright()) {
        const Rect panel = area.cut_right((area.width - gap) / 2);
        area.cut_right(gap);
        return panel;
    }
    const int rows = std::min(static_cast<int>(page.rows.size()), area.height * 2 / 5 / canvas.row_height());
    const int text = page.text.empty() ? 0 : canvas.paragraph_height(page.text, area.width) + gap;
    Rect panel = area.cut_top(std::max(0, area.height - text - (rows * canvas.row_height())));
    panel.cut_bottom(gap / 2);
    return panel;
}

// Takes its room off the right of `box`.
void draw_choice(Canvas& canvas, Rect& box, const Row& row, Colour colour, const std::function<void()>& hover) {
    const int unit = canvas.unit();
    const auto arrow = [&](const char* sign, int step) {
        const Rect place = box.cut_right(canvas.surface().touch ? box.height * 4 / 5 : 6 * unit);
        canvas.dot_text(place, (step > 0) != right_to_left() ? ">" : "<", Type::small, colour, Align::centre);
        canvas.add({place, [adjust = row.adjust, step](Point /*at*/) { adjust(step); }, hover, row.label + sign});
    };
    arrow(">", 1);
    const int widest = std::max(canvas.dot_text_width(row.value, Type::small),
                                canvas.upright() ? 0 : canvas.dot_text_width("SURVIVAL", Type::small));
    canvas.dot_text(box.cut_right(std::min(widest + (2 * unit), box.width / 2)), row.value, Type::small, colour,
                    Align::centre);
    arrow("<", -1);
}

// Anyone's text at the left, and at the right a figure or, in a row with no label, a description.
void draw_name_and_value(Canvas& canvas, Rect box, const Row& row, Colour colour) {
    const int gap = 2 * canvas.unit();
    const bool crowded = canvas.text_width(row.name) + gap + canvas.text_width(row.value) > box.width;
    if (crowded && box.height >= 2 * canvas.line_height()) {
        canvas.text(box.cut_top(box.height / 2), row.name, colour);
        return canvas.text(box, row.value, faded(colour, 0.75F));
    }
    const auto draw_value = [&] {
        canvas.text(box.cut_right(std::min(canvas.text_width(row.value), box.width * 2 / 3)), row.value, colour);
        box.cut_right(gap);
    };
    if (row.label.empty()) draw_value();
    canvas.with_large_text([&] {
        if (!row.label.empty()) draw_value();
        canvas.text(box, row.name, colour);
    });
}

class PlainMenu : public MenuScreen {
public:
    PlainMenu(App& app, std::function<Page(MenuScreen&)> make_page, int dialog_width)
        : MenuScreen{app, dialog_width}, make_page_{std::move(make_page)} {}

private:
    Page page() override { return make_page_(*this); }

    std::function<Page(MenuScreen&)> make_page_;
};

}  // namespace

ScreenPtr menu_screen(App& app, std::function<Page(MenuScreen&)> page, int dialog_width) {
    return std::make_unique<PlainMenu>(app, std::move(page), dialog_width);
}

ScreenPtr question_screen(App& app, Question question, std::function<void(MenuScreen&, const std::string&)> answer) {
    return menu_screen(app, [asked = std::move(question), answer = std::move(answer),
                             typed = std::string{}](MenuScreen& menu) mutable {
        const auto submit = [&] {
            answer(menu, asked.kind == Field::Kind::words ? clean_text(typed, asked.limit) : typed);
        };
        const Row field{.label = asked.label,
                        .hint = asked.hint,
                        .activate = submit,
                        .field = field_of(typed, asked.limit, asked.kind)};
        return Page{asked.title, asked.text, {field, {.label = tr("GO ON"), .activate = submit}, menu.back_row()}};
    });
}

void try_to_open(App& app, const std::function<ScreenPtr()>& make) {
    try {
        app.open(make());
    } catch (const std::runtime_error& error) {
        app.notify(sentence_of(error));
    }
}

Row row_to(App& app, std::string label, std::string hint, std::function<ScreenPtr()> make) {
    const auto open = [&app, make = std::move(make)] { try_to_open(app, make); };
    return {.label = std::move(label), .hint = std::move(hint), .activate = open};
}

bool Field::type(App& app, std::string_view typed) {
    bool fits = true;
    if (kind == Kind::words) {
        fits = append_text(text, typed, limit);
        if (!fits) app.notify("At most {limit} characters fit.", {{"limit", limit}});
    } else {
        typed = typed.substr(0, typed.find_first_of("\r\n"));  // a copied line brings its end
        if (text.size() + typed.size() > limit) {
            app.notify("At most {limit} bytes fit.", {{"limit", limit}});
            return false;
        }
        text += typed;
    }
    change(text);
    return fits;
}

void Field::erase() {
    erase_character(text);
    change(text);
}

Field field_of(std::string& text, std::size_t limit, Field::Kind kind) {
    return {text, limit, [&text](const std::string& changed) { text = changed; }, kind};
}

// The cursor stays on its row while others come and go, or at its index if that row has gone. A page of one row, such
// as "Reconnecting", is not remembered, so that the cursor returns to where it was.
const Row& MenuScreen::follow_cursor(const std::vector<Row>& rows) {
    chosen_ = std::min(chosen_, static_cast<int>(rows.size()) - 1);
    const auto found = std::ranges::find(rows, chosen_identity_, &Row::identity);
    if (found != rows.end() && rows[static_cast<std::size_t>(chosen_)].identity() != chosen_identity_)
        chosen_ = static_cast<int>(found - rows.begin());
    const Row& row = rows[static_cast<std::size_t>(chosen_)];
    if (rows.size() > 1) chosen_identity_ = row.identity();
    typing_ = row.field.has_value();
    return row;
}

void MenuScreen::choose(int index) {
    const std::vector<Row> rows = page().rows;
    index = wrap(index, static_cast<int>(rows.size()));
    if (std::exchange(chosen_, index) != index) app_->play(Sound::menu);
    chosen_identity_.clear();
    follow_cursor(rows);
}

void MenuScreen::edit(const Row& row, Means means) {
    if (!app_->platform().edit_text || means == Means::pad)
        return app_->open(keyboard_screen(*app_, row.label, *row.field, row.activate));
    const auto done = [app = app_, field = *row.field, activate = row.activate](const std::string& text) mutable {
        field.text.clear();
        if (field.type(*app, text) && activate) activate();
    };
    app_->platform().edit_text({row.label, row.field->text, row.field->kind == Field::Kind::secret, done});
}

void MenuScreen::activate(Means means) {
    const Row row = chosen_row();
    app_->play(Sound::menu);
    if (row.field && means != Means::keys) {
        edit(row, means);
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
            row.adjust((pressed == MenuKey::left) != right_to_left() ? -1 : 1);
            app_->play(Sound::menu);
            break;
        case MenuKey::accept: activate(from_pad(key) ? Means::pad : Means::keys); break;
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

Screen::Introduction MenuScreen::introduction() {
    Page shown = page();
    return {std::move(shown.title), std::move(shown.text)};
}

Rect MenuScreen::draw_title(Canvas& canvas, std::string_view title) {
    const int unit = canvas.unit();
    Rect area = canvas.area().centred(
        {std::min(canvas.area().width - (8 * unit), std::max(190 * unit, 36 * canvas.line_height())),
         canvas.area().height - (4 * unit)});
    canvas.dot_text(area.cut_top(14 * unit), title, Type::large, canvas.palette().ink);
    draw_rule(canvas, area.cut_top(5 * unit));
    return area;
}

// Both take their room off `area`, and leave some for the rows.
void MenuScreen::draw_text_and_code(Canvas& canvas, Rect& area, const Page& page) {
    const int gap = 3 * canvas.unit();
    if (!page.qr_link.empty()) {
        const int side = std::min(qr_side(canvas), canvas.upright() ? area.height / 2 : area.height);
        qr_code_.draw(canvas, canvas.upright() ? area.cut_top(side) : area.cut_right(side).cut_top(side), page.qr_link);
        canvas.upright() ? area.cut_top(gap) : area.cut_right(2 * gap);
    }
    if (page.text.empty()) return;
    const int kept = std::min(2, static_cast<int>(page.rows.size())) * canvas.row_height();
    area.height -= kept;
    canvas.paragraph(area, page.text, canvas.palette().ink);
    area.cut_top(gap);
    area.height += kept;
}

void MenuScreen::draw(Canvas& canvas) {
    if (overlays()) return draw_dialog(canvas);
    const Page shown = page();
    Rect area = draw_title(canvas, shown.title);
    int hint_height = 0;
    const bool crowded = shown.panel && canvas.surface().touch;
    for (const Row& row : shown.rows) {
        if (!crowded) hint_height = std::max(hint_height, canvas.paragraph_height(row.hint, area.width));
    }
    Rect footer = area.cut_bottom(hint_height);
    if (shown.panel) shown.panel(canvas, cut_panel(canvas, area, shown));
    draw_text_and_code(canvas, area, shown);
    const std::string hint = draw_rows(canvas, area, shown.rows, shown.pinned);
    if (!crowded) canvas.paragraph(footer, hint, canvas.palette().soft_ink);
}

void MenuScreen::draw_dialog(Canvas& canvas) {
    const Page shown = page();
    const int unit = canvas.unit();
    const Rect room = canvas.area().inset(8 * unit, 5 * unit);
    const int code = shown.qr_link.empty() ? 0 : qr_side(canvas) + (6 * unit);
    const int beside = canvas.upright() ? 0 : code;
    const int width = std::min(room.width - beside, dialog_width_ * std::max(unit, canvas.line_height() / 5));
    const int text_and_rows = (3 * unit) + canvas.paragraph_height(shown.text, width) +
                              (static_cast<int>(shown.rows.size()) * canvas.row_height());
    const int height = (14 * unit) + (canvas.upright() ? code + text_and_rows : std::max(code, text_and_rows));
    Rect area = room.centred({width + beside, std::min(height, room.height)});
    canvas.panel(area.inset(-5 * unit, -3 * unit));
    canvas.dot_text(area.cut_top(14 * unit), shown.title, Type::large, canvas.palette().ink);
    draw_text_and_code(canvas, area, shown);
    draw_rows(canvas, area, shown.rows);
}

// Of the `count` rows after the pinned ones, `shown` fit. Obeys `reveal` and a drag, and keeps the cursor in view.
void MenuScreen::scroll(int pinned, int count, int shown, int row_height) {
    if (const auto index = std::exchange(to_reveal_, std::nullopt); index && *index < pinned + count) {
        first_shown_ = *index - pinned - (shown / 2);
        if (chosen_ >= pinned) chosen_ = *index;
        chosen_identity_.clear();
    }
    if (const int scrolled = dragged_ / row_height; scrolled != 0) {
        dragged_ %= row_height;
        first_shown_ = std::clamp(first_shown_ + scrolled, 0, count - shown);
        if (chosen_ >= pinned) chosen_ = pinned + std::clamp(chosen_ - pinned, first_shown_, first_shown_ + shown - 1);
        chosen_identity_.clear();
    }
    if (const int place = chosen_ - pinned; place >= 0)
        first_shown_ = std::clamp(first_shown_, place - shown + 1, place);
    first_shown_ = std::clamp(first_shown_, 0, count - shown);
}

std::string MenuScreen::draw_rows(Canvas& canvas, Rect area, const std::vector<Row>& rows, int pinned) {
    follow_cursor(rows);
    if (canvas.upright()) pinned = std::max(0, std::min(pinned, (area.height / canvas.row_height()) - 1));
    Rect column =
        pinned == 0 || canvas.upright() ? area.cut_top(pinned * canvas.row_height()) : area.cut_left(area.width / 2);
    if (pinned > 0 && !canvas.upright()) column.cut_right(3 * canvas.unit());
    for (int index = 0; index < pinned; ++index)
        draw_row(canvas, column.cut_top(canvas.row_height()), rows[static_cast<std::size_t>(index)], index);
    const int count = static_cast<int>(rows.size()) - pinned;
    const int shown = std::clamp(area.height / canvas.row_height(), 1, count);
    scroll(pinned, count, shown, canvas.row_height());
    if (shown < count) {
        const Rect track{area.right() + canvas.unit(), area.y, canvas.unit(), shown * canvas.row_height()};
        canvas.fill(track, faded(canvas.palette().ink, 0.2F));
        canvas.fill(
            {track.x, track.y + (track.height * first_shown_ / count), track.width, track.height * shown / count},
            canvas.palette().ink);
        const auto jump = [=, this](Point at) { choose(pinned + ((at.y - track.y) * count / track.height)); };
        canvas.add({.area = track.inset(-canvas.unit(), 0), .click = jump, .label = "scroll bar"});
    }
    for (int place = 0; place < count; ++place) {
        const int index = pinned + place;
        const int height = place >= first_shown_ && place < first_shown_ + shown ? canvas.row_height() : 0;
        draw_row(canvas, area.cut_top(height), rows[static_cast<std::size_t>(index)], index);
    }
    return rows[static_cast<std::size_t>(chosen_)].hint;
}

// A row that is scrolled out of sight has no height, and is there only for a screen reader.
void MenuScreen::draw_row(Canvas& canvas, Rect box, const Row& row, int index) {
    const bool chosen = index == chosen_;
    const Colour colour = chosen ? canvas.palette().paper : canvas.palette().ink;
    const auto hover = [this, index] { choose(index); };
    const auto click = [this, index](Point /*at*/) {
        choose(index);
        activate(Means::pointer);
    };
    const bool tells_text = row.field && row.field->kind != Field::Kind::secret;
    const Spoken spoken{joined({row.label, row.name, row.value, tells_text ? row.field->text : ""}), row.hint,
                        chosen ? Spoken::Kind::chosen_row : Spoken::Kind::row};
    canvas.add({.area = box, .click = click, .hover = hover, .label = row.identity(), .spoken = spoken});
    if (box.height == 0) return;

    if (chosen) canvas.fill(box, canvas.palette().ink);
    const int unit = canvas.unit();
    box = box.inset(2 * unit, 0);
    if (row.adjust) draw_choice(canvas, box, row, colour, hover);
    const int for_value =
        row.field ? box.width / 3 : std::min(canvas.text_width(row.value) + (3 * unit), box.width / 2);
    const int for_label = box.width - (row.field || (!row.adjust && !row.value.empty()) ? for_value : 0);
    canvas.dot_text(box.cut_left(std::min(canvas.dot_text_width(row.label, Type::small), for_label)), row.label,
                    Type::small, colour);
    if (!row.label.empty()) box.cut_left(3 * unit);
    if (row.field) {
        const Rect line = box.cut_right(std::min(box.width, std::max(110 * unit, box.width / 2)));
        canvas.with_large_text([&] { draw_field(canvas, line, *row.field, colour, chosen); });
    } else if (!row.name.empty()) {
        draw_name_and_value(canvas, box, row, colour);
    } else if (!row.adjust) {
        canvas.with_large_text([&] { canvas.text(box, row.value, colour, Align::right); });
    }
}

}  // namespace snake::view
