#include "tests/loopback/relay.hpp"

#include <utility>

#include "socket_headers.hpp"  // in the folder of this system

namespace snake {

void Relay::offer(Time now, const InFlight& datagram) {
    if (capture) capture->push_back(datagram.bytes);
    if (datagram.way == Way::down) bytes_down += datagram.bytes.size();
    for (const Time arrival : link_->arrivals(datagram.way, now)) in_flight_.emplace(arrival, datagram);
}

void Relay::pump(Time now) {
    if (std::exchange(address_changes_, link_->address_changes()) != link_->address_changes()) backs_.clear();
    std::erase_if(backs_, [&](const auto& back) { return now - back.second.used_at > std::chrono::seconds{60}; });

    std::vector<pollfd> waiting;
    waiting.reserve(backs_.size());
    for (const auto& [port, back] : backs_) waiting.push_back(poll_for_input(back.socket.descriptor()));
    poll_sockets(waiting, 0);
    auto state = waiting.begin();
    for (const auto& [port, back] : backs_) {
        if (state++->revents == 0) continue;
        while (auto datagram = back.socket.receive()) offer(now, {Way::down, port, std::move(datagram->bytes)});
    }
    while (auto datagram = front_.receive()) offer(now, {Way::up, datagram->port, std::move(datagram->bytes)});

    while (!in_flight_.empty() && in_flight_.begin()->first <= now) {
        const InFlight datagram = std::move(in_flight_.extract(in_flight_.begin()).mapped());
        if (datagram.way == Way::down) {
            front_.send(datagram.client_port, datagram.bytes);
        } else {
            Back& back = backs_[datagram.client_port];
            back.used_at = now;
            back.socket.send(server_port_, datagram.bytes);
        }
    }
}

}  // namespace snake
