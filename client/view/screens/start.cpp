// Where a party and the daily are played: on a server if one can be had, and else at this screen alone.
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

// Asks a server about itself, and gives way to the screen that `next` makes of the answer, which is null for none.
class AskingScreen : public Screen {
public:
    AskingScreen(App& app, Destination server, std::function<ScreenPtr(const ServerInfo*)> next)
        : app_{&app},
          server_{std::move(server)},
          next_{std::move(next)},
          answer_{app.platform().query_servers(server_.address, ServerQuery::Kind::one_server)} {}

    void update(Time /*now*/, Duration /*elapsed*/) override {
        if (!is_ready(answer_)) return;
        std::vector<ServerListEntry> found;
        try {
            found = answer_.get();
        } catch (const std::exception& error) {
            app_->platform().log(error.what());
        }
        app_->close(*this);
        try_to_open(*app_, [&] { return next_(found.empty() ? nullptr : &found.front().info); });
    }

    void draw(Canvas& canvas) override {
        draw_connecting(canvas, server_, false, [this] { app_->close(*this); });
    }

    void on_key(const KeyPress& key) override {
        if (menu_key_of(key) == MenuKey::back) app_->close(*this);
    }

private:
    App* app_;
    Destination server_;
    std::function<ScreenPtr(const ServerInfo*)> next_;
    std::future<std::vector<ServerListEntry>> answer_;
};

ScreenPtr party_for_this_screen(App& app, const std::string& why) {
    Destination party = private_party_destination(app, {});
    party.note = "This party is for this screen only. " + why;
    return game_screen(app, std::move(party));
}

ScreenPtr daily_alone(App& app, const std::string& why) {
    Destination daily = solo_destination(app);
    daily.room = name_of(Mode::daily);
    app.notify(why + "You play today's board alone, with no rank.");
    return game_screen(app, std::move(daily));
}

}  // namespace

std::optional<Destination> home_destination(const App& app) {
    if (!app.platform().home) return std::nullopt;
    return Destination{.address = app.platform().home->address};
}

ScreenPtr new_party_screen(App& app) {
    if (std::optional<Destination> home = home_destination(app)) {
        home->new_party = first_party_options(app);
        return std::make_unique<AskingScreen>(app, *home, [&app, home](const ServerInfo* server) {
            return server != nullptr ? game_screen(app, *home)
                                     : party_for_this_screen(app, "The server cannot be reached.");
        });
    }
    try {
        return game_screen(app, hosted_party_destination(app, app.visit().party_password));
    } catch (const std::runtime_error& error) {
        app.platform().log(error.what());
        return party_for_this_screen(app, std::string{error.what()} + "\nThe settings can choose another port.");
    }
}

ScreenPtr new_daily_screen(App& app, const std::optional<Destination>& server) {
    if (!server || server->local) return daily_alone(app, "");
    return std::make_unique<AskingScreen>(app, *server, [&app, server](const ServerInfo* info) {
        if (info == nullptr) return daily_alone(app, "The server cannot be reached. ");
        const auto room =
            std::ranges::find_if(info->rooms, [](const ListedRoom& one) { return one.mode.known() == Mode::daily; });
        if (room == info->rooms.end()) return daily_alone(app, "This server has no daily. ");
        const Destination daily{.address = server->address, .room = room->name, .password = server->password};
        return after_naming(app, [&app, daily] { return game_screen(app, daily); });
    });
}

}  // namespace snake::view
