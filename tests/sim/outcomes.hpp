// What became of each player of a room, as the server saw it.
#pragma once

#include <map>

#include "server/core/services.hpp"

namespace snake {

struct Outcome {
    std::uint64_t players = 0;
    std::uint64_t deaths = 0;
    std::uint64_t deaths_by_rival = 0;
    std::uint64_t score = 0;
    std::uint64_t meals = 0;
    std::uint64_t wins = 0;
    std::uint64_t wins_from_behind = 0;  // with a lower score than someone else's
    std::uint64_t ticks = 0;             // lived
    std::uint64_t ticks_waited = 0;      // waiting, suspended or counting down after that
    std::vector<double> round_scores{};

    // A figure for one of these players, over that for one of the `others`.
    [[nodiscard]] double ratio(std::uint64_t Outcome::* figure, const Outcome& others) const;

    // The standard error of that ratio for the score, from how it varies between rounds.
    [[nodiscard]] double score_error(const Outcome& others) const;

    [[nodiscard]] double percent_waited() const {
        return 100.0 * static_cast<double>(ticks_waited) / static_cast<double>(ticks);
    }
};

// Adds up the outcomes of all whose names begin alike: "far 1" and "far 2" both count for "far".
class Outcomes final : public Services {
public:
    using Groups = std::map<std::string, Outcome, std::less<>>;

    std::unique_ptr<RoundObserver> observe(const RoundStart& start) override;

    Groups of;
    int rounds = 0;  // finished
};

}  // namespace snake
