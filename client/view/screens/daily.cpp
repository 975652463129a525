// How the player stands in the daily: the score and its medal, the rank, the streak, a calendar and a line to share.
// No room runs under it.
#include "client/view/screens/invitation.hpp"
#include "client/view/screens/screens.hpp"
#include "client/view/stay/fetch.hpp"
#include "client/view/stay/medals.hpp"
#include "shared/base/date.hpp"
#include "shared/platform/wall_clock.hpp"

namespace snake::view {
namespace {

std::string medal_name(Medal medal) {
    return tr_name("medal", std::array{"no medal", "bronze", "silver", "gold"}.at(static_cast<unsigned>(medal)));
}

// Four weeks from Monday to Sunday. A board that was played is framed, and a medal has one to three pips.
void draw_calendar(Canvas& canvas, Rect area, const std::map<Day, Medal>& medals) {
    using std::chrono::days;
    constexpr int weeks = 4;
    constexpr std::array metals{Colour{}, rgb(0xC8783C), rgb(0xE4E8EC), rgb(0xFFD21E)};
    const Colour ink = canvas.palette().ink;
    const int side = std::min({area.width / 7, area.height / weeks, 14 * canvas.unit()});
    if (side < 3 * canvas.unit()) return;
    const int dot = std::max(1, side / 14);
    const Point corner = area.centred({7 * side, weeks * side}).corner();
    const Day today = utc_today();
    const Day first = today - (std::chrono::weekday{today} - std::chrono::Monday) - days{7 * (weeks - 1)};
    for (int index = 0; first + days{index} <= today; ++index) {
        const Rect box = Rect{corner.x + (index % 7 * side), corner.y + (index / 7 * side), side, side}.inset(dot, dot);
        const auto found = medals.find(first + days{index});
        const std::size_t pips = found == medals.end() ? 0 : static_cast<std::size_t>(found->second);
        canvas.fill(box, pips > 0 ? metals.at(pips) : faded(ink, 0.15F));
        if (found != medals.end()) canvas.outline(box, dot, ink);
        Rect row = box.centred({((3 * static_cast<int>(pips)) - 1) * dot, 4 * dot});
        for (std::size_t pip = 0; pip < pips; ++pip, row.cut_left(dot))
            canvas.fill(row.cut_left(2 * dot), lcd_palette.ink);
    }
}

class DailyScreen : public MenuScreen {
public:
    DailyScreen(App& app, Destination played, std::optional<std::uint32_t> score)
        : MenuScreen{app}, race_{std::move(played.race)}, past_day_{played.past_day}, score_{score} {
        if (played.server.remote() != nullptr) server_ = played.server;
        if (!score_ && daily().day == utc_today()) score_ = app.profile().history().last_daily_score;
    }

    // The server stores a score in the background, so its first answers may lack it.
    void update(Time now, Duration /*elapsed*/) override {
        if (app().on_top(*this)) app().visit().fragment = daily_fragment;
        if (!server_ || !score_ || asks_left_ == 0 || now < next_ask_) return;
        if (!fetch_) fetch_.emplace(app(), *server_, todays_board);
        fetch_->update(now);
        if (fetch_->scores() == nullptr && !fetch_->failure()) return;
        if (fetch_->scores() != nullptr) rows_ = fetch_->scores()->rows;
        public_url_ = fetch_->public_url();
        const bool stored =
            *score_ == 0 || (own_row() != nullptr && own_row()->score >= *score_ && !own_row()->replay.empty());
        asks_left_ = stored || fetch_->failure() ? 0 : asks_left_ - 1;
        next_ask_ = now + std::chrono::seconds{1};
        fetch_.reset();
    }

    void back() override {
        app().visit().fragment.clear();
        MenuScreen::back();
    }

private:
    static constexpr AskScores todays_board{.mode = Mode::daily, .today = true};

    Page page() override {
        const auto again = [this] {
            back();
            try_to_open(app(), [this] { return new_daily_screen(app(), server_, race_); });
        };
        const auto scores = [this] {
            return scores_screen(app(), server_ ? *server_ : scores_server(app()), todays_board);
        };
        Page shown{.title = score_ ? tr("GAME OVER") : tr("DAILY"),
                   .rows = {{.label = score_ ? tr("TRY AGAIN") : tr("PLAY"), .activate = again}}};
        if (score_ && !past_day_)
            shown.rows.push_back({.label = tr("COPY TO SHARE"), .activate = [this] { app().copy(line_to_share()); }});
        add_last_round_row(shown.rows, app());
        shown.rows.push_back(row_to(app(), tr("LEADERBOARD"), "", scores));
        shown.rows.push_back(back_row(tr("LEAVE")));
        shown.panel = [this](Canvas& canvas, Rect area) {
            canvas.paragraph(area, report(), canvas.palette().ink);
            draw_calendar(canvas, area, app().profile().history().medals);
        };
        return shown;
    }

    [[nodiscard]] const DailyRecord& daily() const { return app().profile().history().daily; }
    [[nodiscard]] std::uint32_t best() const { return past_day_ ? *score_ : daily().best; }

    [[nodiscard]] std::string report() const {
        const auto& [bronze, silver, gold] = medals_.least;
        const std::string goals = tr("Bronze {bronze}, silver {silver}, gold {gold}",
                                     {{"bronze", bronze}, {"silver", silver}, {"gold", gold}});
        if (!score_) return joined({tr("One life, on the same board as everyone today."), goals}, "\n");
        const Standing* rival = race_ ? race_->replay->person() : nullptr;
        const std::string raced =
            rival != nullptr ? tr("{name} scored {score}.", {{"name", isolate(rival->name)}, {"score", rival->score}})
                             : "";
        if (past_day_)
            return joined({tr("Score {score}", {{"score", *score_}}), raced, goals,
                           tr("The board of {day} has passed, so it has no rank", {{"day", format_day(board_)}})},
                          "\n");
        const auto wait = std::chrono::ceil<std::chrono::minutes>(board_ + std::chrono::days{1} - wall_clock()).count();
        return joined(
            {tr("Score {score}, best today {best}: {medal}",
                {{"score", *score_}, {"best", best()}, {"medal", medal_name(medals_.earned_by(best()))}}),
             raced, goals, standing(),
             // Translators: Days in a row on which the daily was played.
             trn("Streak {count} day", "Streak {count} days", daily().streak),
             wait > 0 ? tr("Next board in {hours} h {minutes} min", {{"hours", wait / 60}, {"minutes", wait % 60}})
                      : tr("The next board is ready")},
            "\n");
    }

    [[nodiscard]] const ScoreRow* own_row() const {
        const auto own = std::ranges::find(rows_, app().profile().identity().public_key, &ScoreRow::identity);
        return own == rows_.end() ? nullptr : &*own;
    }
    [[nodiscard]] std::ptrdiff_t rank() const { return own_row() - rows_.data() + 1; }

    [[nodiscard]] std::string standing() const {
        if (!server_) return tr("Played alone, so it has no rank");
        if (own_row() != nullptr)
            return tr("Rank {rank} today, with {score}", {{"rank", rank()}, {"score", own_row()->score}});
        if (best() == 0) return tr("A score of 0 takes no rank");
        if (rows_.size() == max_score_rows) return tr("You are below the hundredth today");
        return asks_left_ > 0 ? tr("Asking for your rank…") : tr("The server has not ranked it");
    }

    // A rank and a ghost go with the score that earned them, which an attempt made alone may since have beaten.
    [[nodiscard]] std::string line_to_share() const {
        const ScoreRow* own = own_row();
        const std::uint32_t score = own != nullptr ? own->score : best();
        const Medal medal = medals_.earned_by(score);
        const std::string figures =
            joined({trn("{count} point", "{count} points", score), medal == Medal::none ? "" : medal_name(medal),
                    own != nullptr ? tr("rank {rank}", {{"rank", rank()}}) : "",
                    trn("{count} day in a row", "{count} days in a row", daily().streak)});
        const std::optional<GameServer> server = server_ ? server_ : home_server(app());
        std::string link = server ? page_link(app(), server->address(), public_url_) : "";
        if (!link.empty())
            link +=
                own != nullptr && !own->replay.empty() ? fragment_for_race(own->replay) : std::string{daily_fragment};
        return joined(
            // Translators: A line to paste into a chat. {day} is a date, and {figures} a list.
            {tr("Glitch Snake daily {day}: {figures}", {{"day", format_day(board_)}, {"figures", figures}}), link},
            " ");
    }

    std::optional<GameServer> server_;  // none after an attempt made alone
    std::optional<Race> race_;
    std::optional<Day> past_day_;
    std::optional<std::uint32_t> score_;  // none before the day's first attempt
    Day board_ = score_ ? past_day_.value_or(daily().day) : utc_today();
    MedalScores medals_{board_};
    std::optional<Fetch> fetch_;
    std::vector<ScoreRow> rows_;
    std::string public_url_;
    int asks_left_ = 5;
    Time next_ask_;
};

}  // namespace

ScreenPtr daily_screen(App& app, Destination played, std::optional<std::uint32_t> score) {
    return std::make_unique<DailyScreen>(app, std::move(played), score);
}

}  // namespace snake::view
