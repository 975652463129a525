// The keys of one connection, and the sealing of every packet after the two hellos.
#pragma once

#include <optional>

#include "shared/net/transport.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

enum class Side : std::uint8_t { client, server };

class Cipher {
public:
    // The low two bytes of the packet's counter, and the tag.
    static constexpr std::size_t overhead = 2 + 16;

    // Triple Diffie-Hellman. The exchange of the two ephemeral keys gives forward secrecy. That of each ephemeral key
    // with the other side's identity means that only the owners of both identities get the result. None for a weak key.
    static std::optional<Cipher> agree(Side side, const KeyPair& identity, const KeyPair& ephemeral_key,
                                       const Hello& theirs);

    // Replaces the content of `packet`.
    void seal(Channel channel, ByteView plain, Bytes& packet);

    // False for a packet that is forged, damaged, repeated or more than 64 behind the newest of its channel.
    bool open(Channel channel, ByteView packet, Bytes& plain);

private:
    using Key = std::array<std::uint8_t, 32>;

    struct Counters {
        std::uint64_t sent = 0;
        std::uint64_t newest = 0;  // received
        std::uint64_t seen = 1;    // bit n: packet `newest - n` has been opened; there is no packet 0
    };

    Key send_key_{};
    Key receive_key_{};
    std::array<Counters, 2> channels_{};
};

}  // namespace snake
