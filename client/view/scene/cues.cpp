#include "client/view/scene/cues.hpp"

#include "client/view/board/board_view.hpp"
#include "client/view/hud/hud.hpp"

namespace snake::view {
namespace {

std::optional<Sound> sound_of(const World& world, const Event& event, SeatId listener) {
    if (std::holds_alternative<event::HillAnnounced>(event)) return Sound::hill;
    if (const auto* taken = std::get_if<event::PickupTaken>(&event)) {
        if (taken->seat == listener) return Sound::pickup;
        if (world.snake_of(listener) != nullptr && is_hit(world, listener, taken->kind, taken->seat))
            return Sound::warning;
    }
    if (const auto* meal = std::get_if<event::Ate>(&event); meal != nullptr && meal->seat == listener) {
        return meal->pace.tron ? Sound::bug : Sound::eat;
    }
    if (const auto* death = std::get_if<event::Died>(&event); death != nullptr && death->seat == listener) {
        return Sound::death;
    }
    return std::nullopt;
}

}  // namespace

std::vector<Sound> Cues::hear_all(const Frame& frame) {
    const World& world = *frame.world;
    std::vector<Sound> sounds;
    for (const Event& event : frame.events) {
        const auto* meal = std::get_if<event::Ate>(&event);
        if (meal != nullptr && !world.seats[meal->seat.value].bot)
            sounds.push_back(*sound_of(world, event, meal->seat));
        if (const auto* taken = std::get_if<event::PickupTaken>(&event))
            sounds.push_back(traits_of(taken->kind).hits == Hits::taker ? Sound::pickup : Sound::warning);
        if (std::holds_alternative<event::HillAnnounced>(event)) sounds.push_back(Sound::hill);
        if (std::holds_alternative<event::Died>(event)) sounds.push_back(Sound::death);
    }
    const int count = opening_countdown(world);
    if (std::exchange(last_.countdown, count) != count) sounds.push_back(count > 0 ? Sound::countdown : Sound::go);
    return sounds;
}

std::vector<Sound> Cues::hear(const Frame& frame, std::optional<SeatId> listener) {
    std::vector<Sound> sounds;
    if (!listener) return sounds;
    const World& world = *frame.world;
    for (const Event& event : frame.events) {
        if (const std::optional<Sound> sound = sound_of(world, event, *listener)) sounds.push_back(*sound);
    }

    const Snake* snake = world.snake_of(*listener);
    const DrawnSnake* drawn = drawn_snake(frame, listener);
    if (snake == nullptr || drawn == nullptr) {
        last_ = {.listener = listener};
        return sounds;
    }
    const Heard now{.listener = listener,
                    .tron = snake->pace.tron,
                    .in_portal = world.board.at(drawn->path.front()).ground == Ground::portal,
                    .eyes = drawn->eyes,
                    .countdown = countdown_number(world, *snake),
                    .starving_in = starving_in(world, *snake),
                    .hill_score = world.hill ? world.seats[listener->value].score : 0};
    const Heard before = std::exchange(last_, now);
    if (before.listener != listener) return sounds;
    if (now.tron && !before.tron) sounds.push_back(Sound::enter_tron);
    if (now.tron && before.tron && now.eyes != before.eyes) sounds.push_back(Sound::tron_turn);
    if (now.in_portal && !before.in_portal) sounds.push_back(Sound::portal);
    if (now.countdown != before.countdown) sounds.push_back(now.countdown > 0 ? Sound::countdown : Sound::go);
    if (now.hill_score > before.hill_score) sounds.push_back(Sound::point);
    if (now.starving_in && now.starving_in != before.starving_in) sounds.push_back(Sound::hunger);
    return sounds;
}

}  // namespace snake::view
