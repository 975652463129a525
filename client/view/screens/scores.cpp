// A leaderboard, whose rows open their replays.
#include <fmt/core.h>

#include "client/view/screens/screens.hpp"
#include "client/view/stay/fetch.hpp"

namespace snake::view {
namespace {

class ScoresScreen : public MenuScreen {
public:
    ScoresScreen(App& app, GameServer server, AskScores wanted)
        : MenuScreen{app}, server_{std::move(server)}, wanted_{wanted} {}

    // Each board takes a connection, so one that the player only steps past is not asked for.
    void update(Time now, Duration elapsed) override {
        constexpr std::chrono::milliseconds settling{250};
        unchanged_for_ += elapsed;
        if (!fetch_ && unchanged_for_ >= settling) fetch_.emplace(app(), source(), wanted_);
        if (!fetch_ || fetch_->scores() != nullptr || !app().on_top(*this)) return;
        fetch_->update(now);
        if (fetch_->scores() != nullptr) reveal(controls + own_place().value_or(0));
        if (!fetch_->failure() || !is_answerable(*fetch_->failure())) return;
        const auto again = [wanted = wanted_](App& on, const Destination& to) {
            return scores_screen(on, to.server, wanted);
        };
        app().replace(*this, ending_screen(app(), {server_}, *fetch_->failure(), {}, again));
    }

private:
    static constexpr int controls = 3;

    [[nodiscard]] const GameServer& source() const { return solo_ ? *solo_ : server_; }
    [[nodiscard]] const Scores* scores() const { return fetch_ ? fetch_->scores() : nullptr; }

    [[nodiscard]] std::optional<int> own_place() const {
        const std::vector<ScoreRow>& rows = scores()->rows;
        const auto own = std::ranges::find(rows, app().profile().identity().public_key, &ScoreRow::identity);
        return own == rows.end() ? std::nullopt : std::optional{static_cast<int>(own - rows.begin())};
    }

    void ask_anew() {
        fetch_.reset();
        unchanged_for_ = {};
    }

    // Ever, then today. A page has the same two of its solo games after those.
    void step_board(int step) {
        const int boards = app().platform().home && server_.remote() != nullptr ? 4 : 2;
        const int board = wrap((solo_ ? 2 : 0) + (wanted_.today ? 1 : 0) + step, boards);
        ask_anew();
        wanted_.today = board % 2 == 1;
        if (board < 2) solo_.reset();
        if (board >= 2 && !solo_) solo_ = solo_server(app());
    }

    Page page() override {
        const auto step_mode = [this](int step) {
            wanted_.mode = cycled(all_modes, wanted_.mode, step);
            ask_anew();
        };
        constexpr std::array boards{N_("when|ever"), N_("when|today"), N_("when|solo ever"), N_("when|solo today")};
        Page shown{.title = tr("LEADERBOARD"),
                   .rows = {back_row(),
                            {.label = tr("MODE"), .value = tr_name("mode", wanted_.mode), .adjust = step_mode},
                            {.label = tr("WHEN"),
                             .value = tr(boards.at((source().solo() && app().platform().home ? 2U : 0U) +
                                                   (wanted_.today ? 1U : 0U))),
                             .hint = tr("A day begins at midnight UTC."),
                             .adjust = [this](int step) { step_board(step); }}},
                   .pinned = controls};
        if (fetch_ && fetch_->failure()) {
            shown.text = sentence_for(app(), *fetch_->failure());
            shown.rows.push_back(may_pass(*fetch_->failure(), {source()})
                                     ? Row{.label = tr("TRY AGAIN"), .activate = [this] { ask_anew(); }}
                                     : Row{.name = tr("No scores")});
        } else if (scores() == nullptr) {
            shown.rows.push_back({.name = tr("Asking…")});
        } else if (scores()->rows.empty()) {
            shown.rows.push_back({.name = source().remote() != nullptr ? tr("Nobody yet. Be the first!")
                                                                       : tr("Nobody yet on this device.")});
        } else {
            for (const ScoreRow& score : scores()->rows)
                shown.rows.push_back(row_of(score, std::ssize(shown.rows) - controls + 1));
            if (scores()->rows.size() == max_score_rows && !own_place())
                shown.text = tr("You are below the hundredth.");
        }
        return shown;
    }

    Row row_of(const ScoreRow& score, std::ptrdiff_t place) {
        const bool own = score.identity == app().profile().identity().public_key;
        Row row{.label = fmt::format("{:02}", place),
                .name = tr(own ? N_("{name}  (you)") : "{name}", {{"name", isolate(score.name)}}),
                .value = std::to_string(score.score) + (score.replay.empty() ? "  " : " ▶")};
        if (score.replay.empty()) return row;
        const auto watch = [this, score] {
            return server_replay_screen(app(), source(), score.replay, short_identity(score.identity));
        };
        const auto race = [this, score] { return race_screen(app(), source(), score.replay); };
        const auto choice = [this, score, watch, race](MenuScreen& menu) {
            return Page{tr("DAILY"),
                        tr("{name} scored {score}.", {{"name", isolate(score.name)}, {"score", score.score}}),
                        {row_to(app(), tr("RACE THE GHOST"), "", race), row_to(app(), tr("WATCH"), "", watch),
                         menu.back_row()}};
        };
        const bool dated = traits_of(wanted_.mode).dated;
        row.hint = dated ? tr("Choose it to race it, or to watch it.") : tr("Choose it to watch the round.");
        row.activate = [this, dated, choice, watch] { app().open(dated ? menu_screen(app(), choice, 100) : watch()); };
        return row;
    }

    GameServer server_;
    std::optional<GameServer> solo_;
    AskScores wanted_;
    std::optional<Fetch> fetch_;
    Duration unchanged_for_ = std::chrono::seconds{1};
};

}  // namespace

ScreenPtr scores_screen(App& app, GameServer server, AskScores wanted) {
    return std::make_unique<ScoresScreen>(app, std::move(server), wanted);
}

}  // namespace snake::view
