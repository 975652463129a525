// An archive that hashes what it is given, so that no field that is serialised can be left out of the hash.
#pragma once

#include <optional>
#include <type_traits>

#include "shared/base/capped.hpp"
#include "shared/base/time.hpp"
#include "shared/game/rng.hpp"

namespace snake {

class Hasher {
public:
    explicit Hasher(std::uint64_t start) : hash_{start} {}

    void operator()(const auto&... values) { (add(values), ...); }
    [[nodiscard]] std::uint64_t result() const { return hash_; }

private:
    template <class T>
    void add(const T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            hash_ = Rng{hash_ ^ static_cast<std::uint64_t>(value)}.next();
        } else if constexpr (requires { value.save(*this); }) {
            value.save(*this);
        } else {
            const_cast<T&>(value).serialize(*this);  // as cereal does: `serialize` only reads for an output archive
        }
    }
    void add(char letter) { add(static_cast<unsigned char>(letter)); }
    void add(Ticks ticks) { add(ticks.count()); }

    template <class T>
    void add(const std::optional<T>& value) {
        add(value.has_value());
        if (value) add(*value);
    }

    template <std::size_t Limit, class Container>
    void add(const Capped<Limit, Container>& list) {
        add(list.items->size());
        for (const auto& item : *list.items) add(item);
    }

    std::uint64_t hash_;
};

}  // namespace snake
