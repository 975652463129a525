// Kills, near misses, the end of a round, and the podium.

#include "client/view/endings/cup_table.hpp"
#include "client/view/endings/podium.hpp"
#include "client/view/scene/game_view.hpp"
#include "client/view/sound/headroom.hpp"
#include "tests/view/fixtures.hpp"

namespace snake::view {
namespace {

using Heard = std::vector<Sound>;

Picture picture_of(Point size, const std::function<void(Canvas&)>& draw) {
    Picture picture;
    Canvas canvas{picture, surface_of(size)};
    draw(canvas);
    return picture;
}

// A Tableau in a GameView.
struct Show {
    explicit Show(Mode mode) : game{{.mode = mode}} { game.world.seats[1].name = "two"; }

    // Returns all that it said meanwhile.
    std::string pass(Duration length) {
        std::string said;
        for (; length > Duration::zero(); length -= one_tick) {
            std::ranges::copy(view.advance(game.frame, one_tick, {}), std::back_inserter(heard));
            game.frame.events.clear();
            game.frame.remains.clear();
            picture = picture_of(
                {640, 360}, [&](Canvas& canvas) { view.draw(canvas, view.begin(canvas), game.frame, captions, {}); });
            said += picture.transcript;
        }
        return said;
    }

    void kill_rival() {
        game.frame.remains = {
            {SeatId{1}, game.frame.snakes[1].path, Impact{cell_at(12, 10), Cause::ran_into, SeatId{0}}}};
        game.frame.snakes.pop_back();
        game.world.seats[1].snake.reset();
    }

    void end_round(SeatId winner) {
        game.frame.events = {event::RoundEnded{winner}};
        game.world.round = {.number = 1, .phase = Phase::results, .winner = winner};
        captions.result = RoundResult{.drawn = false, .places = {{winner, game.world.seats[winner.value].name}}};
    }

    Tableau game;
    GameView view{1};
    Captions captions{.room = "room"};
    Picture picture;
    Heard heard;
};

bool says(const std::string& transcript, std::string_view words) { return transcript.find(words) != std::string::npos; }

}  // namespace

TEST_CASE("a round opens with its goal") {
    for (const Mode mode : all_modes) {
        Show show{mode};
        CHECK(says(show.pass(one_tick), goal_of(mode)));
        show.game.world.tick = Tick{100};
        CHECK_FALSE(says(show.pass(one_tick), goal_of(mode)));
    }
}

TEST_CASE("a kill is seen and heard by the killer, unless it was a teammate's death") {
    for (const int teams : {0, 2}) {
        Show show{Mode::arena};
        show.game.world.setup.teams = static_cast<std::uint8_t>(teams);
        show.kill_rival();
        CHECK(says(show.pass(std::chrono::seconds{2}), "KO!") == (teams == 0));
        CHECK(show.heard == (teams == 0 ? Heard{Sound::kill} : Heard{}));
        CHECK_FALSE(says(show.picture.transcript, "KO!"));
    }
}

TEST_CASE("a turn in the last cell before a rival is a near miss, once") {
    Show show{Mode::arena};
    std::vector<Cell>& path = show.game.frame.snakes[0].path;
    path.insert(path.begin(), cell_at(14, 9));
    show.game.world.board.put(cell_at(16, 10), Thing::snake, 1);
    show.pass(one_tick);
    CHECK(show.heard.empty());

    show.game.world.board.put(cell_at(15, 10), Thing::snake, 1);
    CHECK(says(show.pass(std::chrono::seconds{1}), "CLOSE!"));
    CHECK(show.heard == Heard{Sound::near_miss});
}

TEST_CASE("a round of one life ends with its last crash again, slowly, and then its results") {
    Show show{Mode::survival};
    show.pass(std::chrono::seconds{1});
    const int usual_pitch = show.picture.board.pitch;
    show.kill_rival();
    show.end_round(SeatId{0});
    CHECK_FALSE(says(show.pass(CrashReplay::length), "YOU WIN!"));
    CHECK(says(show.picture.transcript, "SLOW MOTION"));
    CHECK(says(show.picture.transcript, isolate("two") + " ran into you"));
    CHECK(show.picture.board.pitch == 2 * usual_pitch);
    CHECK(std::ranges::count(show.picture.board.dots.colours(), lcd_palette.players[1]) > 20);  // alive again

    show.pass(std::chrono::seconds{2});
    CHECK(says(show.picture.transcript, "YOU WIN!"));
    CHECK(show.heard == Heard{Sound::kill, Sound::slow_crash, Sound::round_won});
}

TEST_CASE("after a slow crash, a cup's table stands still for 2 s before the next round") {
    Show show{Mode::survival};
    const RoomState room{.roster = {{.name = "Ann", .score = {.points = 9, .gained = 4}, .place = 1},
                                    {.name = "Bob", .score = {.points = 7, .gained = 0}, .place = 2}},
                         .cup = CupState{.played = 1, .rounds = {{}, {}}}};
    show.captions.match = &room;
    show.pass(std::chrono::seconds{1});
    show.kill_rival();
    show.end_round(SeatId{0});
    REQUIRE(says(show.pass(std::chrono::ceil<Duration>(results_length) - std::chrono::seconds{2}), "SLOW MOTION"));
    const std::vector<Mark> settled = show.picture.marks;
    CHECK(says(show.pass(std::chrono::seconds{2}), "Ann"));
    CHECK(show.picture.marks == settled);
}

TEST_CASE("a timed round shows its results at once, and only the winner hears its tune") {
    Show show{Mode::arena};
    show.pass(one_tick);
    show.end_round(SeatId{1});
    CHECK(says(show.pass(one_tick), "ROUND OVER"));
    show.pass(std::chrono::seconds{1});
    CHECK(show.heard == Heard{Sound::round_over});
}

TEST_CASE("a cup's points count up, and then its table reorders") {
    const RoomState room{.roster = {{.name = "Ann", .score = {.points = 9, .gained = 4}, .place = 1},
                                    {.name = "Bob", .score = {.points = 7, .gained = 0}, .place = 2},
                                    {.name = "Gone"}},
                         .cup = CupState{}};
    const auto table_at = [&](Duration time) {
        Picture picture = picture_of(
            {1280, 720}, [&](Canvas& canvas) { draw_cup_table(canvas, canvas.area(), contenders_of(room), time); });
        std::erase_if(picture.marks, [](const Mark& mark) { return mark.text.empty(); });
        std::ranges::sort(picture.marks, {}, [](const Mark& mark) { return std::pair{mark.area.y, mark.area.x}; });
        std::string words;
        for (const Mark& mark : picture.marks) words += mark.text + " ";
        return words;
    };
    CHECK(table_at({}) == "1 Bob +0 7 2 Ann +4 5 ");
    CHECK(table_at((counting_begins + counting_ends) / 2) == "1 Bob +0 7 2 Ann +4 7 ");
    CHECK(table_at(counting_ends) == "1 Bob +0 7 2 Ann +4 9 ");
    CHECK(table_at(cup_table_settles) == "1 Ann +4 9 2 Bob +0 7 ");
}

TEST_CASE("an award tells what the player did") {
    const std::vector<Member> rows{{.feats = {.kills = 5, .longest = 9}},
                                   {.feats = {.kills = 2, .longest = 31}},
                                   {.feats = {.kills = 4, .longest = 9}},
                                   {}};
    CHECK(awards_for(rows) == std::vector<Award>{{"HUNTER", "most kills: 5"},
                                                 {"GIANT", "longest snake: 31"},
                                                 {"BITER", "kills: 4"},
                                                 {"GOOD SPORT", "took part"}});
}

TEST_CASE("everyone gets an award, and nobody a record that another has beaten") {
    Rng rng{3};
    const auto some = [&] { return static_cast<std::uint32_t>(rng.below(6)); };
    for (int cup = 0; cup < 100; ++cup) {
        std::vector<Member> rows(static_cast<std::size_t>(rng.between(1, 16)));
        for (Member& row : rows)
            row.feats = {some(), some(), some(), some(), some(), some(), some(), Ticks{1 + some()}};
        const std::vector<Award> awards = awards_for(rows);
        const auto figure = [](std::uint32_t Feats::* feat) {
            return [feat](const Member& row) { return row.feats.*feat; };
        };
        const auto most_kills = std::ranges::max(rows, {}, figure(&Feats::kills)).feats.kills;
        const auto fewest_deaths = std::ranges::min(rows, {}, figure(&Feats::deaths)).feats.deaths;
        CHECK(std::ranges::count(awards, "HUNTER", &Award::title) <= 1);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            CHECK(awards[index].reason.find(':') != std::string::npos);
            CHECK_FALSE(awards[index].reason.starts_with("most deaths"));
            if (awards[index].title == "HUNTER") CHECK(rows[index].feats.kills == most_kills);
            if (awards[index].title == "CAREFUL") CHECK(rows[index].feats.deaths == fewest_deaths);
        }
    }
}

TEST_CASE("the podium rises to its tune, shows each of twelve awards in turn, and comes to rest") {
    RoomState room{.champions = {{.name = "p0"}}, .cup = CupState{}};
    for (std::uint16_t index = 0; index < 12; ++index) {
        room.roster.push_back({.name = "p" + std::to_string(index),
                               .seat = SeatId{index},
                               .score = {.points = 20U - index},
                               .place = static_cast<std::uint16_t>(index + 1),
                               .feats = {.alive = Ticks{90}}});
    }
    Podium podium{room, {SeatId{7}}};
    const auto steps = [&] {
        return picture_of({360, 640}, [&](Canvas& canvas) {
            podium.draw_steps(canvas, {0, 0, 360, 200});
            podium.draw_confetti(canvas);
        });
    };
    CHECK(podium.advance(one_tick) == Heard{Sound::cup_won});
    CHECK(podium.advance(std::chrono::milliseconds{600}).empty());
    CHECK((says(steps().transcript, "p2") && !says(steps().transcript, "p0")));

    std::string awarded;
    for (int second = 0; second < 20; ++second) {
        podium.advance(std::chrono::seconds{1});
        awarded +=
            picture_of({360, 640}, [&](Canvas& canvas) { podium.draw_awards(canvas, {0, 0, 360, 200}); }).transcript;
    }
    for (const Member& row : room.roster) CHECK(says(awarded, row.name + "\n"));
    CHECK(awarded.find("p7") < awarded.find("p0"));
    const Picture at_rest = steps();
    CHECK(says(at_rest.transcript, "20 points"));
    podium.advance(one_tick);
    CHECK(steps() == at_rest);
}

TEST_CASE("the podium says when a tie-break has decided a cup, and when it is shared") {
    RoomState room{.champions = {{.name = "Ann"}},
                   .roster = {{.name = "Ann", .score = {.wins = 1, .points = 6}, .place = 1},
                              {.name = "Bob", .score = {.points = 6}, .place = 2}},
                   .cup = CupState{}};
    CHECK(Podium(room, {}).verdict().ends_with("wins the cup on a tie-break."));
    room.roster[1].score.points = 5;
    CHECK(Podium(room, {}).verdict().ends_with("wins the cup."));

    room.roster[1].score = room.roster[0].score;
    room.champions.push_back({.name = "Bob"});
    CHECK(Podium(room, {}).verdict() == isolate("Ann") + " and " + isolate("Bob") + " share the cup.");
    CHECK(contenders_of(room)[1].place == 1);
}

TEST_CASE("no sound passes its stated peak or length, and each can be played alone") {
    for (const Sound sound : all_sounds) {
        const std::vector<std::int16_t> samples = synthesise(sound, sound_variants - 1);
        const auto [lowest, highest] = std::ranges::minmax(samples);
        CHECK(std::max(-lowest, int{highest}) <= 32'767 * peak_of(sound));
        CHECK(std::ssize(samples) <= length_of(sound) * sample_rate / std::chrono::seconds{1});
        CHECK(Headroom{}.admit({sound}, {}) == Heard{sound});
    }
}

TEST_CASE("with every sound asked for in every tick, the mix does not clip and the tunes still play") {
    constexpr std::size_t samples_a_tick = sample_rate / ticks_per_second;
    std::vector<int> mix(std::size_t{8} * sample_rate);
    Headroom headroom;
    Heard wanted{all_sounds.begin(), all_sounds.end()};
    Heard played;
    for (std::size_t tick = 0; tick < 60; ++tick) {
        std::ranges::rotate(wanted, wanted.begin() + 1);
        for (const Sound sound : headroom.admit(wanted, Time{} + (one_tick * static_cast<int>(tick)))) {
            std::size_t place = tick * samples_a_tick;
            for (const std::int16_t sample : synthesise(sound, 0)) mix[place++] += std::abs(sample);
            played.push_back(sound);
        }
    }
    CHECK(std::ranges::max(mix) < 32'767 * 0.9);
    CHECK(std::ranges::count(played, Sound::round_won) > 0);
}

}  // namespace snake::view
