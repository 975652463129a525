// Talking: a typed line or a set phrase, as far as the server allows.
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

Row say_row(OnlineGame& online, std::string& line, std::function<void()> then) {
    const auto send = [&online, &line, then = std::move(then)] {
        if (!line.empty()) online.client()->say(std::exchange(line, {}));
        if (then) then();
    };
    return {.label = "SAY", .activate = send, .field = field_of(line, max_chat_characters)};
}

class PhrasesScreen : public MenuScreen {
public:
    PhrasesScreen(App& app, OnlineGame& online, std::function<void()> then)
        : MenuScreen{app}, online_{&online}, then_{std::move(then)} {}

    void draw(Canvas& canvas) override { draw_dialog(canvas, 80); }
    [[nodiscard]] bool overlays() const override { return true; }

private:
    Page page() override {
        Page shown{"SAY"};
        for (const std::string_view phrase : set_phrases) {
            shown.rows.push_back({.label = std::string{phrase}, .activate = [this, phrase] {
                                      online_->client()->say(phrase);
                                      finish();
                                  }});
        }
        if (online_->chat_mode() == ChatMode::free)
            shown.rows.push_back(say_row(*online_, line_, [this] { finish(); }));
        shown.rows.push_back(back_row());
        return shown;
    }

    void finish() {
        back();
        if (then_) then_();
    }

    OnlineGame* online_;
    std::function<void()> then_;
    std::string line_;
};

}  // namespace

ScreenPtr phrases_screen(App& app, OnlineGame& online, std::function<void()> then) {
    return std::make_unique<PhrasesScreen>(app, online, std::move(then));
}

void add_phrases_row(std::vector<Row>& rows, App& app, OnlineGame& online, const std::function<void()>& then) {
    if (online.chat_mode() == ChatMode::off) return;
    rows.push_back({.label = "PHRASES",
                    .hint = "Say hello, good game and more, without typing.",
                    .activate = [&app, &online, then] { app.open(phrases_screen(app, online, then)); }});
}

void add_chat_rows(std::vector<Row>& rows, App& app, OnlineGame& online, std::string& line,
                   const std::function<void()>& then) {
    if (online.chat_mode() == ChatMode::free) rows.push_back(say_row(online, line, then));
    add_phrases_row(rows, app, online, then);
}

}  // namespace snake::view
