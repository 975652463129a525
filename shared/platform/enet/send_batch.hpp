// Unreliable packets, framed as ENet's unsequenced commands and sent together: on Linux, with one system call.
//
// Nearly all that the game sends is of this kind, and needs none of ENet's queues. ENet itself would allocate three
// times for each packet, and make a system call for each peer. The commands are unsequenced because ENet sends every
// 65,536th sequenced packet reliably, and holds the rest behind it.
#pragma once

#include <enet/enet.h>

#include <vector>

#include "shared/platform/enet/udp_socket.hpp"

namespace snake {

inline Address from_enet(const ENetAddress& address) { return {ipv4(ENET_NET_TO_HOST_32(address.host)), address.port}; }
inline ENetAddress to_enet(Address address) { return {ENET_HOST_TO_NET_32(address.ip.v4()), address.port}; }

class SendBatch {
public:
    // False if the packet does not fit in one datagram. Packets added in a row for one peer share a datagram.
    bool add(ENetPeer& peer, ByteView packet);

    // Returns what was sent.
    Traffic send(int socket);

private:
    void append(const void* data, std::size_t size);

    Bytes bytes_;
    std::vector<Departure> datagrams_;
    const ENetPeer* last_peer_ = nullptr;
};

}  // namespace snake
