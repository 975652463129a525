// Who scored what in a round. Unlike the World, it remembers players who have left.
// The recorder and `verify` both keep one, so the leaderboard holds what `verify` prints.
#pragma once

#include "shared/replay/format.hpp"

namespace snake {

// Enough of a key to tell apart two players of one name.
inline std::string short_identity(const PublicKey& identity) { return to_hex(ByteView{identity}.first(4)); }

// The result of someone who had a snake. A player who leaves and joins again has two.
struct Standing {
    std::string name;
    std::uint32_t score = 0;
    std::optional<PublicKey> identity;  // none for the server's bots
    bool left = false;
    bool won = false;
    std::optional<std::uint16_t> place{};  // once the round's result is known

    bool operator==(const Standing&) const = default;
};

class RoundScores {
public:
    explicit RoundScores(const Setup& setup) : places_(setup.seats) {}

    // Throws InvalidState for a seat that does not exist.
    void identify(SeatId seat, const PublicKey& identity);

    // `world` is the result of `delta`. Returns those who left in it, each with the score that they had.
    std::vector<Standing> follow(const Delta& delta, const World& world);

    void set_places(const RoundResult& result);

    // Those who have not left.
    [[nodiscard]] std::vector<Standing> seated() const;

    // None for a free seat and for the server's bots.
    [[nodiscard]] const std::optional<PublicKey>& identity_in(SeatId seat) const {
        return places_[seat.value].standing.identity;
    }

    // True once someone other than the server's bots has scored.
    [[nodiscard]] bool person_scored() const { return person_scored_; }

    [[nodiscard]] record::Footer footer() const;

private:
    struct Place {
        bool played = false;
        Standing standing;
    };

    std::vector<Place> places_;  // by seat
    std::uint32_t players_ = 0;
    Standing best_leaver_;
    Ticks length_{};
    bool person_scored_ = false;
    bool finished_ = false;
};

}  // namespace snake
