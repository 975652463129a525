// Playing alone: the daily as one attempt, its ghost and medals, pauses, the solo cup and the help.
#include "client/view/screens/replay.hpp"
#include "shared/base/date.hpp"
#include "shared/platform/wall_clock.hpp"
#include "shared/protocol/codec.hpp"
#include "tests/records/recorded.hpp"
#include "tests/view/gamer.hpp"

namespace snake::view {
namespace {

// A server whose daily is today's, and whose board has one rival with a replay.
struct DailyServices final : Services {
    [[nodiscard]] Day today() const override { return utc_today(); }
    std::unique_ptr<RoundObserver> observe(const RoundStart& start) override {
        return record_into(files.emplace_back())(start);
    }
    std::vector<ScoreRow> top_scores(AskScores /*asked*/) override { return {{"Kaa", 90, {}, "kaa.snakereplay"}}; }
    std::future<ReplayPart> read_replay(const AskReplay& asked, const std::vector<std::string>& /*listed*/) override {
        const ByteView rest = ByteView{rival}.subspan(asked.offset);
        const ByteView bytes = rest.first(std::min(rest.size(), replay_part_bytes));
        return ready_future(ReplayPart{
            asked, ReplayPart::Status::found, static_cast<std::uint32_t>(rival.size()), {bytes.begin(), bytes.end()}});
    }

    std::list<Bytes> files;
    Bytes rival;
};

// Twenty seconds of a bot on that day's board.
Bytes attempt_on(Day day) {
    Bytes file;
    snake::BotGame game{{.mode = Mode::daily}, seed_of(day)};
    auto recorder = record_into(file)({"daily", day, seed_of(day), &game.world});
    for (int tick = 0; tick < 600; ++tick) {
        const Delta& delta = game.tick();
        recorder->on_tick(game.commands, delta, encode(delta), game.world);
        if (tick == 0) recorder->identify({}, identity_in({}));
    }
    recorder.reset();
    return file;
}

bool shows_ghost(const Gamer& gamer) {
    const Dots& dots = gamer.picture.board.dots;
    int faint = 0;
    for (int y = 0; y < dots.size().y; ++y) {
        for (int x = 0; x < dots.size().x; ++x)
            faint += dots.at({x, y}) == mix(lcd_palette.unlit, lcd_palette.ink, 0.3F) ? 1 : 0;
    }
    return faint > 30;
}

// Opens it, so that the test can look inside.
RoomScreen& enter(Gamer& gamer, Destination to) {
    auto screen = std::make_unique<RoomScreen>(gamer.app, std::move(to));
    RoomScreen& room = *screen;
    gamer.app.open(std::move(screen));
    gamer.await([&] { return room.stay.entered() && room.stay.frame().world->round.number > 0; });
    return room;
}

// Steers as the hard bot would until the score is reached.
void score_at_least(Gamer& gamer, RoomScreen& room, std::uint32_t score) {
    Bot bot;
    Rng rng{1};
    Client& client = room.stay.client();
    gamer.await([&] {
        if (const Snake* snake = client.prediction().snake())
            client.steer(bot.choose(*client.world(), {}, *snake, Strength::hard, rng));
        return client.world()->seats[0].score >= score;
    });
}

}  // namespace

TEST_CASE("the daily is one attempt: nothing runs behind its result, which a reload shows again") {
    Venue venue;
    const auto services = std::make_shared<DailyServices>();
    const std::string address = venue.open_server({}, services);
    Gamer gamer{venue, "Zoë", phone_surface({640, 360}), address};
    gamer.choose("DAILY");
    gamer.await_text("TRY AGAIN");
    CHECK(gamer.sees("LEAVE"));
    CHECK(gamer.sees("Next board"));
    gamer.check_layout();
    venue.pass(std::chrono::seconds{50});
    CHECK(venue.server_at(address).players().empty());
    CHECK(services->files.size() == 1);

    const ServerAddress link = parse_address(address + gamer.app.visit().fragment);
    REQUIRE(leads_somewhere(link));
    gamer.app.close_to_title();
    gamer.app.open(link_screen(gamer.app, {RemoteServer{address}}, link));
    gamer.await_text("GAME OVER");
    CHECK(services->files.size() == 1);

    gamer.choose("TRY AGAIN");
    const Time asked_at = venue.now();
    gamer.await([&] {
        CHECK_FALSE((gamer.sees("PAUSED") || gamer.sees("GAME OVER")));
        return gamer.sees("HUNGER");
    });
    CHECK(venue.now() - asked_at < std::chrono::seconds{1});
    CHECK(services->files.size() == 2);
}

TEST_CASE("the menu pauses a ranked daily, and offers no chat") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer gamer{venue, "Zoë", phone_surface({640, 360}), address};
    gamer.choose("DAILY");
    gamer.await_text("HUNGER");
    gamer.choose("Menu");
    venue.pass(std::chrono::seconds{20});
    gamer.await_text("PAUSED");
    CHECK(gamer.sees("LEAVE"));
    CHECK_FALSE((gamer.sees("SAY") || gamer.sees("PHRASES") || gamer.sees("PEOPLE")));
    gamer.choose("PLAY ON");
    gamer.await_text("TRY AGAIN");
}

TEST_CASE("a phone that sleeps through its daily wakes to the result") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer gamer{venue, "Zoë", phone_surface(), address};
    gamer.choose("DAILY");
    gamer.await_text("HUNGER");
    std::erase(venue.gamers, &gamer);
    venue.pass(std::chrono::seconds{90});
    venue.gamers.push_back(&gamer);
    const Time woke_at = venue.now();
    gamer.await_text("TRY AGAIN");
    CHECK(venue.now() - woke_at < std::chrono::seconds{2});
}

TEST_CASE("there is one daily: More does not offer it, and a profile that had chosen it plays the ranked one") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer gamer{venue, "Zoë", phone_surface(), address};
    gamer.choose("MORE");
    for (std::size_t press = 0; press < all_modes.size(); ++press) {
        gamer.choose("MODE>");
        CHECK(gamer.app.settings().mode != Mode::daily);
    }
    gamer.app.set(&ClientSettings::mode, Mode::daily);
    for (const char* row : {"BACK", "PLAY"}) gamer.choose(row);
    gamer.await_text("HUNGER");
    CHECK(venue.server_at(address).players().size() == 1);
}

TEST_CASE("the day's best score earns its medal, and an attempt comes back as a ghost that changes nothing") {
    Venue venue;
    const auto services = std::make_shared<DailyServices>();
    const std::string address = venue.open_server({}, services);
    Gamer gamer{venue};
    gamer.app.set(&ClientSettings::glitches, GlitchStrength::off);
    RoomScreen& first = enter(gamer, {RemoteServer{address}, "daily"});
    CHECK_FALSE(gamer.sees("Ghost"));
    const std::uint32_t silver = MedalScores{utc_today()}.least[1];
    gamer.profile.change_history(
        [&](PlayerHistory& history) { history.daily = {utc_today(), silver, 1, local_today()}; });
    score_at_least(gamer, first, 10);
    gamer.await_text("TRY AGAIN");
    const PlayerHistory saved = read_history(gamer.folder / "journal.toml");
    CHECK(saved == gamer.profile.history());
    CHECK(saved.medals.at(utc_today()) == Medal::silver);
    CHECK(gamer.sees(": silver"));
    CHECK(saved.ghost.score == saved.last_daily_score);

    gamer.choose("TRY AGAIN");
    gamer.await([&] { return gamer.sees("Ghost") && shows_ghost(gamer); });
    gamer.await_text("TRY AGAIN");
    CHECK(gamer.profile.history().ghost == saved.ghost);
    const Replay haunted{services->files.back()};
    Gamer other{venue, "Kaa"};
    enter(other, {RemoteServer{address}, "daily"});
    other.await_text("TRY AGAIN");
    const Replay plain{services->files.back()};
    CHECK(haunted.length() == plain.length());
    CHECK(haunted.world_at(haunted.length()).board == plain.world_at(plain.length()).board);

    PlayerHistory stale = saved;
    SUBCASE("yesterday's is gone") { stale.ghost.day -= std::chrono::days{1}; }
    SUBCASE("and so is one that cannot be read") { stale.ghost.footage.resize(40); }
    CHECK(todays_ghost(stale) == nullptr);
}

TEST_CASE("a ghost keeps the time of the live round, with the score that it had then") {
    const Replay replay{attempt_on(test_day)};
    Ghost ghost{replay};
    for (Ticks position{1}; position < replay.length(); position += Ticks{37}) {
        const World world = replay.world_at(position);
        const std::optional<DrawnSnake> drawn = ghost.keep_up_with({.world = &world, .fraction = 0.5F});
        REQUIRE(drawn.has_value());
        CHECK(drawn->path.front() == world.snake_of({})->head);
        CHECK(ghost.score() == world.seats[0].score);
    }
    CHECK(ghost.score() > 0);
}

TEST_CASE("a row of the leaderboard or a link races that ghost, alone and unranked once its board has passed") {
    Venue venue;
    const auto services = std::make_shared<DailyServices>();
    const std::string address = venue.open_server({}, services);
    Gamer gamer{venue, "Zoë", phone_surface(), address};
    Day day = utc_today();
    SUBCASE("today") {}
    SUBCASE("passed") { day -= std::chrono::days{3}; }
    services->rival = attempt_on(day);
    gamer.app.open(scores_screen(gamer.app, RemoteServer{address}, {.mode = Mode::daily}));
    for (const char* row : {"01", "RACE THE GHOST"}) gamer.choose(row);
    gamer.await_text("Ghost");
    const std::string fragment = gamer.app.visit().fragment;
    CHECK(fragment == "#race=kaa.snakereplay");
    gamer.app.close_to_title();

    gamer.app.open(link_screen(gamer.app, {RemoteServer{address}}, parse_address(address + fragment)));
    gamer.await([&] { return gamer.sees("Ghost") && shows_ghost(gamer); });
    CHECK(venue.server_at(address).players().size() == (day == utc_today() ? 1 : 0));
    gamer.await_text("TRY AGAIN");
    gamer.check_layout();
    CHECK(gamer.sees(format_day(day) + " has passed") == (day != utc_today()));
    CHECK(gamer.profile.history().daily.streak == (day == utc_today() ? 1 : 0));
    CHECK(gamer.app.visit().last_round->start.walls == Replay{services->rival}.world_at({}).walls);
    gamer.choose("TRY AGAIN");
    gamer.await_text("Ghost");
}

TEST_CASE("a board's medals are always the same, rise in price, and differ from another board's") {
    std::set<std::array<std::uint32_t, 3>> prices;
    for (Day day = test_day; day < test_day + std::chrono::days{7}; day += std::chrono::days{1}) {
        const MedalScores medals{day};
        const auto [bronze, silver, gold] = medals.least;
        CHECK((0 < bronze && bronze < silver && silver < gold));
        CHECK(medals.earned_by(bronze - 1) == Medal::none);
        CHECK(medals.earned_by(silver) == Medal::silver);
        CHECK(medals.earned_by(gold) == Medal::gold);
        prices.insert(medals.least);
    }
    CHECK(prices.size() > 1);
    CHECK(prices.contains(MedalScores{test_day}.least));
}

TEST_CASE("right after a crash in a solo round of one life, the menu plays that round, and a loss is no draw") {
    Venue venue;
    Gamer gamer{venue};
    Mode mode = Mode::tron;
    SUBCASE("tron") {}
    SUBCASE("survival") { mode = Mode::survival; }
    gamer.app.set(&ClientSettings::mode, mode);
    gamer.choose("PLAY");
    gamer.await_text("OUCH!");
    gamer.press({"Escape"});
    REQUIRE(gamer.sees("WATCH THE LAST ROUND"));
    CHECK(gamer.app.visit().last_round->start.setup.mode == mode);
    gamer.choose("PLAY ON");
    gamer.await_text("Next round");
    CHECK(gamer.sees("ROUND OVER"));
}

TEST_CASE("after P, the menu ends the pause") {
    Venue venue;
    Gamer gamer{venue};
    std::string row = "PLAY ON";
    Destination to{RemoteServer{venue.open_server()}};
    SUBCASE("solo") { to = solo_destination(gamer.app); }
    SUBCASE("in the daily") { to.room = "daily"; }
    SUBCASE("as the only one in a room") { row = "END THE PAUSE"; }
    RoomScreen& room = enter(gamer, to);
    gamer.press({"P"});
    gamer.await_text("PAUSED");
    gamer.press({"Escape"});
    gamer.choose(row);
    gamer.await([&] { return !room.stay.client().paused(); });
}

TEST_CASE("a solo cup is one press from More") {
    Venue venue;
    Gamer gamer{venue, ""};
    for (const char* row : {"MORE", "SOLO CUP"}) gamer.choose(row);
    gamer.await_text("Round 1 of 7");
    gamer.await_text("Round 2 of 7");
    CHECK(gamer.app.visit().last_round->start.setup.pickups);
}

TEST_CASE("the help begins with steering, and BACK leads through its pages and out") {
    Venue venue;
    Gamer gamer{venue, "Zoë", phone_surface({640, 360})};
    for (const char* row : {"MORE", "HOW TO PLAY"}) gamer.choose(row);
    CHECK(gamer.sees("Swipe anywhere"));
    gamer.choose("MORE");
    CHECK_FALSE(gamer.sees("Swipe anywhere"));
    gamer.choose("BACK");
    CHECK(gamer.sees("Swipe anywhere"));
    gamer.choose("BACK");
    CHECK(gamer.sees("REPLAYS"));
}

}  // namespace snake::view
