// One connection on a transport of its own: the query, the connect, the hellos and the Join, then sealed messages.
#pragma once

#include "client/netcode/options.hpp"
#include "shared/net/transport.hpp"
#include "shared/protocol/cipher.hpp"

namespace snake {

// For a message that cannot be decoded, or a keyframe that cannot be.
Ending unreadable_message(const std::exception& cause);

class Connection final : private TransportListener {
public:
    enum class Progress : std::uint8_t { querying, connecting, greeting, joining, joined, closed };

    class Owner {
    public:
        virtual ~Owner() = default;

        // Neither may destroy the connection that calls it.
        virtual void on_message(Connection& from, Channel channel, const ServerMessage& message) = 0;
        virtual void on_ending(Ending ending) = 0;
    };

    // With `spare`, that is sent in place of the Join.
    Connection(const JoinOptions& options, const Route& route, Owner& owner, NetworkStats& stats, Time now,
               std::optional<Spare> spare = std::nullopt);

    void poll(Time now);
    void send(Channel channel, const ClientMessage& message);
    void flush() { transport_->flush(); }
    void close();

    [[nodiscard]] Progress progress() const { return progress_; }
    [[nodiscard]] Time progressed_at() const { return progressed_at_; }
    [[nodiscard]] const PublicKey& server_key() const { return server_key_; }
    [[nodiscard]] const PublicKey& ephemeral_key() const { return ephemeral_.public_key; }

    // How long the query took: a first guess at the round trip.
    [[nodiscard]] Duration query_time() const { return query_time_; }

private:
    void on_datagram(Address from, ByteView datagram) override;
    void on_connect(PeerId peer, Address from) override;
    void on_packet(PeerId peer, Channel channel, ByteView packet) override;
    void on_disconnect(PeerId peer) override;

    void receive_hello(const Hello& hello);
    void receive_sealed(Channel channel, ByteView packet);
    void enter(Progress progress);

    const JoinOptions* options_;
    std::optional<Spare> spare_;
    Address server_;
    std::unique_ptr<Transport> transport_;
    Owner* owner_;
    NetworkStats* stats_;

    Progress progress_ = Progress::querying;
    Time now_;
    Time opened_at_;
    Time progressed_at_;
    Time next_query_;
    Duration query_time_{};
    std::uint32_t first_nonce_;  // a query's nonce is this plus its age in ms, so a reply shows when it was asked for
    std::optional<PeerId> peer_;
    KeyPair ephemeral_;
    PublicKey server_key_{};
    std::optional<Cipher> cipher_;

    ServerMessage received_;
    Bytes opened_;
    Bytes encoded_;
    Bytes sealed_;
};

}  // namespace snake
