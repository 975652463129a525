// What a family sees: the guard, two buttons, the cup's options, and a picture that reads from across the room.
#include "client/view/scene/bot_game.hpp"
#include "server/core/party_settings.hpp"
#include "server/core/rotation.hpp"
#include "tests/view/gamer.hpp"

namespace snake::view {
namespace {

Picture party_picture(const Surface& surface, Showing showing, const Frame& frame) {
    const ClientSettings settings{.glitches = GlitchStrength::off};
    const RoomState room{.party = PartyState{}};
    GameView view{1, showing};
    view.advance(frame, std::chrono::seconds{1}, settings, &room);
    Picture picture;
    Canvas canvas{picture, surface};
    view.draw(canvas, view.begin(canvas), frame, {.room = "room"}, settings);
    return picture;
}

double floor_share(const Picture& picture, const World& world) {
    const DotLayer& layer = picture.board;
    const Point arena = arena_of(dots_of(world.board)) * layer.pitch;
    REQUIRE(std::max(layer.area.width, layer.area.height) >= arena.x);
    REQUIRE(std::min(layer.area.width, layer.area.height) >= arena.y);
    const Point floor = arena - (Point{2, 2} * dots_per_cell * layer.pitch);
    return static_cast<double>(floor.x * floor.y) / (picture.size.x * picture.size.y);
}

bool says(const Picture& picture, const std::string& words) {
    return picture.transcript.find(words) != std::string::npos;
}

bool is_tagged(const Picture& picture, const std::string& words) {
    return std::ranges::any_of(picture.marks, [&](const Mark& mark) {
        return mark.text.find(words) != std::string::npos && picture.board.area.contains(mark.area.centre());
    });
}

// Opens a party of one's own, and returns its stay.
Stay& open_party(Gamer& gamer, const PartyOptions& options, ScreenRole role = ScreenRole::player) {
    auto screen = std::make_unique<RoomScreen>(
        gamer.app, Destination{RemoteServer{gamer.venue.open_server()}, NewParty{options}, role});
    Stay& stay = screen->stay;
    gamer.app.open(std::move(screen));
    gamer.await_text("START");
    return stay;
}

}  // namespace

TEST_CASE("in a default cup the floor covers 60% of a television and half of a phone") {
    RoomSettings room = settings_for(mixed_cup(), {});
    std::set<std::pair<int, int>> seen;
    for (int snakes = 2; snakes <= 12; ++snakes) {
        for (std::size_t map = 0; map < 8; ++map) {
            room.rotation = {{.mode = Mode::arena, .fitting_map = map > 0 ? std::optional{map} : std::nullopt}};
            const Tableau game{settings_of_round(room, 0, snakes).setup};
            const Board& board = game.world.board;
            if (!seen.emplace(board.width(), board.height()).second) continue;
            INFO(snakes << " snakes on " << board.width() << "x" << board.height());
            CHECK(floor_share(party_picture(surface_of({1920, 1080}), Showing::big_screen, game.frame), game.world) >=
                  0.6);
            CHECK(floor_share(party_picture(phone_surface(), Showing::game, game.frame), game.world) >= 0.5);
        }
    }
    CHECK(seen.size() > 4);
}

TEST_CASE("a big screen shows the outer lane while a portal is open") {
    Tableau game{{.width = 34, .height = 22}};
    const auto shows_lane = [&] {
        const DotLayer layer = party_picture(surface_of({1920, 1080}), Showing::big_screen, game.frame).board;
        return layer.area.size() == dots_of(game.world.board) * layer.pitch;
    };
    CHECK_FALSE(shows_lane());
    game.world.portals.push_back({cell_at(2, 8)});
    CHECK(shows_lane());
}

TEST_CASE("paint shows in its owner's colour and pattern, and the hill where it is and will be") {
    Tableau game{{.mode = Mode::paint}};
    const auto shades_of = [&](Cell cell) {
        const Dots dots = game.dots();
        std::set<std::pair<int, int>> shades;
        for_each_around(centre_of(cell), [&](Point dot) { shades.emplace(dots.at(dot).red, dots.at(dot).blue); });
        return shades;
    };
    const auto bare = shades_of(cell_at(30, 20));
    for (const SeatId seat : {SeatId{0}, SeatId{1}})
        game.world.floor.set_owner(game.world.board.index(cell_at(30 + seat.value, 20)), seat);
    CHECK(shades_of(cell_at(30, 20)).size() == 1);
    CHECK(shades_of(cell_at(30, 20)) != bare);
    CHECK(shades_of(cell_at(31, 20)).size() == 2);

    game.world.hill = cell_at(20, 5);
    game.world.next_hill = cell_at(40, 5);
    CHECK(shades_of(cell_at(24, 9)) != bare);
    CHECK(shades_of(cell_at(25, 9)) == bare);
    CHECK(shades_of(cell_at(44, 9)) == bare);
    CHECK(shades_of(cell_at(42, 7)) != bare);
}

TEST_CASE("a person's tag shows wherever the snake is, with their team's sign and their saves") {
    Tableau game{{.mode = Mode::paint, .width = 34, .height = 22, .teams = 2}};
    for (std::size_t index = 0; index < game.world.floor.area(); ++index) game.world.floor.set_owner(index, SeatId{0});
    game.world.seats[1].name = "Bob";
    game.world.seats[1].team = 1;
    game.frame.snakes[1].saves = {3, 2};
    for (const Cell head : {cell_at(3, 3), cell_at(30, 18), cell_at(14, 11)}) {
        game.frame.snakes[1].path = {head, cell_at(head.x, head.y == 3 ? 4 : head.y - 1)};
        for (const Showing showing : {Showing::game, Showing::big_screen}) {
            const Picture picture = party_picture(surface_of({1920, 1080}), showing, game.frame);
            CHECK(is_tagged(picture, team_sign(1) + isolate("Bob") + " ♥2"));
            CHECK(is_tagged(picture, team_sign(0)));
        }
    }
    game.world.seats[1].team = 0;
    CHECK(skin_of(game.frame, SeatId{0}, night_palette).cap != skin_of(game.frame, SeatId{1}, night_palette).cap);
}

TEST_CASE("a big screen's scoreboard says how many it leaves out") {
    for (const std::uint16_t seats : {std::uint16_t{8}, std::uint16_t{30}}) {
        BotGame game{{.seats = seats}, 1};
        const Picture picture = party_picture(surface_of({1920, 1080}), Showing::big_screen, game.advance(one_tick));
        CHECK(says(picture, " more") == (seats == 30));
    }
}

TEST_CASE("a save is heard once") {
    Tableau game;
    Moments moments;
    const auto sounds_with = [&](int left) {
        game.frame.snakes[0].saves = {3, left};
        return moments.advance(game.frame, {}, one_tick);
    };
    CHECK(sounds_with(2).empty());
    CHECK(sounds_with(1) == std::vector{Sound::save});
    CHECK(sounds_with(1).empty());
    CHECK(sounds_with(3).empty());
}

TEST_CASE("a guard chosen in the lobby saves a snake and is kept, until the leader switches guards off") {
    Venue venue;
    Gamer ann{venue, "Ann"};
    Stay& stay = open_party(ann, {.bots = 0});
    for (const char* row : {"GUARD>", "START"}) ann.choose(row);
    ann.await_text("♥6");
    ann.await_text("♥5");
    CHECK(read_settings(ann.folder.path() / "client.toml").guards[0] == GuardLevel::full);
    for (const char* row : {"Menu", "TO THE LOBBY", "OPTIONS", "GUARDS>"}) ann.choose(row);
    ann.await([&] { return stay.client().saves_of(*stay.frame().own).each_life == 0; });
}

TEST_CASE("solo play has a guard only for those who ask, and then sets no hi-score") {
    for (const GuardLevel level : {GuardLevel::automatic, GuardLevel::full}) {
        Venue venue;
        Gamer ann{venue, "Ann"};
        ann.app.set(&ClientSettings::mode, Mode::paint);
        ann.app.set(&ClientSettings::guards, std::array<GuardLevel, 4>{level});
        ann.choose("PLAY");
        ann.await_text("2:57");
        CHECK(ann.sees("♥") == (level == GuardLevel::full));
        ann.app.close_to_title();
        ann.frame();
        CHECK((ann.profile.history().hi_score(Mode::paint) == 0) == (level == GuardLevel::full));
    }
}

TEST_CASE("two buttons turn the snake to its own left and right") {
    Venue venue;
    Gamer ann{venue, "Ann", phone_surface()};
    ann.app.set(&ClientSettings::two_buttons, true);
    Stay& stay = open_party(ann, {.bots = 0});
    ann.choose("START");
    const Prediction& prediction = stay.client().prediction();
    ann.await([&] { return !stay.waiting() && prediction.snake() && prediction.snake()->state == SnakeState::moving; });
    const Direction first = prediction.snake()->heading;
    for (int tap = 0; tap < 2; ++tap) ann.app.handle(Touch{Touch::Phase::down, tap, {900, 900}});
    ann.await([&] { return prediction.snake()->heading == opposite(first); });
    ann.press({"Up", "Down", "Left"});
    ann.await([&] { return prediction.snake()->heading == clockwise(first); });
}

TEST_CASE("the leader leaves modes and pickups out, and chooses to play together") {
    Venue venue;
    Gamer ann{venue, "Ann"};
    PartyOptions options = mixed_cup();
    options.rounds = 2;
    const Stay& stay = open_party(ann, options);
    ann.choose("GAME>");
    ann.await_text("together against bots");
    ann.choose("GAME<");
    ann.await([&] { return !stay.party()->options.together; });
    CHECK(stay.party()->options.teams == 0);

    ann.choose("OPTIONS");
    for (const std::string name : {"arena", "survival", "tron", "paint", "hill", "mirror"})
        ann.choose("WITH " + name + ">");
    for (const char* row : {"BACK", "START"}) ann.choose(row);
    ann.await_text("Round 1 of 2");
    CHECK(stay.frame().world->setup.mode == Mode::hill);
    CHECK(stay.party()->options.left_out_pickups.contains(PickupKind::mirror));
    CHECK_FALSE(ann.sees("double"));
    venue.pass(std::chrono::seconds{55});
    ann.await_text("Next: hill, for double points");
    ann.await_text("This round pays double");
}

}  // namespace snake::view
