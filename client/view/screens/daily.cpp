// The end of a round of `daily`: the rank, the streak, the time until the next board and a line to share.
#include <fmt/core.h>

#include "client/view/screens/invitation.hpp"
#include "client/view/screens/screens.hpp"
#include "shared/base/date.hpp"
#include "shared/platform/wall_clock.hpp"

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

    void draw(Canvas& canvas) override {
        const bool short_screen = canvas.surface().touch && !canvas.upright();
        draw_dialog(canvas, short_screen ? 150 : 110);
    }
    [[nodiscard]] bool overlays() const override { return true; }

private:
    static constexpr AskScores todays_board{.mode = Mode::daily, .today = true};

    struct Rank {
        std::ptrdiff_t place;
        std::uint32_t score;  // that earned it, on this server
    };

    Page page() override {
        const DailyRecord& daily = app().profile().history().daily;
        const auto wait = std::chrono::ceil<std::chrono::minutes>(daily.day + std::chrono::days{1} - wall_clock());
        const std::string next = wait.count() > 0
                                     ? fmt::format("Next board in {} h {} min", wait.count() / 60, wait.count() % 60)
                                     : "The next board is ready";
        const Destination& destination = online_->destination();
        const auto again = [this] { online_->destination().solo() ? try_again(app(), *game_, *online_) : back(); };
        const auto copy = [this] { app().copy(line_to_share()); };
        const auto board = [this, &destination] { app().open(scores_screen(app(), destination, todays_board)); };
        Page shown{"GAME OVER",
                   fmt::format("Score {}, your best today {}\n{}\nStreak {}\n{}", score_, daily.best, standing(),
                               count_of(daily.streak, "day"), next),
                   {{.label = "TRY AGAIN", .activate = again}, {.label = "COPY TO SHARE", .activate = copy}}};
        add_last_round_row(shown.rows, app());
        shown.rows.push_back({.label = "LEADERBOARD", .activate = board});
        shown.rows.push_back({.label = "LEAVE", .activate = [this] { app().close(*game_); }});
        return shown;
    }

    [[nodiscard]] const Scores* board() const {
        const std::optional<Scores>& scores = online_->scores();
        return scores && scores->asked == todays_board && !online_->destination().solo() ? &*scores : nullptr;
    }

    [[nodiscard]] std::optional<Rank> rank() const {
        if (board() == nullptr) return std::nullopt;
        const std::vector<ScoreRow>& rows = board()->rows;
        const auto own = std::ranges::find(rows, app().profile().identity().public_key, &ScoreRow::identity);
        if (own == rows.end()) return std::nullopt;
        return Rank{own - rows.begin() + 1, own->score};
    }

    [[nodiscard]] std::string standing() const {
        if (online_->destination().solo()) return "Played alone, so it has no rank";
        if (const std::optional<Rank> own = rank())
            return fmt::format("Rank {} today on this server, with {}", own->place, own->score);
        if (score_ == 0) return "A score of 0 takes no rank";
        if (board() != nullptr && board()->rows.size() == max_score_rows) return "You are below the hundredth today";
        return asks_left_ > 0 ? "Asking for your rank…" : "The server has not ranked it";
    }

    // A rank goes with the score that earned it, which a solo round may since have beaten.
    [[nodiscard]] std::string line_to_share() const {
        const DailyRecord& daily = app().profile().history().daily;
        const std::optional<Rank> own = rank();
        std::string line = fmt::format("Glitch Snake daily {}: {}", format_day(daily.day),
                                       count_of(own ? own->score : daily.best, "point"));
        if (own) line += fmt::format(", rank {}", own->place);
        line += fmt::format(", {} in a row", count_of(daily.streak, "day"));
        if (!online_->destination().solo()) return line + " " + invitation_to(app(), *online_).link;
        return app().platform().home ? line + " " + app().platform().home->link : line;
    }

    const Screen* game_;
    OnlineGame* online_;
    std::uint32_t score_;
    int asks_left_ = 10;
    Time next_ask_;
};

}  // namespace

ScreenPtr daily_screen(App& app, const Screen& game, OnlineGame& online, std::uint32_t score) {
    return std::make_unique<DailyScreen>(app, game, online, score);
}

}  // namespace snake::view
