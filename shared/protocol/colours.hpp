// Players' colours, of protocol 3. They travel beside the world, since older clients hash every field of a seat.
#pragma once

#include <vector>

#include "shared/base/capped.hpp"
#include "shared/game/setup.hpp"

namespace snake {

// A number below `colour_count`. What it looks like is up to the client.
enum class ColourId : std::uint8_t {};
inline constexpr std::size_t colour_count = 12;
constexpr ColourId last_of(ColourId /*any*/) { return ColourId{colour_count - 1}; }

constexpr std::string_view name_of(ColourId colour) {
    return std::array{"red",    "blue",   "gold", "green", "pink", "teal",
                      "orange", "violet", "grey", "brown", "sky",  "wine"}[static_cast<unsigned>(colour)];
}

// Granted unless another person in the room has it while some colour is free of people.
struct ChooseColour {
    ColourId colour{};

    bool operator==(const ChooseColour&) const = default;
    void serialize(auto& archive) { archive(colour); }
};

struct SeatColour {
    SeatId seat;
    ColourId colour{};

    bool operator==(const SeatColour&) const = default;
    void serialize(auto& archive) { archive(seat, colour); }
};

// Sent reliably to people's clients: of every taken seat after a Welcome, and then of those that change.
struct Colours {
    std::vector<SeatColour> seats;

    bool operator==(const Colours&) const = default;
    void serialize(auto& archive) { archive(capped<max_seats>(seats)); }
};

}  // namespace snake
