#include "tests/dedicated/tcp_caller.hpp"

#include <netdb.h>
#include <unistd.h>

#include <array>
#include <memory>

#include "tests/support/process.hpp"

namespace snake {
namespace {

std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> system_address(Address address) {
    const addrinfo wanted{.ai_flags = AI_NUMERICHOST};
    addrinfo* found = nullptr;
    if (::getaddrinfo(to_string(address.ip).c_str(), std::to_string(address.port).c_str(), &wanted, &found) != 0)
        throw std::runtime_error{"the system does not take the address " + to_string(address)};
    return {found, &::freeaddrinfo};
}

}  // namespace

TcpCaller::TcpCaller(Address to, std::optional<Ip> from)
    : socket_{::socket(to.ip.is_v4() ? AF_INET : AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot open a socket"} {
    const timeval patience{test_patience.count(), 0};
    ::setsockopt(socket_.number(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const auto own = system_address({from.value_or(to.ip), 0});
    const auto server = system_address(to);
    if ((from && ::bind(socket_.number(), own->ai_addr, own->ai_addrlen) != 0) ||
        ::connect(socket_.number(), server->ai_addr, server->ai_addrlen) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot connect to " + to_string(to)};
    }
}

bool TcpCaller::write(std::string_view bytes) const {
    return ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

void TcpCaller::hang_up() const { ::shutdown(socket_.number(), SHUT_WR); }

const std::string& TcpCaller::read_until(std::string_view text) {
    std::array<char, 16'384> block{};
    while (text.empty() || received_.find(text) == std::string::npos) {
        const ssize_t size = ::read(socket_.number(), block.data(), block.size());
        if (size < 0 && errno == EAGAIN)
            throw std::runtime_error{"the server neither answered nor closed: " + received_};
        if (size <= 0) break;
        received_.append(block.data(), static_cast<std::size_t>(size));
    }
    return received_;
}

}  // namespace snake
