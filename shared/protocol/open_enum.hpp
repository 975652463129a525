// An enum on the wire to which later versions may add values. A plain enum makes its whole message undecodable then.
#pragma once

#include <cstdint>
#include <optional>

namespace snake {

template <class Enum>
class OpenEnum {
public:
    constexpr OpenEnum(Enum value) : number_{static_cast<std::uint32_t>(value)} {}

    // None for a value that this version does not know.
    [[nodiscard]] constexpr std::optional<Enum> known() const {
        if (number_ > static_cast<std::uint32_t>(last_of(Enum{}))) return std::nullopt;
        return static_cast<Enum>(number_);
    }

    bool operator==(const OpenEnum&) const = default;
    void serialize(auto& archive) { archive(number_); }

private:
    std::uint32_t number_;
};

}  // namespace snake
