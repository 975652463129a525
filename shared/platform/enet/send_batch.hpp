// Unreliable packets, framed as ENet's unsequenced commands and sent with one system call for many peers.
//
// Nearly all that the game sends is of this kind, and needs none of ENet's queues. ENet itself would allocate three
// times for each packet, and make a system call for each peer. The commands are unsequenced because ENet sends every
// 65,536th sequenced packet reliably, and holds the rest behind it.
#pragma once

#include <enet/enet.h>
#include <sys/socket.h>

#include <vector>

#include "shared/net/transport.hpp"

namespace snake {

class SendBatch {
public:
    // False if the packet does not fit in one datagram. Packets added in a row for one peer share a datagram.
    bool add(ENetPeer& peer, ByteView packet);

    // A datagram that the kernel refuses is lost, as it might be on its way. Returns what was sent.
    Traffic send(int socket);

private:
    struct Datagram {
        const ENetPeer* peer;
        sockaddr_in to;
        iovec bytes;  // its base is set when it is sent, since `bytes_` may move until then
    };

    void append(const void* data, std::size_t size);

    Bytes bytes_;
    std::vector<Datagram> datagrams_;
    std::vector<mmsghdr> messages_;
};

}  // namespace snake
