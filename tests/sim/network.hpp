// A network on a virtual clock. Its sockets behave as ENet's do where that matters: a connect needs a cookie, reliable
// packets are sent again with a doubling delay, and a connection dies silently when its address changes.
#pragma once

#include <vector>

#include "shared/net/socket.hpp"
#include "tests/sim/line.hpp"

namespace snake {

class Network {
public:
    static constexpr Address server_address{Ip{0x7F000001}, default_port};

    // The network must outlive its sockets, and so must a client's line.
    std::unique_ptr<Socket> listen();
    std::unique_ptr<Socket> open(Line& line, Ip ip);

    Time now = Time{} + std::chrono::hours{1};

private:
    class Endpoint;

    std::vector<Endpoint*> endpoints_{nullptr};  // the server's comes first; null for one that is closed
    std::uint32_t connections_ = 0;
};

}  // namespace snake
