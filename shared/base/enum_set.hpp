// A set of the values of a small enum, as one number.
#pragma once

#include <cstdint>

namespace snake {

template <class Enum>
class EnumSet {
public:
    [[nodiscard]] constexpr bool contains(Enum value) const { return (bits_ & bit_of(value)) != 0; }
    constexpr void toggle(Enum value) { bits_ ^= bit_of(value); }

    bool operator==(const EnumSet&) const = default;
    void serialize(auto& archive) { archive(bits_); }

private:
    static constexpr std::uint32_t bit_of(Enum value) { return 1U << static_cast<unsigned>(value); }

    std::uint32_t bits_ = 0;
};

}  // namespace snake
