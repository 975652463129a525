#include <set>

#include "client/view/scene/cues.hpp"
#include "tests/view/fixtures.hpp"

namespace snake::view {

TEST_CASE("every variant of every sound is its own, is audible and ends without a click") {
    std::set<std::vector<std::int16_t>> heard;
    for (const Sound sound : all_sounds) {
        for (int variant = 0; variant < sound_variants; ++variant) {
            const std::vector<std::int16_t> samples = synthesise(sound, variant);
            CHECK(std::ranges::max(samples) > 3000);
            CHECK(std::abs(samples.back()) < 100);
            heard.insert(samples);
        }
    }
    CHECK(heard.size() == all_sounds.size() * sound_variants);
}

TEST_CASE("a player hears what happens to their own snake, once") {
    using Sounds = std::vector<Sound>;
    Tableau game;
    Cues cues;
    const auto hear = [&] {
        const Sounds sounds = cues.hear(game.frame, SeatId{0});
        game.frame.events.clear();
        CHECK(cues.hear(game.frame, SeatId{0}).empty());
        return sounds;
    };
    game.frame.events = {event::Ate{SeatId{1}}, event::Ate{SeatId{0}}, event::Died{SeatId{1}}};
    CHECK(hear() == Sounds{Sound::eat});

    game.snake(0).pace.tron = true;
    game.frame.events = {event::Ate{SeatId{0}, 9, game.snake(0).pace}};
    CHECK(hear() == Sounds{Sound::bug, Sound::enter_tron});

    game.frame.snakes[0].eyes = Direction::up;
    CHECK(hear() == Sounds{Sound::tron_turn});

    game.world.board.set_ground(game.snake(0).head, Ground::portal);
    CHECK(hear() == Sounds{Sound::portal});

    game.snake(0).state = SnakeState::starting;
    game.snake(0).due_at = Tick{} + countdown_length;
    CHECK(hear() == Sounds{Sound::countdown});
    game.snake(0).state = SnakeState::moving;
    CHECK(hear() == Sounds{Sound::go});

    game.snake(0).starves_at = Tick{90};
    CHECK(hear() == Sounds{Sound::hunger});

    game.frame.events = {event::Died{SeatId{0}}};
    CHECK(hear() == Sounds{Sound::death});
}

}  // namespace snake::view
