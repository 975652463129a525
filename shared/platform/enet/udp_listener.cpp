#include "shared/platform/enet/udp_listener.hpp"

#include <algorithm>
#include <array>

#include "shared/platform/enet/enet_transport.hpp"
#include "shared/platform/enet/send_batch.hpp"
#include "shared/protocol/query.hpp"

namespace snake {

Socket bind_udp(Address address, std::optional<int> sharing) {
    const std::string failure = "cannot listen on " + to_string(address);
    const ENetSocket raw = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    Socket socket{socket_cast<int>(raw), failure};
    enet_socket_set_option(raw, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(raw, ENET_SOCKOPT_RCVBUF, wanted_receive_buffer_bytes);
    enet_socket_set_option(raw, ENET_SOCKOPT_SNDBUF, wanted_receive_buffer_bytes);
    prepare_udp(socket, address, sharing);
    const ENetAddress wanted = to_enet(address);
    if (enet_socket_bind(raw, &wanted) != 0) throw std::system_error{last_system_error(), failure};
    return socket;
}

UdpListener::UdpListener(Address address) {
    Socket socket = bind_udp(address);
    ENetAddress bound{};
    enet_socket_get_address(socket_cast<ENetSocket>(socket.number()), &bound);
    address_ = {address.ip, bound.port};
    receive_buffer_bytes_ = granted_receive_buffer(socket);
    if (address.ip == any_ip) {
        query_socket_ = std::move(socket);
    } else {
        hosts_[address.ip] = &add(serve_enet(std::move(socket)));
        query_socket_ = listen_for_broadcasts(address_);
    }
}

Transport* UdpListener::host_at(Ip ip) {
    if (const auto found = hosts_.find(ip); found != hosts_.end()) return found->second;
    if (hosts_.size() == most_addresses) {
        const auto idle = std::ranges::find_if(hosts_, [](const auto& host) { return !host.second->busy(); });
        if (idle == hosts_.end()) return nullptr;
        remove(*hosts_.extract(idle).mapped());
    }
    try {
        Transport& host = add(serve_enet(bind_beside(*query_socket_, {ip, address_.port})));
        return hosts_[ip] = &host;
    } catch (const std::system_error&) {
        return nullptr;  // the address has just gone, or descriptors have run out; the client asks again
    }
}

void UdpListener::poll(TransportListener& listener) {
    constexpr int queries_per_poll = 1024;
    std::array<std::uint8_t, full_query_bytes> buffer;
    const auto answer = [this, &listener](const Arrival& arrival) {
        Transport* host = is_connectionless(arrival.bytes) ? host_at(arrival.at.value_or(address_.ip)) : nullptr;
        if (host != nullptr) deliver_datagram(*host, listener, arrival.from, arrival.bytes);
    };
    if (query_socket_) receive_datagrams(*query_socket_, buffer, queries_per_poll, answer);
    Multiplexer::poll(listener);
}

std::vector<int> UdpListener::descriptors() const {
    std::vector<int> all = Multiplexer::descriptors();
    if (query_socket_) all.push_back(query_socket_->number());
    return all;
}

}  // namespace snake
