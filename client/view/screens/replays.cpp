// Where replays come from: files, a server, and the last round played.
#include <fmt/chrono.h>

#include "client/view/hud/hud.hpp"
#include "client/view/screens/replay.hpp"
#include "client/view/screens/screens.hpp"
#include "client/view/stay/fetch.hpp"

namespace snake::view {
namespace {

class FetchingScreen : public MenuScreen {
public:
    FetchingScreen(App& app, ReplayOrigin origin, bool races)
        : MenuScreen{app}, origin_{std::move(origin)}, races_{races}, fetch_{app, *origin_.server, origin_.name} {}

    void update(Time now, Duration /*elapsed*/) override {
        if (!problem_.empty()) return;
        fetch_.update(now);
        if (fetch_.failure()) fail(*fetch_.failure());
        if (fetch_.replay() == nullptr) return;
        origin_.public_url = fetch_.public_url();
        try {
            Replay replay{*fetch_.replay()};
            if (races_ && traits_of(replay.info().mode).dated) return start_race(app(), std::move(replay), origin_);
            app().replace(*this, watching_screen(app(), std::move(replay), origin_));
            app().platform().log("playing " + quote(origin_.name));
        } catch (const ReplayError& error) {
            fail({Ending::Kind::failed, notice_of(error)});
        }
    }

private:
    Page page() override {
        if (!problem_.empty()) return {tr("NO REPLAY"), problem_, {back_row()}};
        return {tr("REPLAY"),
                tr("Fetching it… {percent}%", {{"percent", static_cast<int>(100 * fetch_.progress())}}),
                {back_row(tr("CANCEL"))}};
    }

    void fail(const Ending& ending) {
        problem_ = sentence_for(app(), ending);
        app().platform().log(in_english(ending.why));
        if (!is_answerable(ending)) return;
        const auto again = [name = origin_.name, follow = origin_.follow, races = races_](App& on, Destination to) {
            return std::make_unique<FetchingScreen>(on, ReplayOrigin{std::move(to.server), name, follow}, races);
        };
        app().replace(*this, ending_screen(app(), {*origin_.server}, ending, {}, again));
    }

    ReplayOrigin origin_;
    bool races_;
    Fetch fetch_;
    std::string problem_;
};

void watch_file(App& app, const std::filesystem::path& file) {
    try_to_open(app, [&] {
        try {
            return replay_screen(app, file);
        } catch (const ReplayError& error) {
            throw Explained<std::runtime_error>{
                N_("{name}: {text}"), {{"name", isolate(file.filename().string())}, {"text", tr(sentence_of(error))}}};
        }
    });
}

Row file_row(App& app, const ListedReplay& listed) {
    Row row{.hint = listed.file.filename().string(), .activate = [&app, file = listed.file] { watch_file(app, file); }};
    if (!listed.info) {
        row.name = row.hint;
        row.value = tr("cannot be played");
        return row;
    }
    const ReplayInfo& info = *listed.info;
    row.name = fmt::format("{:%Y-%m-%d %H:%M}  {}", fmt::localtime(std::chrono::system_clock::to_time_t(info.began_at)),
                           isolate(info.room));
    row.value = info.footer ? fmt::format("{} {}  {}", isolate(info.footer->leader), info.footer->score,
                                          clock_text(info.footer->length))
                            : tr("cut short");
    return row;
}

}  // namespace

ScreenPtr replays_screen(App& app) {
    std::vector<Row> files;
    for (const ListedReplay& listed : list_replays(replay_folder(app.profile().games_folder())))
        files.push_back(file_row(app, listed));
    return menu_screen(app, [&app, files, typed = std::string{}](MenuScreen& menu) mutable {
        constexpr std::size_t longest_path = 4096;
        Page shown{tr("REPLAYS")};
        add_last_round_row(shown.rows, app);
        if (app.platform().can_record) {
            shown.rows.insert(shown.rows.end(), files.begin(), files.end());
            if (shown.rows.empty()) shown.text = tr("None yet. Every round that you play solo or host is recorded.");
            shown.rows.push_back({.label = tr("OTHER FILE"),
                                  .hint = tr("Type or paste the path of a .snakereplay file, and press Enter."),
                                  .activate = [&] { watch_file(app, typed); },
                                  .field = field_of(typed, longest_path, Field::Kind::exact)});
        } else {
            const auto watch = [&app](const std::filesystem::path& file) { watch_file(app, file); };
            shown.text = tr("Each row of the leaderboard opens its replay. A .snakereplay file opens here.");
            shown.rows.push_back(
                {.label = tr("OPEN A FILE"), .activate = [&app, watch] { app.platform().choose_file(watch); }});
        }
        shown.rows.push_back(menu.back_row());
        return shown;
    });
}

ScreenPtr server_replay_screen(App& app, GameServer server, std::string name, std::string follow) {
    return std::make_unique<FetchingScreen>(app, ReplayOrigin{std::move(server), std::move(name), std::move(follow)},
                                            false);
}

ScreenPtr race_screen(App& app, GameServer server, std::string name) {
    return std::make_unique<FetchingScreen>(app, ReplayOrigin{std::move(server), std::move(name)}, true);
}

void add_last_round_row(std::vector<Row>& rows, App& app) {
    if (!app.visit().last_round) return;
    const auto make = [&app] {
        const Footage& round = *app.visit().last_round;
        return watching_screen(app, Replay{round.start, round.deltas, round.ticks}, {.player = round.player});
    };
    rows.push_back(row_to(app, tr("WATCH THE LAST ROUND"), "", make));
}

ScreenPtr replay_screen(App& app, const std::filesystem::path& file) {
    ScreenPtr screen = watching_screen(app, load_replay(file));
    app.platform().log("playing " + quote(file.string()));
    return screen;
}

}  // namespace snake::view
