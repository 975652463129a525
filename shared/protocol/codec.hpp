// Values to bytes and back. The templates are defined in archive.hpp, which pulls in cereal; codec.cpp instantiates
// them for Delta, Keyframe and the messages, so most files need only this header.
#pragma once

#include <stdexcept>
#include <variant>

#include "shared/base/bytes.hpp"
#include "shared/protocol/versions.hpp"

namespace snake {

// Bytes that are not a value of the expected type.
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Only the sealed messages of a connection vary with `protocol`. Files, deltas and the handshake have one layout.

// Appends to `out`.
template <class T>
void encode(const T& value, Bytes& out, std::uint16_t protocol = oldest_protocol);

// Reads one value from the front of `bytes` and moves past it, reusing the memory that `value` holds.
template <class T>
void decode_front(ByteView& bytes, T& value, std::uint16_t protocol = oldest_protocol);

template <class T>
Bytes encode(const T& value, std::uint16_t protocol = oldest_protocol) {
    Bytes out;
    encode(value, out, protocol);
    return out;
}

// Reads a value that fills `bytes` exactly.
template <class T>
void decode(ByteView bytes, T& value, std::uint16_t protocol = oldest_protocol) {
    decode_front(bytes, value, protocol);
    if (!bytes.empty()) throw Malformed{"bytes are left over"};
}

template <class T>
T decode(ByteView bytes) {
    T value{};
    decode(bytes, value);
    return value;
}

// True if the bytes begin with the number of an alternative that the variant lacks: a message of a later version.
template <class Variant>
bool is_unknown_message(ByteView bytes) {
    return !bytes.empty() && bytes.front() >= std::variant_size_v<Variant>;
}

}  // namespace snake
