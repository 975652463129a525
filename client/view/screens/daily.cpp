// The end of a round of `daily`: the day's best, the streak, the rank and a line to share.
#include <fmt/core.h>

#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class DailyScreen : public MenuScreen {
public:
    DailyScreen(App& app, const Screen& game, OnlineGame& online, std::uint32_t score)
        : MenuScreen{app}, game_{&game}, online_{&online}, score_{score} {}

    // The server stores a score in the background, so its first answers may lack it.
    void update(Time now, Duration /*elapsed*/) override {
        if (online_->destination().solo() || asks_left_ == 0 || now < next_ask_) return;
        --asks_left_;
        next_ask_ = now + std::chrono::seconds{1};
        online_->client()->ask_scores(todays_board);
    }

    void draw(Canvas& canvas) override { draw_dialog(canvas, 110); }
    [[nodiscard]] bool overlays() const override { return true; }

private:
    static constexpr AskScores todays_board{.mode = Mode::daily, .today = true};

    Page page() override {
        const PlayerHistory& history = app().profile().history();
        const DailyRecord& daily = history.daily;
        std::string text = fmt::format("Score {}\nYour best today {}, ever {}\nStreak {}", score_, daily.best,
                                       history.hi_score(Mode::daily), count_of(daily.streak, "day"));
        std::string line = fmt::format("Glitch Snake daily {}: {}, {} in a row", date_text(daily.day),
                                       count_of(daily.best, "point"), count_of(daily.streak, "day"));
        if (const std::optional<std::ptrdiff_t> place = rank()) {
            text += fmt::format("\nRank {} today on this server", *place);
            line += fmt::format(", rank {}", *place);
        }
        const auto again = [this] { online_->destination().solo() ? try_again(app(), *game_, *online_) : back(); };
        const auto copy = [this, line] {
            app().platform().copy_text(line);
            app().notify("Copied.");
        };
        return {"GAME OVER",
                text + "\n" + line,
                {{.label = "TRY AGAIN", .activate = again},
                 {.label = "COPY TO SHARE", .activate = copy},
                 {.label = "LEAVE", .activate = [this] { app().close(*game_); }}}};
    }

    [[nodiscard]] std::optional<std::ptrdiff_t> rank() const {
        const std::optional<Scores>& scores = online_->scores();
        if (!scores || scores->asked != todays_board || online_->destination().solo()) return std::nullopt;
        const auto own = std::ranges::find(scores->rows, app().profile().identity().public_key, &ScoreRow::identity);
        if (own == scores->rows.end()) return std::nullopt;
        return own - scores->rows.begin() + 1;
    }

    const Screen* game_;
    OnlineGame* online_;
    std::uint32_t score_;
    int asks_left_ = 10;
    Time next_ask_;
};

}  // namespace

ScreenPtr daily_screen(App& app, const Screen& game, OnlineGame& online, Day day, std::uint32_t score) {
    app.profile().change_history([&](PlayerHistory& history) { history.daily = history.daily.after(day, score); });
    return std::make_unique<DailyScreen>(app, game, online, score);
}

}  // namespace snake::view
