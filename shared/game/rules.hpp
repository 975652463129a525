// The rules: what happens next, given a world and the tick's commands. Only the server and `verify` run them.
#pragma once

#include <memory>
#include <span>

#include "shared/game/command.hpp"
#include "shared/game/house_rules.hpp"
#include "shared/game/rng.hpp"

namespace snake {

// Any change that makes `decide` answer differently needs a new version. The old ones stay, to verify old replays.
inline constexpr std::uint32_t oldest_rules = 1;
inline constexpr std::uint32_t newest_rules = 4;

// All that sets one version apart. The rules read these traits and never ask which version it is.
struct RulesTraits {
    std::uint32_t version = newest_rules;
    bool outer_food_is_extra = version >= 2;   // or it can pile up beyond the wall while snakes starve
    bool even_starts = version >= 2;           // in every mode they fit the board, and rotate with the round's number
    bool spawns_in_crowds = version >= 2;      // the clearance shrinks, and the seats take turns to try
    bool standing_still_loses = version >= 2;  // a stopped snake wins nothing, and in tron distance decides
    bool pickups = version >= 3;               // a room may have them
    bool timed_tron = version >= 3;            // a room may limit a tron round's time
    bool shuns_blind_alleys = version >= 3;    // no snake starts in one, and no item appears there
};

struct TickBuilder;

// Holds only scratch memory, so that a steady tick allocates nothing. No tick depends on an earlier one through it.
class Rules {
public:
    explicit Rules(std::uint32_t version);
    Rules(Rules&&) noexcept;
    Rules& operator=(Rules&&) noexcept;
    ~Rules();

    // The delta for tick `world.tick + 1`, valid until the next call. A command that cannot apply is ignored.
    const Delta& decide(const World& world, std::span<const Command> commands, Rng& rng, const HouseRules& house = {});

    // The winner of the round that has ended, or that the next tick ends. `Left` would erase the win, so a server holds
    // this seat's Leave back until the next round begins.
    [[nodiscard]] std::optional<SeatId> winner_on_show(const World& world) const;

private:
    std::unique_ptr<TickBuilder> builder_;
};

}  // namespace snake
