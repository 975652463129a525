// What the server tells the rules in one tick. With the seed, the commands determine the whole game.
#pragma once

#include <variant>

#include "shared/game/delta.hpp"

namespace snake {
namespace command {

// A command that carries nothing. The tag makes each of them a type of its own.
template <class Tag>
struct Bare {
    bool operator==(const Bare&) const = default;
    void serialize(auto& /*archive*/) {}
};

// Most commands ask for the event of the same shape, which the rules grant if it can happen.
using Wait = event::Waited;
using Suspend = event::Suspended;
using Join = event::Joined;
using Leave = event::Left;
using SetPresence = event::PresenceChanged;
using Wake = event::Woke;
using ChooseTeam = event::TeamChosen;
using ChooseColour = event::ColourChosen;
using Rename = event::Renamed;

// A suspended snake's player is back.
using Resume = event::AtSeat<struct ResumeTag>;

// The room returns from a pause, and every snake gets a countdown.
using Unpause = Bare<struct UnpauseTag>;

// The round ends now, as if its time were up.
using EndRound = Bare<struct EndRoundTag>;

// The snake has stood still in a rival's trap for so long that it would be dead by now, had it kept moving.
struct Forfeit {
    SeatId seat;
    SeatId rival;

    bool operator==(const Forfeit&) const = default;
    void serialize(auto& archive) { archive(seat, rival); }
};

// In this tick some people steer by the same picture, at one keyboard or by a big screen.
using ScreenIsShared = Bare<struct ScreenIsSharedTag>;

}  // namespace command

// A command's place in this list is its number in replays: add only at the end.
using Command =
    std::variant<Turn, command::Wait, command::Suspend, command::Resume, command::Join, command::Leave,
                 command::SetPresence, command::Wake, command::Unpause, command::ChooseTeam, command::EndRound,
                 command::Forfeit, command::ScreenIsShared, command::ChooseColour, command::Rename>;

inline constexpr std::size_t max_commands = 16'384;  // in one tick

}  // namespace snake
