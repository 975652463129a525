#include <fmt/core.h>

#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class ScoresScreen : public MenuScreen {
public:
    ScoresScreen(App& app, OnlineGame& online, Mode mode) : MenuScreen{app}, online_{&online}, wanted_{.mode = mode} {}

    // With a session of its own, since only a server can read its leaderboard.
    ScoresScreen(App& app, std::unique_ptr<OnlineGame> own) : ScoresScreen{app, *own, app.settings().mode} {
        own_ = std::move(own);
    }

    // Asks again each second, which also mends a request that was dropped.
    void update(Time now, Duration /*elapsed*/) override {
        if (own_) own_->update(now);
        const bool due = asked_ != wanted_ || (!answered() && now > asked_at_ + std::chrono::seconds{1});
        if (online_->frame() == nullptr || !due) return;
        online_->client()->ask_scores(wanted_);
        asked_ = wanted_;
        asked_at_ = now;
    }

private:
    [[nodiscard]] bool answered() const { return online_->scores() && online_->scores()->asked == wanted_; }

    Page page() override {
        Page shown{.title = "LEADERBOARD"};
        shown.rows.push_back({.label = "MODE", .value = std::string{name_of(wanted_.mode)}, .adjust = [this](int step) {
                                  wanted_.mode = cycled(all_modes, wanted_.mode, step);
                              }});
        shown.rows.push_back({.label = "WHEN",
                              .value = wanted_.today ? "today" : "ever",
                              .hint = "A day begins at midnight UTC.",
                              .adjust = [this](int /*step*/) { wanted_.today = !wanted_.today; }});
        if (!answered()) {
            shown.rows.push_back({.name = online_->ending() ? online_->ending()->text : "Asking…"});
        } else if (online_->scores()->rows.empty()) {
            shown.rows.push_back({.name = "Nobody yet. Be the first!"});
        } else {
            int place = 0;
            for (const ScoreRow& row : online_->scores()->rows) {
                const bool own = row.identity == app().profile().identity().public_key;
                shown.rows.push_back({.label = fmt::format("{:02}", ++place),
                                      .name = row.name + (own ? "  (you)" : ""),
                                      .value = std::to_string(row.score)});
            }
        }
        shown.rows.push_back(back_row());
        return shown;
    }

    OnlineGame* online_;
    std::unique_ptr<OnlineGame> own_;
    AskScores wanted_;
    std::optional<AskScores> asked_;
    Time asked_at_;
};

}  // namespace

ScreenPtr scores_screen(App& app, OnlineGame& online, Mode mode) {
    return std::make_unique<ScoresScreen>(app, online, mode);
}

ScreenPtr local_scores_screen(App& app) {
    Destination destination = solo_destination(app);
    destination.spectate = true;
    return std::make_unique<ScoresScreen>(app, std::make_unique<OnlineGame>(app, std::move(destination)));
}

}  // namespace snake::view
