// The one place where the wire's types meet cereal.
#include "shared/protocol/archive.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

template void encode(const Delta&, Bytes&);
template void encode(const Keyframe&, Bytes&);
template void encode(const Query&, Bytes&);
template void encode(const ServerInfo&, Bytes&);
template void encode(const Hello&, Bytes&);
template void encode(const HelloReply&, Bytes&);
template void encode(const ClientMessage&, Bytes&);
template void encode(const ServerMessage&, Bytes&);

template void decode_front(ByteView&, std::uint16_t&);
template void decode_front(ByteView&, Delta&);
template void decode_front(ByteView&, Keyframe&);
template void decode_front(ByteView&, Query&);
template void decode_front(ByteView&, ServerInfo&);
template void decode_front(ByteView&, Hello&);
template void decode_front(ByteView&, HelloReply&);
template void decode_front(ByteView&, ClientMessage&);
template void decode_front(ByteView&, ServerMessage&);

}  // namespace snake
