// What a player has done wrong, or may not cope with. The copies of it on all threads share one of these.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <string>

namespace snake {

enum class Fault : std::uint8_t {
    late,
    nonsense,
    flood,
    gone,    // it exited, or cannot be reached
    notice,  // a Battlesnake failed /start or /end, which costs it no move
    large_board,
    short_timeout,
};

class Faults {
public:
    using Report = std::function<void(const std::string& sentence)>;

    Faults(std::string player, Report report) : player_{std::move(player)}, report_{std::move(report)} {}

    // The first of each kind is reported. `cause` continues a sentence that begins with the player's name.
    void add(Fault fault, const std::string& cause) {
        if (counts_[static_cast<std::size_t>(fault)]++ == 0) report_(player_ + " " + cause);
    }

    [[nodiscard]] std::uint64_t timeouts() const { return of(Fault::late); }
    [[nodiscard]] std::uint64_t errors() const { return of(Fault::nonsense) + of(Fault::flood) + of(Fault::gone); }

private:
    [[nodiscard]] std::uint64_t of(Fault fault) const { return counts_[static_cast<std::size_t>(fault)]; }

    std::string player_;
    Report report_;
    std::array<std::atomic<std::uint64_t>, static_cast<std::size_t>(Fault::short_timeout) + 1> counts_{};
};

}  // namespace snake
