// What calls a player back: the daily, the leaderboard, and replays.
#include "client/view/screens/replay.hpp"
#include "shared/net/link.hpp"
#include "shared/platform/wall_clock.hpp"
#include "tests/records/recorded.hpp"
#include "tests/view/gamer.hpp"

namespace snake::view {
namespace {

// A server's records: one board, and one replay.
struct Archive final : Services {
    std::vector<ScoreRow> top_scores(AskScores /*asked*/) override { return rows; }

    std::future<ReplayPart> read_replay(const AskReplay& asked, const std::vector<std::string>& /*listed*/) override {
        ReplayPart part{asked};
        if (asked.name == name) {
            const ByteView rest = ByteView{file}.subspan(asked.offset);
            const ByteView bytes = rest.first(std::min(rest.size(), replay_part_bytes));
            part = {asked,
                    ReplayPart::Status::found,
                    static_cast<std::uint32_t>(file.size()),
                    {bytes.begin(), bytes.end()}};
        }
        std::promise<ReplayPart> answer;
        answer.set_value(part);
        return answer.get_future();
    }

    void fill_board() {
        for (std::uint32_t place = 1; place <= max_score_rows; ++place)
            rows.push_back({"Rival " + std::to_string(place), 1000 - place, {}, name});
    }

    std::string name = "20260314-120000-arena-3cedcda5.snakereplay";
    Bytes file = recorded_round({.seats = 4, .round_length = std::chrono::seconds{5}}, 1);
    std::vector<ScoreRow> rows;
};

Bytes daily_of(std::chrono::sys_seconds when) {
    return forged(recorded_round(complete({.mode = Mode::daily}), 1), [&](Record& record) {
        if (auto* header = std::get_if<record::Header>(&record)) {
            header->unix_time = static_cast<std::uint64_t>(when.time_since_epoch().count());
            header->day = static_cast<std::uint32_t>(header->unix_time / 86'400);
        }
    });
}

}  // namespace

TEST_CASE("on a page the daily ranks on its server, and the line to share has that server's score and link") {
    Venue venue;
    const auto archive = std::make_shared<Archive>();
    const std::string address = venue.open_server({}, archive);
    Gamer gamer{venue, "Zoë", phone_surface(), address};
    archive->rows = {{"Kaa", 90}, {"Zoë", 40, gamer.profile.identity().public_key, archive->name}};
    gamer.profile.change_history(
        [](PlayerHistory& history) { history.daily = {utc_today(), 12'345, 3, local_today()}; });
    gamer.choose("DAILY");
    gamer.await_text("Rank 2 today");
    CHECK(gamer.sees("Streak " + count_of(gamer.profile.history().daily.streak, "day")));
    CHECK(gamer.sees("Next board"));
    gamer.choose("COPY TO SHARE");
    CHECK(gamer.clipboard.find(": 40 points, ") != std::string::npos);
    CHECK(gamer.clipboard.find(", rank 2, ") != std::string::npos);
    CHECK(gamer.clipboard.ends_with(" http://" + address + "/#race=" + archive->name));
    gamer.choose("WATCH THE LAST ROUND");
    gamer.await_text("The end of the replay");
    gamer.choose("Leave");
    gamer.choose("LEADERBOARD");
    gamer.await_text("Zoë (you)");
}

TEST_CASE("with no server to rank on, the daily is played alone, and says so") {
    Venue venue;
    Gamer host{venue};
    std::string home;
    SUBCASE("in the window") {}
    SUBCASE("on a page whose server has gone") {
        home = venue.open_server();
        venue.stop_server(home);
    }
    SUBCASE("on a page that a window hosts") { home = canonical_address(host.host()); }
    Gamer gamer{venue, "", surface_of({1280, 720}), home};
    gamer.choose("DAILY");
    gamer.await_text("You play today's board alone");
    gamer.await_text("Played alone, so it has no rank");
    gamer.choose("COPY TO SHARE");
    CHECK(gamer.clipboard.find("rank") == std::string::npos);
    CHECK(gamer.clipboard.ends_with(home.empty() ? "1 day in a row" : home + "/#daily"));
}

TEST_CASE("a daily that is left counts as played") {
    Venue venue;
    Gamer gamer{venue};
    gamer.choose("DAILY");
    gamer.await_text("HUNGER");
    gamer.choose("Menu");
    gamer.choose("LEAVE");
    CHECK(read_history(gamer.folder / "journal.toml").daily.streak == 1);
}

TEST_CASE("a party's rounds set no hi-score") {
    Venue venue;
    Gamer gamer{venue};
    gamer.app.open(
        room_screen(gamer.app, {RemoteServer{venue.open_server()}, NewParty{PartyOptions{.mode = Mode::tron}}}));
    gamer.choose("START");
    gamer.await_text("OUCH!");
    CHECK_FALSE(gamer.sees("SCORE 0000"));
    gamer.app.close_to_title();
    gamer.frame();
    CHECK(gamer.profile.history().hi_score(Mode::tron) == 0);
}

TEST_CASE("a page's leaderboard is its server's, with the player's row and the way out in view") {
    Venue venue;
    const auto archive = std::make_shared<Archive>();
    archive->fill_board();
    const std::string address = venue.open_server({.password = "sesame"}, archive);
    Point size{360, 640};
    SUBCASE("upright") {}
    SUBCASE("sideways") { size = transposed(size); }
    Gamer gamer{venue, "Zoë", phone_surface(size), address};
    gamer.choose("LEADERBOARD");
    gamer.await_text("needs a password");
    gamer.enter("sesame");
    gamer.await_text("You are below the hundredth");
    CHECK(gamer.sees("Rival 1"));
    gamer.check_layout();

    archive->rows[76] = {"Zoë", 923, gamer.profile.identity().public_key};
    gamer.choose("WHEN>");
    gamer.await_text("Zoë (you)");
    CHECK_FALSE(gamer.sees("hundredth"));
    CHECK(gamer.sees("BACK"));
    CHECK(venue.server_at(address).players().empty());

    gamer.choose("WHEN>");
    gamer.await_text("solo ever");
    gamer.await_text("Nobody yet");
    gamer.choose("BACK");
    CHECK(gamer.app.on_title());
}

TEST_CASE("sideways the leaderboard shows five scores, and it finds the player's row after a replay too") {
    Venue venue;
    const auto archive = std::make_shared<Archive>();
    archive->fill_board();
    Gamer gamer{venue, "Zoë", phone_surface({640, 360}), venue.open_server({}, archive)};
    gamer.choose("LEADERBOARD");
    gamer.await_text("Rival 5");
    gamer.check_layout();
    for (const char* row : {"02", "Leave"}) gamer.choose(row);
    archive->rows[76] = {"Zoë", 923, gamer.profile.identity().public_key};
    gamer.choose("WHEN>");
    gamer.await_text("Zoë (you)");
}

TEST_CASE("a replay's buttons go back and on by five seconds") {
    Venue venue;
    Gamer gamer{venue, "Zoë", phone_surface()};
    gamer.app.open(watching_screen(gamer.app, Replay{recorded_round({.round_length = std::chrono::seconds{20}}, 1)}));
    for (const char* button : {"pause", "skip", "skip"}) gamer.choose(button);
    CHECK(gamer.sees("0:10/"));
    gamer.choose("back");
    CHECK(gamer.sees("0:05/"));
}

TEST_CASE("a row opens its replay, whose link opens it again until it is gone") {
    Venue venue;
    const auto archive = std::make_shared<Archive>();
    archive->fill_board();
    const std::string address = venue.open_server({}, archive);
    Gamer gamer{venue, "Zoë", phone_surface(), address};
    gamer.choose("LEADERBOARD");
    gamer.choose("02");
    gamer.choose("Link");
    CHECK(gamer.clipboard == "http://" + address + "/#replay=" + archive->name + "&follow=00000000");
    CHECK(gamer.clipboard.ends_with(gamer.app.visit().fragment));
    CHECK_FALSE(gamer.app.visit().fragment.empty());
    gamer.choose("Leave");
    gamer.await_text("Rival 2");
    CHECK(gamer.app.visit().fragment.empty());

    Gamer other{venue};
    other.join(gamer.clipboard + ".");
    other.await_text("The end of the replay");
    other.choose("Leave");
    archive->file.resize(20);
    other.press({"Enter"});
    other.await_text("That replay was cut short");
    other.choose("BACK");
    archive->name = "another";
    other.press({"Enter"});
    other.await_text("That replay is gone");
}

TEST_CASE("a replay's link has the server's public address, however its scheme is spelled") {
    for (const std::string scheme : {"https", "HTTPS"}) {
        Venue venue;
        const auto archive = std::make_shared<Archive>();
        archive->fill_board();
        const std::string address = venue.open_server({.public_url = scheme + "://example.org/Snake"}, archive);
        Gamer gamer{venue, "Zoë", phone_surface(), address};
        for (const char* row : {"LEADERBOARD", "02", "Link"}) gamer.choose(row);
        CHECK(gamer.clipboard == scheme + "://example.org/Snake/#replay=" + archive->name + "&follow=00000000");
    }
}

TEST_CASE("a replay's link follows the player whose score it was, and with no player the best person") {
    Venue venue;
    const auto archive = std::make_shared<Archive>();
    archive->file.clear();
    ObservedGame round{{.seats = 4, .round_length = std::chrono::seconds{20}}, 1, record_into(archive->file), 3};
    round.play_out();
    const std::span people = std::span{round.game.world.seats}.first(3);
    const std::string address = venue.open_server({}, archive);
    const auto followed = [&](const std::string& follow) {
        Gamer gamer{venue};
        gamer.join(address + fragment_for_replay(archive->name, follow));
        gamer.await_text("slower");
        const auto caption = std::ranges::find_if(gamer.picture.marks, [](const Mark& mark) {
            return !mark.text.empty() && mark.area.x < 100 && mark.area.y < 30;
        });
        return caption != gamer.picture.marks.end() ? caption->text : "";
    };
    for (SeatId id; id.value < static_cast<std::uint16_t>(people.size()); ++id.value)
        CHECK(followed(short_identity(identity_in(id))) == people[id.value].name);
    CHECK(followed("") == std::ranges::max(people, {}, &Seat::score).name);
}

TEST_CASE("a daily's replay offers its board only while that is today's") {
    Venue venue;
    const auto archive = std::make_shared<Archive>();
    const std::string address = venue.open_server({}, archive);
    Gamer gamer{venue};
    const auto watch_to_the_end = [&](std::chrono::sys_seconds when) {
        archive->file = daily_of(when);
        gamer.app.open(server_replay_screen(gamer.app, RemoteServer{address}, archive->name));
        gamer.await_log("playing");
        gamer.press({"End"});
        venue.pass(std::chrono::seconds{2});
        gamer.frame();
    };
    watch_to_the_end(wall_clock() - std::chrono::days{1});
    CHECK_FALSE(gamer.sees("PLAY THIS BOARD"));
    watch_to_the_end(wall_clock());
    gamer.choose("PLAY THIS BOARD");
    gamer.await_text("Ghost 0");
    CHECK(venue.server_at(address).players().size() == 1);
}

TEST_CASE("the last round plays back as it was received, also by someone who came in late") {
    Venue venue;
    const std::string address = venue.open_server({.room = {.setup = {.round_length = std::chrono::seconds{8}}}});
    Gamer early{venue, "Kaa"};
    early.app.open(room_screen(early.app, {RemoteServer{address}}));
    venue.pass(std::chrono::seconds{3});
    Gamer gamer{venue, "Zoë"};
    {
        Stay stay{gamer.app, {RemoteServer{address}}};
        gamer.await([&] {
            stay.update(venue.now());
            return gamer.app.visit().last_round.has_value();
        });
        const Footage& round = *gamer.app.visit().last_round;
        const Replay replay{round.start, round.deltas, round.ticks};
        CHECK(replay.world_at(replay.length()) == *stay.client().world());
    }
    for (const char* row : {"MORE", "REPLAYS", "WATCH THE LAST ROUND"}) gamer.choose(row);
    gamer.await_text("The end of the replay");
}

TEST_CASE("a replay's bar is dragged by finger or pointer, and no control covers another") {
    Venue venue;
    Point size{360, 640};
    SUBCASE("upright") {}
    SUBCASE("sideways") { size = transposed(size); }
    Gamer gamer{venue, "Zoë", phone_surface(size)};
    const Replay replay{recorded_round({.seats = 8, .round_length = std::chrono::seconds{20}}, 1)};
    gamer.app.open(watching_screen(gamer.app, replay, {RemoteServer{"example.org"}, "one"}));
    gamer.choose("pause");
    gamer.check_layout();
    const std::vector<Hotspot> spots = gamer.app.hotspots();
    for (const Hotspot& spot : spots)
        CHECK(std::ranges::count_if(spots, [&](const Hotspot& other) { return other.area.overlaps(spot.area); }) == 1);

    const Rect bar = gamer.reach("bar").area;
    const auto after = [&](const UserInput& input, const std::string& clock) {
        gamer.app.handle(input);
        gamer.frame();
        CHECK_MESSAGE(gamer.sees(clock + "/"), gamer.picture.transcript);
    };
    const auto at = [&](int percent, int y) { return Point{bar.x + (bar.width * percent / 100), y}; };
    after(Touch{Touch::Phase::down, 0, at(22, bar.y)}, "0:05");
    after(Touch{Touch::Phase::move, 0, at(72, 0)}, "0:15");
    after(Touch{Touch::Phase::up, 0, at(72, 0)}, "0:15");
    after(PointerMove{at(47, bar.y), true}, "0:10");
    after(PointerMove{at(-50, 0), true}, "0:00");
    after(PointerMove{at(47, bar.y)}, "0:00");
}

TEST_CASE("a replay stays with a snake through its death") {
    const Replay replay{recorded_round(complete({.mode = Mode::tron, .seats = 4}), 1)};
    const World last = replay.world_at(replay.length());
    const auto loser = std::ranges::find_if(last.seats, [](const Seat& seat) { return seat.played && !seat.snake; });
    REQUIRE(loser != last.seats.end());
    Venue venue;
    Gamer gamer{venue};
    gamer.app.open(watching_screen(gamer.app, replay, {.player = loser->name}));
    for (const char* key : {"Right", "End", "Home"}) {
        gamer.press({key});
        const auto caption = std::ranges::find_if(gamer.picture.marks, [](const Mark& mark) {
            return !mark.text.empty() && mark.area.x < 100 && mark.area.y < 30;
        });
        REQUIRE(caption != gamer.picture.marks.end());
        CHECK(caption->text == loser->name);
    }
}

}  // namespace snake::view
