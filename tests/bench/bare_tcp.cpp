#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <span>
#include <system_error>
#include <vector>

#include "tests/bench/bare_servers.hpp"

namespace snake {
namespace {

int checked(int result) {
    if (result < 0) throw std::system_error{errno, std::generic_category(), "the TCP baseline failed"};
    return result;
}

// The sockets of one side.
class BareSockets {
public:
    BareSockets() = default;
    BareSockets(const BareSockets&) = delete;
    BareSockets& operator=(const BareSockets&) = delete;

    ~BareSockets() {
        for (const int socket : sockets_) ::close(socket);
        ::close(epoll_);
    }

    void add(int socket) {
        sockets_.push_back(socket);
        ready_.emplace_back();
        const int on = 1;
        checked(::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on));
        epoll_event wanted{.events = EPOLLIN | EPOLLET, .data = {.fd = socket}};
        checked(::epoll_ctl(epoll_, EPOLL_CTL_ADD, socket, &wanted));
    }

    // Reads all that has come, and sends a message on the next `count` sockets in turn.
    void exchange(std::size_t bytes, double count) {
        const int readable = ::epoll_wait(epoll_, ready_.data(), static_cast<int>(ready_.size()), 0);
        for (const epoll_event& event : std::span{ready_}.first(static_cast<std::size_t>(std::max(readable, 0))))
            ::recv(event.data.fd, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
        turns_.take_turns(count, sockets_.size(),
                          [&](std::size_t index) { ::send(sockets_[index], buffer_.data(), bytes, MSG_DONTWAIT); });
    }

private:
    int epoll_ = checked(::epoll_create1(0));
    std::vector<int> sockets_;
    std::vector<epoll_event> ready_;
    std::array<char, 2048> buffer_{};
    RoundRobin turns_;
};

}  // namespace

double bare_tcp_cpu(BareLoad load, Duration length) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int listener = checked(::socket(AF_INET, SOCK_STREAM, 0));
    checked(::bind(listener, generic, size));
    checked(::getsockname(listener, generic, &size));
    checked(::listen(listener, 1));
    BareSockets server;
    BareSockets clients;
    for (int count = 0; count < load.clients; ++count) {
        const int client = checked(::socket(AF_INET, SOCK_STREAM, 0));
        checked(::connect(client, generic, size));
        clients.add(client);
        server.add(checked(::accept(listener, nullptr, nullptr)));
    }
    ::close(listener);

    return cpu_of_ticking([&] { server.exchange(load.bytes_down, load.each_tick(load.messages_down)); },
                          [&] { clients.exchange(load.bytes_up, load.each_tick(load.messages_up)); }, length);
}

}  // namespace snake
