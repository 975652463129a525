// A bare TCP connection, for requests that no well-behaved client would send.
#pragma once

#include "shared/net/address.hpp"
#include "shared/platform/descriptor.hpp"

namespace snake {

class TcpCaller {
public:
    // `from` picks one of the loopback addresses.
    explicit TcpCaller(Address to, std::optional<Ip> from = std::nullopt);

    // False if the server has closed the connection.
    bool write(std::string_view bytes) const;

    // These return all that has come so far. They also return when the server closes, and throw if it takes too long.
    const std::string& read_until(std::string_view text);
    const std::string& read_to_end() { return read_until({}); }

    // Ends the sending half.
    void hang_up() const;

    [[nodiscard]] const Descriptor& socket() const { return socket_; }

private:
    Descriptor socket_;
    std::string received_;
};

}  // namespace snake
