// WebSocket written by hand, so that a test can send what the client never would.
#pragma once

#include <string>

#include "shared/platform/websocket/framing.hpp"

namespace snake {

inline std::string upgrade_request(const std::string& more_headers = {}) {
    return "GET /play HTTP/1.1\r\nHost: snake\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: "
           "13\r\n"
           "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
           more_headers + "\r\n";
}

// One binary frame of under 64 KiB, masked with zeros.
inline std::string client_frame(MessageKind kind, const std::string& payload) {
    const std::size_t size = 1 + payload.size();
    const auto byte = [](std::size_t value) { return std::string(1, static_cast<char>(value)); };
    const std::string length = size < 126 ? byte(0x80 + size) : byte(0x80 + 126) + byte(size >> 8U) + byte(size);
    return byte(0x82) + length + std::string(4, '\0') + byte(static_cast<std::size_t>(kind)) + payload;
}

}  // namespace snake
