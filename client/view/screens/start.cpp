// The ways into a game: alone, as a host, with a new party, by the daily, and by a link.
#include "client/view/screens/screens.hpp"
#include "client/view/stay/server_poll.hpp"
#include "shared/platform/wall_clock.hpp"

namespace snake::view {
namespace {

// Asks a server about itself, and gives way to the screen that `next` makes of the answer, which is null for none.
class AskingScreen : public Screen {
public:
    AskingScreen(App& app, GameServer server, std::function<ScreenPtr(const ServerInfo*)> next)
        : app_{&app}, server_{std::move(server)}, next_{std::move(next)}, query_{server_.address()} {}

    void update(Time now, Duration /*elapsed*/) override {
        query_.update(*app_, now);
        if (!query_.done()) return;
        if (query_.problem) app_->platform().log(query_.problem->in_english());
        app_->close(*this);
        try_to_open(*app_, [&] { return next_(query_.found.empty() ? nullptr : &query_.found.front().info); });
    }

    void draw(Canvas& canvas) override {
        draw_connecting(canvas, server_, false, [this] { app_->close(*this); });
    }

    void on_key(const KeyPress& key) override {
        if (menu_key_of(key) == MenuKey::back) app_->close(*this);
    }

private:
    App* app_;
    GameServer server_;
    std::function<ScreenPtr(const ServerInfo*)> next_;
    ServerPoll query_;
};

GameServer start_server(App& app, std::optional<Address> bind, const std::string& password,
                        std::optional<Day> past_day = {}) {
    const std::string name =
        app.player_name().empty() ? "Glitch Snake" : tr("{name}'s game", {{"name", app.player_name()}});
    LocalGame game{app.settings().mode, app.settings().bots, name, bind, password, past_day};
    game.guards = !bind && app.settings().guards[0] == GuardLevel::full;
    return app.platform().start_server(game);
}

ScreenPtr party_for_this_screen(App& app, const std::string& note) {
    return room_screen(app, {solo_server(app), NewParty{.options = first_party_options(app), .note = note}});
}

ScreenPtr daily_alone(App& app, const char* notice, const std::optional<Race>& race, std::optional<Day> past_day = {}) {
    ScreenPtr screen = room_screen(app, {.server = start_server(app, std::nullopt, "", past_day),
                                         .room = std::string{name_of(Mode::daily)},
                                         .race = race,
                                         .past_day = past_day});
    app.notify(notice);
    return screen;
}

}  // namespace

PartyOptions first_party_options(const App& app) {
    PartyOptions options = mixed_cup();
    if (!traits_of(app.settings().mode).solo()) options.mode = app.settings().mode;
    return options;
}

GameServer solo_server(App& app) { return start_server(app, std::nullopt, ""); }

Destination solo_destination(App& app) { return {solo_server(app), std::string{name_of(app.settings().mode)}}; }

Destination hosted_party_destination(App& app, const std::string& password) {
    const Address bind{app.settings().host_ip, static_cast<std::uint16_t>(app.settings().host_port)};
    Destination destination{start_server(app, bind, password), NewParty{first_party_options(app)}};
    app.platform().log("hosting on " + to_string(destination.server.hosted()->status().addresses.front()));
    return destination;
}

std::optional<GameServer> home_server(const App& app) {
    if (!app.platform().home) return std::nullopt;
    return RemoteServer{*app.platform().home};
}

GameServer scores_server(App& app) { return app.platform().home ? *home_server(app) : solo_server(app); }

bool leads_somewhere(const ServerAddress& link) {
    return !link.room.empty() || !link.replay.empty() || link.damaged || link.daily ||
           link.view == LinkView::big_screen;
}

ScreenPtr link_screen(App& app, Destination to, const ServerAddress& link) {
    if (link.race) return race_screen(app, to.server, link.replay);
    if (link.daily) return daily_screen(app, to);
    if (!link.replay.empty()) return server_replay_screen(app, to.server, link.replay, link.follow);
    if (link.name_cut)
        app.notify("The name in the link is too long, and was cut to {name}.", {{"name", isolate(link.name)}});
    if (link.view == LinkView::big_screen) to.role = ScreenRole::big_screen;
    if (link.view == LinkView::pad && to.role == ScreenRole::player) to.role = ScreenRole::pad;
    if (to.room_name().empty()) to.room = link.room;
    if (to.room_name().empty() && link.damaged) return code_question_screen(app, std::move(to), tr(damaged_link_text));
    if (to.room_name().empty() && to.role == ScreenRole::big_screen) to.room = NewParty{first_party_options(app)};
    return room_screen(app, std::move(to));
}

ScreenPtr after_naming(App& app, std::function<ScreenPtr()> next) {
    if (!app.player_name().empty()) return next();
    const Question question{tr("YOUR NAME"), tr("What should the others call you? You can change it in the settings."),
                            tr("NAME"), "", max_name_characters};
    return question_screen(app, question, [&app, next = std::move(next)](MenuScreen& menu, const std::string& name) {
        app.rename(name.empty() ? tr("name for the nameless|player") : name);
        menu.back();
        try_to_open(app, next);
    });
}

ScreenPtr new_party_screen(App& app) {
    if (const std::optional<GameServer> home = home_server(app)) {
        return std::make_unique<AskingScreen>(app, *home, [&app, home](const ServerInfo* server) {
            if (server != nullptr) return room_screen(app, {*home, NewParty{first_party_options(app)}});
            return party_for_this_screen(app, tr("This party is for this screen only. The server cannot be reached."));
        });
    }
    try {
        return room_screen(app, hosted_party_destination(app, app.visit().party_password));
    } catch (const std::runtime_error& error) {
        app.platform().log(error.what());
        return party_for_this_screen(
            app, tr("This party is for this screen only. {problem}\nThe settings can choose another port.",
                    {{"problem", tr(sentence_of(error))}}));
    }
}

ScreenPtr new_big_screen(App& app) {
    const std::optional<GameServer> home = home_server(app);
    const GameServer server = home ? *home : hosted_party_destination(app, app.visit().party_password).server;
    app.close_to_title();  // so that leaving the party leads there, and a page's address forgets it
    return link_screen(app, {server}, {.view = LinkView::big_screen});
}

ScreenPtr new_daily_screen(App& app, std::optional<GameServer> server, std::optional<Race> race) {
    if (const Day day = race ? race->replay->info().day : utc_today(); race && day != utc_today())
        return daily_alone(app, N_("That board has passed. You play it alone, with no rank."), race, day);
    if (!server || server->remote() == nullptr) server = home_server(app);
    if (!server) return daily_alone(app, N_("You play today's board alone, with no rank."), race);
    return std::make_unique<AskingScreen>(app, *server, [&app, server, race](const ServerInfo* info) {
        if (info == nullptr)
            return daily_alone(app, N_("The server cannot be reached. You play today's board alone, with no rank."),
                               race);
        const auto room = std::ranges::find(info->rooms, Mode::daily, &ListedRoom::mode);
        if (room == info->rooms.end())
            return daily_alone(app, N_("This server has no daily. You play today's board alone, with no rank."), race);
        const Destination daily{
            .server = RemoteServer{server->address(), server->remote()->password}, .room = room->name, .race = race};
        return after_naming(app, [&app, daily] { return room_screen(app, daily); });
    });
}

}  // namespace snake::view
