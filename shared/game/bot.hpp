// The built-in player. It steers the server's own snakes and those of snake-bot.
#pragma once

#include <span>

#include "shared/game/rng.hpp"
#include "shared/game/world.hpp"

namespace snake {

// `gentle` is what a party's bots are, and no setting's value.
enum class Strength : std::uint8_t { easy, normal, hard, gentle };
inline constexpr std::array all_strengths{Strength::easy, Strength::normal, Strength::hard};

constexpr std::string_view name_of(Strength strength) {
    return std::array{"easy", "normal", "hard", "gentle"}[static_cast<unsigned>(strength)];
}

// Holds only scratch memory, so one Bot can steer any number of snakes in any number of worlds.
class Bot {
public:
    // Thinking is counted in work, not time, so that games stay repeatable: one for each cell searched or seat scanned.
    static constexpr std::size_t ample_work = 10'000;  // no choice needs more

    // The direction of the snake's next step, found with at most `most_work` whatever the board's size.
    // A client passes its predicted snake, and in `unconfirmed` the cells it has taken that `world` does not show yet.
    // In the seat of one of the server's own bots, `mirror` and `static` make it err.
    Direction choose(const World& world, SeatId seat, const Snake& snake, Strength strength, Rng& rng,
                     std::span<const Cell> unconfirmed = {}, std::size_t most_work = ample_work);

    // Of all choices so far.
    [[nodiscard]] std::uint64_t work_done() const { return work_done_; }

private:
    friend class BotSearch;

    struct Visit {
        Cell cell;
        std::uint16_t distance;
        Direction first;  // the move that leads here
        bool ours;
    };

    std::vector<std::uint32_t> seen_;  // by cell: the number of the last search that reached it
    std::uint32_t search_ = 0;
    std::uint64_t work_done_ = 0;
    std::vector<Visit> queue_;
};

}  // namespace snake
