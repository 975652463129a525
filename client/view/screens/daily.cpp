// The end of a round of `daily`: the rank, the streak, the time until the next board and a line to share.
#include "client/view/screens/invitation.hpp"
#include "client/view/screens/room.hpp"
#include "shared/base/date.hpp"
#include "shared/platform/wall_clock.hpp"

namespace snake::view {
namespace {

class DailyScreen : public MenuScreen {
public:
    DailyScreen(RoomScreen& room, std::uint32_t score) : MenuScreen{room.app, 110}, room_{room}, score_{score} {}

    // The server stores a score in the background, so its first answers may lack it.
    void update(Time now, Duration /*elapsed*/) override {
        if (stay_.server().solo() || asks_left_ == 0 || now < next_ask_) return;
        --asks_left_;
        next_ask_ = now + std::chrono::seconds{1};
        stay_.client().ask_scores(todays_board);
    }

    void draw(Canvas& canvas) override {
        const bool short_screen = canvas.surface().touch && !canvas.upright();
        draw_dialog(canvas, short_screen ? 150 : 110);
    }

private:
    static constexpr AskScores todays_board{.mode = Mode::daily, .today = true};

    struct Rank {
        std::ptrdiff_t place;
        std::uint32_t score;  // that earned it, on this server
    };

    Page page() override {
        const DailyRecord& daily = app().profile().history().daily;
        const auto wait = std::chrono::ceil<std::chrono::minutes>(daily.day + std::chrono::days{1} - wall_clock());
        const std::string next = wait.count() > 0 ? tr("Next board in {hours} h {minutes} min",
                                                       {{"hours", wait.count() / 60}, {"minutes", wait.count() % 60}})
                                                  : "The next board is ready";
        const auto again = [this] { stay_.server().solo() ? room_.start_again() : back(); };
        const auto copy = [this] { app().copy(line_to_share()); };
        Page shown{"GAME OVER",
                   joined({tr("Score {score}, your best today {best}", {{"score", score_}, {"best", daily.best}}),
                           standing(), trn("Streak {count} day", "Streak {count} days", daily.streak), next},
                          "\n"),
                   {{.label = "TRY AGAIN", .activate = again}, {.label = "COPY TO SHARE", .activate = copy}}};
        add_last_round_row(shown.rows, app());
        shown.rows.push_back(
            row_to(app(), "LEADERBOARD", "", [this] { return scores_screen(app(), stay_.server(), todays_board); }));
        shown.rows.push_back({.label = "LEAVE", .activate = [this] { room_.leave(); }});
        return shown;
    }

    [[nodiscard]] const Scores* board() const {
        const std::optional<Scores>& scores = stay_.scores();
        return scores && scores->asked == todays_board && !stay_.server().solo() ? &*scores : nullptr;
    }

    [[nodiscard]] std::optional<Rank> rank() const {
        if (board() == nullptr) return std::nullopt;
        const std::vector<ScoreRow>& rows = board()->rows;
        const auto own = std::ranges::find(rows, app().profile().identity().public_key, &ScoreRow::identity);
        if (own == rows.end()) return std::nullopt;
        return Rank{own - rows.begin() + 1, own->score};
    }

    [[nodiscard]] std::string standing() const {
        if (stay_.server().solo()) return "Played alone, so it has no rank";
        if (const std::optional<Rank> own = rank())
            return tr("Rank {rank} today on this server, with {score}", {{"rank", own->place}, {"score", own->score}});
        if (score_ == 0) return "A score of 0 takes no rank";
        if (board() != nullptr && board()->rows.size() == max_score_rows) return "You are below the hundredth today";
        return asks_left_ > 0 ? "Asking for your rank…" : "The server has not ranked it";
    }

    // A rank goes with the score that earned it, which a solo round may since have beaten.
    [[nodiscard]] std::string line_to_share() const {
        const DailyRecord& daily = app().profile().history().daily;
        const std::optional<Rank> own = rank();
        const std::string figures = joined({trn("{count} point", "{count} points", own ? own->score : daily.best),
                                            own ? tr("rank {rank}", {{"rank", own->place}}) : "",
                                            trn("{count} day in a row", "{count} days in a row", daily.streak)});
        const std::string home = app().platform().home ? page_link(app(), *app().platform().home, "") : "";
        return joined(
            {tr("Glitch Snake daily {day}: {figures}", {{"day", format_day(daily.day)}, {"figures", figures}}),
             stay_.server().solo() ? home : invitation_to(app(), stay_).link},
            " ");
    }

    RoomScreen& room_;
    Stay& stay_ = room_.stay;
    std::uint32_t score_;
    int asks_left_ = 10;
    Time next_ask_;
};

}  // namespace

ScreenPtr daily_screen(RoomScreen& room, std::uint32_t score) { return std::make_unique<DailyScreen>(room, score); }

}  // namespace snake::view
