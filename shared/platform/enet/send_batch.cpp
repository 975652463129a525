#include "shared/platform/enet/send_batch.hpp"

namespace snake {

bool SendBatch::add(ENetPeer& peer, ByteView packet) {
    const auto header = htons(
        static_cast<enet_uint16>(peer.outgoingPeerID | (peer.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT)));
    const std::size_t size = sizeof(ENetProtocolSendUnsequenced) + packet.size();
    if (sizeof header + size > peer.mtu) return false;

    if (datagrams_.empty() || last_peer_ != &peer || datagrams_.back().size + size > peer.mtu) {
        datagrams_.push_back({from_enet(peer.address)});
        last_peer_ = &peer;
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
    datagrams_.back().size += size;
}

Traffic SendBatch::send(int socket) {
    const Traffic traffic = send_datagrams(socket, datagrams_, bytes_);
    bytes_.clear();
    datagrams_.clear();
    return traffic;
}

}  // namespace snake
