#include "client/view/stay/companion.hpp"

#include <charconv>

namespace snake::view {
namespace {

// A key set goes by its first key, and a pad by its number.
std::optional<Controller> controller_named(const std::string& word) {
    PadId pad;
    const bool number = std::from_chars(word.data(), word.data() + word.size(), pad.value).ec == std::errc{};
    return number ? pad : key_set_with(word);
}

}  // namespace

std::vector<SavedCompanion> saved_form_of(const std::vector<Companion>& companions) {
    std::vector<SavedCompanion> saved;
    for (const auto& [name, controller] : companions) {
        const auto* pad = std::get_if<PadId>(&controller);
        saved.push_back(
            {pad != nullptr ? std::to_string(pad->value) : std::string{std::get<KeySet>(controller)[0]}, name});
    }
    return saved;
}

std::vector<Companion> companions_from(const std::vector<SavedCompanion>& saved) {
    std::vector<Companion> companions;
    for (const auto& [controls, name] : saved) {
        const std::optional<Controller> controller = controller_named(controls);
        if (!controller || std::ranges::count(companions, *controller, &Companion::controller) > 0) continue;
        if (companions.size() < key_sets.size())
            companions.push_back({clean_text(name, max_name_characters), *controller});
    }
    return companions;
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
