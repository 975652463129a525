// The one place where the wire's types meet cereal.
#include "shared/protocol/archive.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

template void encode(const Delta&, Bytes&, std::uint16_t);
template void encode(const Keyframe&, Bytes&, std::uint16_t);
template void encode(const Query&, Bytes&, std::uint16_t);
template void encode(const ServerInfo&, Bytes&, std::uint16_t);
template void encode(const Hello&, Bytes&, std::uint16_t);
template void encode(const HelloReply&, Bytes&, std::uint16_t);
template void encode(const ClientMessage&, Bytes&, std::uint16_t);
template void encode(const ServerMessage&, Bytes&, std::uint16_t);

template void decode_front(ByteView&, std::uint16_t&, std::uint16_t);
template void decode_front(ByteView&, Delta&, std::uint16_t);
template void decode_front(ByteView&, Keyframe&, std::uint16_t);
template void decode_front(ByteView&, Query&, std::uint16_t);
template void decode_front(ByteView&, ServerInfo&, std::uint16_t);
template void decode_front(ByteView&, Hello&, std::uint16_t);
template void decode_front(ByteView&, HelloReply&, std::uint16_t);
template void decode_front(ByteView&, ClientMessage&, std::uint16_t);
template void decode_front(ByteView&, ServerMessage&, std::uint16_t);

}  // namespace snake
