// A screen that is a list of rows, worked by keyboard, pointer, touch or gamepad. Immediate mode: a subclass builds its
// rows anew for each frame and each input, so no widget can fall out of step with what it shows.
#pragma once

#include "client/view/paint/qr_code.hpp"
#include "client/view/ui/app.hpp"

namespace snake::view {

struct Field {
    // Words are cleaned and cut to fit. A path or a password must stay exactly as it was typed, or be refused.
    enum class Kind : std::uint8_t { words, exact, secret };

    std::string text;
    std::size_t limit = 0;  // in characters, or in bytes if the text is kept exactly
    std::function<void(const std::string&)> change;
    Kind kind = Kind::words;

    // False, with a notice of the limit, if it was cut or refused.
    bool type(App& app, std::string_view typed);
    void erase();
};

// A field that edits `text`, which must outlive the screen's rows.
Field field_of(std::string& text, std::size_t limit, Field::Kind kind = Field::Kind::words);

struct Row {
    std::string label{};  // in the dot font
    std::string name{};   // in Unifont, which can show anyone's text
    std::string value{};
    std::string hint{};  // shown while the row is chosen
    std::function<void()> activate{};
    std::function<void(int)> adjust{};  // by one to the left or right
    std::optional<Field> field{};

    // What the cursor follows while other rows come and go.
    [[nodiscard]] const std::string& identity() const { return label.empty() ? name : label; }
};

struct Page {
    std::string title;
    std::string text{};
    std::vector<Row> rows{};
    std::string qr_link{};                       // shown as a QR code, beside the rows or above them
    std::function<void(Canvas&, Rect)> panel{};  // in its place: draws whatever it likes there
    int pinned = 0;                              // so many first rows stay above or beside the rest, which scroll
};

// The option `places` after `current`, wrapping at the ends.
template <class T>
T cycled(const auto& options, T current, int places) {
    const auto place = static_cast<int>(std::ranges::find(options, current) - options.begin());
    return options[static_cast<std::size_t>(wrap(place + places, static_cast<int>(options.size())))];
}

class MenuScreen : public Screen {
public:
    // With a `dialog_width`, in units, it is a framed box over the screen below.
    explicit MenuScreen(App& app, int dialog_width = 0) : app_{&app}, dialog_width_{dialog_width} {}

    void draw(Canvas& canvas) override;
    void on_key(const KeyPress& key) override;
    void on_text(std::string_view text) override;
    void on_drag(Point by) override { dragged_ -= by.y; }
    [[nodiscard]] bool claims(const KeyPress& key) const override { return typing_ && types_text(key); }
    [[nodiscard]] bool overlays() const override { return dialog_width_ > 0; }
    Introduction introduction() override;

    virtual void back() { app_->close(*this); }
    [[nodiscard]] App& app() const { return *app_; }
    Row back_row(std::string label = tr("BACK")) {
        return {.label = std::move(label), .activate = [this] { back(); }};
    }

protected:
    virtual Page page() = 0;

    // Returns the area under it.
    static Rect draw_title(Canvas& canvas, std::string_view title);

    // Scrolls if they do not all fit. Returns the chosen row's hint.
    std::string draw_rows(Canvas& canvas, Rect area, const std::vector<Row>& rows, int pinned = 0);

    // Scrolls that row into view when the rows are next drawn. A cursor that is on no pinned row goes there too.
    void reveal(int index) { to_reveal_ = index; }

private:
    // What a row was chosen with.
    enum class Means : std::uint8_t { keys, pointer, pad };

    const Row& follow_cursor(const std::vector<Row>& rows);
    Row chosen_row() { return follow_cursor(page().rows); }
    void choose(int index);
    void activate(Means means);
    void edit(const Row& row, Means means);
    void scroll(int pinned, int count, int shown, int row_height);
    void draw_dialog(Canvas& canvas);
    void draw_text_and_code(Canvas& canvas, Rect& area, const Page& page);
    void draw_row(Canvas& canvas, Rect box, const Row& row, int index);

    App* app_;
    int dialog_width_;
    int chosen_ = 0;
    std::string chosen_identity_;
    int first_shown_ = 0;
    std::optional<int> to_reveal_;
    int dragged_ = 0;  // pixels that have not yet scrolled the list by a row
    QrCode qr_code_;
    bool typing_ = false;
};

// A menu that is no more than its page. Rows may refer to what a mutable `page` has captured, as it lives on in the
// menu.
ScreenPtr menu_screen(App& app, std::function<Page(MenuScreen&)> page, int dialog_width = 0);

struct Question {
    std::string title;
    std::string text;
    std::string label;  // of its one field
    std::string hint;
    std::size_t limit = 0;
    Field::Kind kind = Field::Kind::words;
};

// It stays open until `answer` closes it. Words reach that cleaned.
ScreenPtr question_screen(App& app, Question question, std::function<void(MenuScreen&, const std::string&)> answer);

// Opens the screen that `make` returns, or tells the player why it threw.
void try_to_open(App& app, const std::function<ScreenPtr()>& make);

// A row that does so.
Row row_to(App& app, std::string label, std::string hint, std::function<ScreenPtr()> make);

inline std::string on_or_off(bool on) { return on ? tr("switch|on") : tr("switch|off"); }

}  // namespace snake::view
