#include "tests/view/tour.hpp"

namespace snake::view {
namespace {

// Knows rows and sentences by their English.
struct Tourist : Gamer {
    Tourist(const Tour& on, Venue& at, const std::string& name, const std::string& home = "")
        : Gamer{at, name, name == "TV" ? on.television : on.surface, home}, tour{&on} {
        catalogue = on.catalogue;
        app.set(&ClientSettings::glitches, GlitchStrength::off);  // which would shake words off the screen
        frame();
    }

    void go(const char* label) {
        frame();
        choose(tr(label));
    }

    void look(const std::string& screen) {
        frame();
        tour->look(screen, *this);
    }

    void look_at(const std::string& screen, const std::function<std::string()>& words) {
        await([&] { return sees(words()); });
        tour->look(screen, *this);
    }
    void look_at(const std::string& screen, const char* words) {
        look_at(screen, [words] { return tr(words); });
    }

    // With the cursor on each row in turn, for its hint.
    void browse(const std::string& screen) {
        frame();
        for (std::size_t rows = app.controls().size(); rows > 0; --rows, press({"Down"})) tour->look(screen, *this);
    }

    void visit(const char* label) {
        go(label);
        browse(label);
        press({"Escape"});
    }

    const Tour* tour;
};

struct OneScore final : Services {
    std::vector<ScoreRow> top_scores(AskScores /*asked*/) override { return {{"Ζωή", 90, {}, "1.snakereplay"}}; }
};

}  // namespace

void Tour::menus() const {
    Venue venue;
    const std::string address = venue.open_server({.name = "Φίδι"}, std::make_shared<OneScore>());
    Tourist newcomer{*this, venue, ""};
    newcomer.browse("title");
    newcomer.go("JOIN");
    newcomer.browse("name");
    newcomer.go("NAME");
    newcomer.look("keyboard");
    newcomer.enter("Ζωή");
    newcomer.browse("join");
    newcomer.enter("Ζωή Ίων");
    newcomer.look("notice");

    Tourist player{*this, venue, "Ζωή"};
    player.go("MORE");
    player.browse("more");
    player.visit("REPLAYS");
    player.go("HOW TO PLAY");
    for (const int help = player.app.screen_number(); player.app.screen_number() == help; player.press({"Enter"}))
        player.look("help");
    player.go("SETTINGS");
    player.browse("settings");
    player.visit("CONTROLS");
    player.visit("LANGUAGE");

    Tourist page{*this, venue, "Ζωή", address};
    page.browse("page's title");
    page.go("JOIN");
    page.look_at("rooms", "PARTY CODE");
    page.browse("rooms");
    page.press({"Escape"});
    page.go("LEADERBOARD");
    page.await_text("90");
    page.browse("leaderboard");
}

void Tour::alone() const {
    Venue venue;
    Tourist player{*this, venue, "Ζωή"};
    player.go("PLAY");
    player.look_at("solo", "HUNGER");
    player.press({"P"});
    player.look_at("paused", "PAUSED");
    player.press({"P", "F3"});
    player.look("network figures");
    player.press({"F3"});
    player.look_at("death", "OUCH!");
    player.go("Menu");
    player.browse("solo menu");
    player.go("LEAVE");
    player.go("DAILY");
    player.look_at("daily", "COPY TO SHARE");
    venue.pass(std::chrono::seconds{10});
    player.browse("daily");
    player.go("WATCH THE LAST ROUND");
    player.look("replay");
    player.press({"End"});
    player.look("replay's end");

    player.app.close_to_title();
    player.app.set(&ClientSettings::mode, Mode::survival);
    player.go("PLAY");
    player.look_at("results", "column|Kills");
}

void Tour::refusals() const {
    Venue venue;
    const Destination to{RemoteServer{venue.open_server()}};
    Tourist player{*this, venue, "Ζωή"};
    for (int code = 0; code <= static_cast<int>(last_of(NoticeCode{})); ++code) {
        const Ending ending{Ending::Kind::refused, {static_cast<NoticeCode>(code), "Ζωή", 12, "Ίων"}};
        player.app.open(ending_screen(player.app, to, ending));
        player.look("refusal");
        player.app.close_to_title();
    }
    player.app.open(ending_screen(player.app, to, {Ending::Kind::key_changed}));
    player.browse("new key");
    player.app.open(room_screen(player.app, to));
    player.look("connecting");
    player.look_at("room", "HUNGER");
    venue.stop_server(to.server.address());
    player.look_at("link lost", "LINK LOST");
    player.look_at("no answer", "KEEP WAITING");
}

void Tour::party() const {
    Venue venue;
    const std::string address = venue.open_server();
    Tourist screen{*this, venue, "TV"};
    const NewParty party{{.mode = Mode::tron, .bots = 0, .wins = 0, .rounds = 2, .pickups = true}};
    screen.app.open(room_screen(screen.app, {RemoteServer{address}, party, ScreenRole::big_screen}));
    screen.look_at("big screen's empty lobby", "The first to join leads.");
    const std::string room = screen.app.visit().fragment.substr(1, party_prefix.size() + party_code_length);

    Tourist leader{*this, venue, "Ζωή"};
    leader.app.open(room_screen(leader.app, {RemoteServer{address}, room}));
    leader.look_at("lobby", "START");
    Tourist pad{*this, venue, "Ίων"};
    pad.app.open(room_screen(pad.app, {RemoteServer{address}, room, ScreenRole::pad}));
    pad.look_at("guest's lobby", "READY");
    pad.go("PHRASES");
    pad.browse("phrases");
    pad.go("phrase|Wait for me!");
    leader.look_at("lobby", "phrase|Wait for me!");
    leader.browse("lobby");
    screen.look_at("big screen's lobby", "phrase|Wait for me!");
    for (const char* row : {"INVITE", "OPTIONS", "PLAYERS HERE"}) leader.visit(row);
    leader.go("PEOPLE");
    leader.browse("people");
    leader.choose("Ίων");
    leader.browse("person");
    leader.visit("REMOVE");
    leader.press({"Escape", "Escape"});

    leader.go("START");
    venue.pass(std::chrono::seconds{2});
    leader.look_at("round", "Tails stay. Go furthest to win.");
    screen.look_at("big screen's round", "Tails stay. Go furthest to win.");
    pad.look_at("pad", "Swipe anywhere.");
    screen.look_at("big screen's slow motion", "SLOW MOTION");
    const auto next = [] { return tr("Next: {mode}, in {seconds}", {{"mode", tr("mode|tron")}, {"seconds", 1}}); };
    leader.look_at("cup's table", next);
    screen.look("big screen's table");
    pad.look("pad between rounds");
    leader.look_at("second round", "Tails stay. Go furthest to win.");
    screen.look("big screen's second round");
    leader.press({"P"});
    pad.look_at("paused pad", "The leader has paused the game.");
    leader.go("Menu");
    leader.browse("party's menu");
    leader.visit("STANDINGS");
    leader.visit("TO THE LOBBY");
    leader.go("END THE PAUSE");
    leader.await([&] { return leader.sees(tr("REMATCH")); });
    venue.pass(std::chrono::seconds{13});
    leader.browse("podium");
    pad.look("guest's podium");
    screen.look("big screen's podium");

    leader.go("TO THE LOBBY");
    leader.frame();
    for (int preset = 0; preset < 8; ++preset) {
        leader.choose(tr("GAME") + "<");
        venue.pass(std::chrono::milliseconds{300});
        leader.look("lobby");
        leader.visit("OPTIONS");
    }
}

}  // namespace snake::view
