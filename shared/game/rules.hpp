// The rules: what happens next, given a world and the tick's commands. Only the server and `verify` run them.
#pragma once

#include <memory>
#include <span>

#include "shared/game/command.hpp"
#include "shared/game/rng.hpp"

namespace snake {

// Raise it with any change that makes `decide` answer differently: replays are verified against it.
inline constexpr std::uint32_t rules_version = 1;

struct TickBuilder;

// Holds only scratch memory, so that a steady tick allocates nothing. No tick depends on an earlier one through it.
class Rules {
public:
    Rules();
    Rules(Rules&&) noexcept;
    Rules& operator=(Rules&&) noexcept;
    ~Rules();

    // The delta for tick `world.tick + 1`, valid until the next call. A command that cannot apply is ignored.
    const Delta& decide(const World& world, std::span<const Command> commands, Rng& rng);

private:
    std::unique_ptr<TickBuilder> builder_;
};

}  // namespace snake
