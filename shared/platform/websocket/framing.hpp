// How the Transport's packets travel over WebSocket: one binary message each, whose first byte is its kind.
#pragma once

#include <cstdint>
#include <string_view>

#include "shared/net/transport.hpp"

namespace snake {

inline constexpr std::string_view play_path = "/play";

// What a server reads of one socket, control frames and fragments included. A client in play sends about 1,500 bytes.
inline constexpr std::size_t max_client_bytes_per_second = 8192;

enum class MessageKind : std::uint8_t {
    datagram,  // a query or its reply
    unreliable,
    reliable,
    connect,  // from the client only; its payload is the cookie, in 4 little-endian bytes
};

constexpr MessageKind kind_of(Channel channel) {
    return channel == Channel::reliable ? MessageKind::reliable : MessageKind::unreliable;
}

constexpr Channel channel_of(MessageKind kind) {
    return kind == MessageKind::reliable ? Channel::reliable : Channel::unreliable;
}

}  // namespace snake
