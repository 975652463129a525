#include "client/view/game/companion.hpp"

namespace snake::view {
namespace {

std::optional<Direction> direction_in(const KeySet& keys, const KeyPress& key) {
    const auto found = std::ranges::find(keys, key.place.empty() ? key.name : key.place);
    if (found == keys.end()) return std::nullopt;
    return static_cast<Direction>(found - keys.begin());
}

}  // namespace

std::optional<Controller> controller_of(const KeyPress& key) {
    if (from_pad(key)) return PadId{key.pad};
    for (const KeySet& keys : key_sets) {
        if (direction_in(keys, key)) return keys;
    }
    return std::nullopt;
}

std::optional<Direction> Companion::steering(const KeyPress& key) const {
    if (controller_of(key) != controller) return std::nullopt;
    if (const auto* keys = std::get_if<KeySet>(&controller)) return direction_in(*keys, key);
    return key.control ? direction_of(*key.control) : std::nullopt;
}

void CompanionSession::update(Time now, Frame& shared) {
    client_.advance(now);
    const Frame& frame = interpolation_.frame(client_, now);
    if (shared.world == nullptr || !frame.own || frame.own->value >= shared.world->seats.size()) return;
    shared.companions.push_back(*frame.own);
    shared.snapped_back = shared.snapped_back || frame.snapped_back;
    const auto predicted = std::ranges::find(frame.snakes, *frame.own, &DrawnSnake::seat);
    const auto interpolated = std::ranges::find(shared.snakes, *frame.own, &DrawnSnake::seat);
    if (predicted != frame.snakes.end() && interpolated != shared.snakes.end()) *interpolated = *predicted;
}

}  // namespace snake::view
