#include "client/bot/contestant.hpp"

#include "client/bot/battlesnake.hpp"
#include "client/bot/program.hpp"

namespace snake {
namespace {

class BuiltInContestant final : public Contestant {
public:
    explicit BuiltInContestant(Strength strength) : strength_{strength} {}

    void begin_game(const Position& /*position*/, std::uint64_t seed) override { rng_ = Rng{seed}; }

    void ask(const Position& position) override {
        answer_ = bot_.choose(position.world, position.seat, position.snake, strength_, rng_, position.unconfirmed);
    }

private:
    Strength strength_;
    Rng rng_{0};
    Bot bot_;
};

}  // namespace

std::unique_ptr<Contestant> make_contestant(const PlayerSpec& spec, Faults& faults) {
    try {
        if (const auto* words = std::get_if<CommandWords>(&spec.kind)) return std::make_unique<Program>(*words, faults);
        if (const auto* url = std::get_if<BattlesnakeUrl>(&spec.kind))
            return std::make_unique<Battlesnake>(*url, faults);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{spec.name + " cannot play: " + error.what()};
    }
    return std::make_unique<BuiltInContestant>(std::get<Strength>(spec.kind));
}

std::optional<Direction> direction_named(std::string_view text) {
    const std::string word = fold_text(clean_text(text, text.size()));
    for (const Direction direction : all_directions) {
        if (name_of(direction) == word) return direction;
    }
    return std::nullopt;
}

}  // namespace snake
