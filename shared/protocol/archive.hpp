// A cereal archive pair that is compact and safe on outside bytes, which cereal's stock binary archives are not.
// Numbers are varints, enums and bools are checked, and a size is checked against its cap and the bytes left
// before anything is allocated.
// Include it only in a .cpp file that instantiates codec.hpp's templates.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <limits>
#include <optional>
#include <utility>
#include <variant>

#include <cereal/cereal.hpp>

#include "shared/base/capped.hpp"
#include "shared/base/time.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {

class Writer : public cereal::OutputArchive<Writer, cereal::AllowEmptyClassElision> {
public:
    explicit Writer(Bytes& out) : OutputArchive{this}, out_{&out} {}

    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) out_->push_back(static_cast<std::uint8_t>(value | 0x80U));
        out_->push_back(static_cast<std::uint8_t>(value));
    }
    void raw(const auto& bytes) { out_->insert(out_->end(), bytes.begin(), bytes.end()); }

private:
    Bytes* out_;
};

class Reader : public cereal::InputArchive<Reader, cereal::AllowEmptyClassElision> {
public:
    explicit Reader(ByteView& bytes) : InputArchive{this}, bytes_{&bytes} {}

    std::uint64_t number(std::uint64_t most) {
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint8_t byte = raw(1).front();
            if (shift == 63 && byte > 1) throw Malformed{"a number is too long"};
            if (shift > 0 && byte == 0) throw Malformed{"a number is padded"};
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) break;
        }
        if (value > most) throw Malformed{"a number is out of range"};
        return value;
    }

    // Every element takes at least a byte, so a size beyond the bytes left cannot be true.
    std::size_t size(std::size_t cap) {
        const auto count = static_cast<std::size_t>(number(cap));
        if (count > bytes_->size()) throw Malformed{"a list is longer than the bytes left"};
        return count;
    }

    ByteView raw(std::size_t count) {
        if (count > bytes_->size()) throw Malformed{"the bytes end too soon"};
        return std::exchange(*bytes_, bytes_->subspan(count)).first(count);
    }

private:
    ByteView* bytes_;
};

// A single byte goes as it is; wider numbers and bools are varints.
template <std::unsigned_integral T>
void save(Writer& writer, const T& value) {
    if constexpr (std::same_as<T, std::uint8_t>) {
        writer.raw(std::array{value});
    } else {
        writer.number(value);
    }
}

template <std::unsigned_integral T>
void load(Reader& reader, T& value) {
    if constexpr (std::same_as<T, std::uint8_t>) {
        value = reader.raw(1).front();
    } else {
        value = static_cast<T>(reader.number(std::numeric_limits<T>::max()));
    }
}

template <class T>
concept CheckedEnum = std::is_enum_v<T> && requires(T value) { last_of(value); };

template <CheckedEnum T>
void save(Writer& writer, const T& value) {
    writer.number(static_cast<std::uint64_t>(value));
}

template <CheckedEnum T>
void load(Reader& reader, T& value) {
    value = static_cast<T>(reader.number(static_cast<std::uint64_t>(last_of(T{}))));
}

inline void save(Writer& writer, const Ticks& ticks) { writer.number(static_cast<std::uint64_t>(ticks.count())); }
inline void load(Reader& reader, Ticks& ticks) {
    ticks = Ticks{reader.number(std::numeric_limits<std::int32_t>::max())};
}

template <std::size_t Size>
void save(Writer& writer, const std::array<std::uint8_t, Size>& bytes) {
    writer.raw(bytes);
}

template <std::size_t Size>
void load(Reader& reader, std::array<std::uint8_t, Size>& bytes) {
    std::copy_n(reader.raw(Size).begin(), Size, bytes.begin());
}

template <class Container>
concept OfBytes = std::integral<typename Container::value_type> && sizeof(typename Container::value_type) == 1;

template <std::size_t Limit, class Container>
void save(Writer& writer, const Capped<Limit, Container>& list) {
    if (list.items->size() > Limit) throw std::length_error{"a list is over its cap, so no reader would take it"};
    writer.number(list.items->size());
    if constexpr (OfBytes<Container>) {
        writer.raw(*list.items);
    } else {
        for (const auto& item : *list.items) writer(item);
    }
}

// A ByteView is left pointing into the input.
template <std::size_t Limit, class Container>
void load(Reader& reader, Capped<Limit, Container>& list) {
    const std::size_t count = reader.size(Limit);
    if constexpr (std::same_as<Container, ByteView>) {
        *list.items = reader.raw(count);
    } else if constexpr (OfBytes<Container>) {
        const ByteView bytes = reader.raw(count);
        list.items->assign(bytes.begin(), bytes.end());
    } else {
        list.items->clear();
        list.items->resize(count);
        for (auto& item : *list.items) reader(item);
    }
}

template <class T>
void save(Writer& writer, const std::optional<T>& value) {
    writer(value.has_value());
    if (value) writer(*value);
}

template <class T>
void load(Reader& reader, std::optional<T>& value) {
    value.reset();
    if (reader.number(1) == 1) reader(value.emplace());
}

// A byte with a bit for each that is there, and then those. Loading reuses their memory.
template <class T, std::size_t Size>
void save(Writer& writer, const std::array<std::optional<T>, Size>& values) {
    unsigned present = 0;
    for (std::size_t index = 0; index < Size; ++index) present |= (values[index] ? 1U : 0U) << index;
    writer.number(present);
    for (const std::optional<T>& value : values) {
        if (value) writer(*value);
    }
}

template <class T, std::size_t Size>
void load(Reader& reader, std::array<std::optional<T>, Size>& values) {
    std::uint64_t present = reader.number((1U << Size) - 1);
    for (std::optional<T>& value : values) {
        if (present % 2 == 0) value.reset();
        if (present % 2 == 1) reader(value ? *value : value.emplace());
        present /= 2;
    }
}

template <class... Kinds>
void save(Writer& writer, const std::variant<Kinds...>& value) {
    writer.number(value.index());
    std::visit([&](const auto& kind) { writer(kind); }, value);
}

template <class... Kinds>
void load(Reader& reader, std::variant<Kinds...>& value) {
    const std::uint64_t wanted = reader.number(sizeof...(Kinds) - 1);
    std::uint64_t index = 0;
    const auto read_if_wanted = [&]<class Kind>(std::type_identity<Kind>) {
        if (index++ != wanted) return;
        reader(std::holds_alternative<Kind>(value) ? std::get<Kind>(value) : value.template emplace<Kind>());
    };
    (read_if_wanted(std::type_identity<Kinds>{}), ...);
}

template <class T>
void encode(const T& value, Bytes& out) {
    Writer{out}(value);
}

template <class T>
void decode_front(ByteView& bytes, T& value) {
    Reader{bytes}(value);
}

}  // namespace snake

// cereal would otherwise read any enum as its underlying number, unchecked.
template <class Archive, snake::CheckedEnum T>
struct cereal::specialize<Archive, T, cereal::specialization::non_member_load_save> : std::true_type {};

CEREAL_SETUP_ARCHIVE_TRAITS(snake::Reader, snake::Writer)
