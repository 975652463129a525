// Who someone is in a room, apart from their connection.
#pragma once

#include "server/core/report.hpp"

namespace snake {

// What makes a player the same one from visit to visit. A " (2)" in the name shown has no part in it.
struct PlayerKey {
    PublicKey identity{};  // zeros for a bot
    std::string name;      // the one asked for, folded
    int twin = 0;          // tells apart those who are there at once with the same identity and name, as two tabs are

    auto operator<=>(const PlayerKey&) const = default;
};

using ScreenSecret = decltype(ScreenInfo::secret);

// The players at one window or page. They land in one room, and lead, get ready, are muted and are removed together.
// A program, or a client of protocol 1, has a couch to itself.
class Couch {
public:
    Couch() = default;
    explicit Couch(std::uint64_t unique) : id_{unique} {}
    explicit Couch(const ScreenSecret& secret) : id_{secret} {}

    [[nodiscard]] bool has_screen() const { return std::holds_alternative<ScreenSecret>(id_); }

    auto operator<=>(const Couch&) const = default;

private:
    std::variant<std::uint64_t, ScreenSecret> id_;
};

// What someone would like of a seat, or had in their last one.
struct SeatWishes {
    std::optional<std::uint8_t> team{};
    std::optional<ColourId> colour{};
};

struct Player {
    PlayerId id{};
    PlayerKey key;
    Token token{};
    std::string name;  // as shown
    std::string folded_name{};
    Couch couch{};
    std::uint16_t protocol = oldest_protocol;  // of the latest connection
    std::optional<SeatId> seat{};              // none for a spectator
    bool big_screen = false;

    [[nodiscard]] bool can_lead() const { return seat && couch.has_screen(); }

    // Protocol 1 has no way to tell, so its players count as people.
    [[nodiscard]] bool is_program() const { return !couch.has_screen() && protocol >= party_protocol; }
};

}  // namespace snake
