// Values to bytes and back. The templates are defined in archive.hpp, which pulls in cereal; codec.cpp instantiates
// them for Delta, Keyframe and the messages, so most files need only this header.
#pragma once

#include <stdexcept>

#include "shared/base/bytes.hpp"

namespace snake {

// Bytes that are not a value of the expected type.
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Appends to `out`.
template <class T>
void encode(const T& value, Bytes& out);

// Reads one value from the front of `bytes` and moves past it, reusing the memory that `value` holds.
template <class T>
void decode_front(ByteView& bytes, T& value);

template <class T>
Bytes encode(const T& value) {
    Bytes out;
    encode(value, out);
    return out;
}

// Reads a value that fills `bytes` exactly.
template <class T>
void decode(ByteView bytes, T& value) {
    decode_front(bytes, value);
    if (!bytes.empty()) throw Malformed{"bytes are left over"};
}

template <class T>
T decode(ByteView bytes) {
    T value{};
    decode(bytes, value);
    return value;
}

}  // namespace snake
