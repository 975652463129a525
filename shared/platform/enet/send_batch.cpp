#include "shared/platform/enet/send_batch.hpp"

#include <algorithm>
#include <utility>

namespace snake {

bool SendBatch::add(ENetPeer& peer, ByteView packet) {
    const auto header = htons(
        static_cast<enet_uint16>(peer.outgoingPeerID | (peer.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT)));
    const std::size_t size = sizeof(ENetProtocolSendUnsequenced) + packet.size();
    if (sizeof header + size > peer.mtu) return false;

    if (datagrams_.empty() || datagrams_.back().peer != &peer || datagrams_.back().bytes.iov_len + size > peer.mtu) {
        datagrams_.push_back({&peer, {AF_INET, htons(peer.address.port), {peer.address.host}}, {}});
        append(&header, sizeof header);
    }
    const ENetProtocolSendUnsequenced command{
        .header = {.command = int{ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED} | int{ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED},
                   .channelID = static_cast<enet_uint8>(Channel::unreliable)},
        .unsequencedGroup = htons(++peer.outgoingUnsequencedGroup),
        .dataLength = htons(static_cast<enet_uint16>(packet.size()))};
    append(&command, sizeof command);
    append(packet.data(), packet.size());
    return true;
}

void SendBatch::append(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    bytes_.insert(bytes_.end(), first, first + size);
    datagrams_.back().bytes.iov_len += size;
}

Traffic SendBatch::send(int socket) {
    std::uint8_t* next = bytes_.data();
    for (Datagram& datagram : datagrams_) {
        datagram.bytes.iov_base = std::exchange(next, next + datagram.bytes.iov_len);
        messages_.push_back({{&datagram.to, sizeof datagram.to, &datagram.bytes, 1}});
    }
    Traffic traffic;
    for (std::span rest{messages_}; !rest.empty();) {
        const int sent = ::sendmmsg(socket, rest.data(), static_cast<unsigned>(rest.size()), MSG_NOSIGNAL);
        rest = rest.subspan(static_cast<std::size_t>(std::max(sent, 1)));
    }
    for (const mmsghdr& message : messages_) {
        if (message.msg_len > 0) traffic += {.bytes_sent = message.msg_len, .datagrams_sent = 1};
    }
    bytes_.clear();
    datagrams_.clear();
    messages_.clear();
    return traffic;
}

}  // namespace snake
