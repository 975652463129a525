// Everything between the transport and a trusted message: queries, cookies, the limits of each address, the key
// exchange, sealing and spare connections. Whatever fails here is counted and never reaches a room.
#pragma once

#include <deque>
#include <map>

#include "server/core/limits.hpp"
#include "server/core/report.hpp"
#include "server/core/services.hpp"
#include "server/core/settings.hpp"
#include "shared/protocol/cipher.hpp"
#include "shared/protocol/cookie.hpp"

namespace snake {

// Who sent a message. It may be kept until there is an answer; see `still_there`.
struct Caller {
    PeerId peer;
    std::uint64_t serial;  // of the connection, since a peer's number is used again
    Address address;
    PublicKey identity;  // proven by the key exchange
    bool accepted;       // it has passed the password and the bans
};

class ConnectionManager final : private TransportListener {
public:
    class Listener {
    public:
        virtual ~Listener() = default;

        virtual ServerInfo describe() = 0;
        virtual void on_message(const Caller& caller, const ClientMessage& message) = 0;

        // The connection has ended other than by `close`.
        virtual void on_gone(PeerId peer) = 0;
    };

    ConnectionManager(const ServerSettings& settings, const KeyPair& identity, Transport& transport, Services& services,
                      Counters& counters, Listener& listener);

    void poll(Time now);

    // The slow work, for after the tick has gone out: a few key exchanges, and dropping what has timed out.
    void tidy();

    void send(PeerId peer, Channel channel, const ServerMessage& message);
    void send_encoded(PeerId peer, Channel channel, ByteView message);

    // Both end the connection. `refuse` first tells the caller why, and counts and logs it.
    void refuse(PeerId peer, const Notice& why, const FleetServer& elsewhere = {});
    void close(PeerId peer);

    // Refuses, and returns false, for a wrong password or an address that has tried too many.
    bool check_password(PeerId peer, std::string_view password);

    // From now on the connection lives for as long as it is heard from.
    void accept(PeerId peer);

    [[nodiscard]] bool still_there(const Caller& caller) { return connection(caller.peer).serial == caller.serial; }
    [[nodiscard]] bool empty() const { return open_ == 0; }

private:
    struct Connection {
        bool open = false;
        bool accepted = false;
        Address address;
        Time deadline;
        std::uint64_t serial = 0;
        std::optional<Hello> hello;
        std::optional<Cipher> cipher;
        std::optional<PeerId> spare;
        std::optional<PeerId> main;  // if this is a spare
        RateLimiter inputs;
        RateLimiter requests;
    };

    struct AddressRecord {
        int connections = 0;
        RateLimiter answered_connects;
        RateLimiter connects;
        RateLimiter wrong_passwords;
    };

    void on_datagram(Address from, ByteView datagram) override;
    bool admits(Address from, std::uint32_t cookie) override;
    [[nodiscard]] int most_peers_per_ip() const override { return limits::peers(settings_->per_address); }
    void on_connect(PeerId peer, Address from) override;
    void on_packet(PeerId peer, Channel channel, ByteView packet) override;
    void on_disconnect(PeerId peer) override;

    void receive_hello(PeerId peer, ByteView packet);
    bool receive_sealed(PeerId peer, Channel channel, ByteView packet);
    void take_spare(PeerId peer, const Spare& spare);
    void exchange_keys(PeerId peer);
    void expel(PeerId peer, const Notice& why);
    void forget(PeerId peer);
    Connection& connection(PeerId peer) { return connections_[static_cast<std::size_t>(peer)]; }

    const ServerSettings* settings_;
    KeyPair identity_;
    Transport* transport_;
    Services* services_;
    Counters* counters_;
    Listener* listener_;

    Time now_;
    Time next_sweep_;
    Cookies cookies_;
    std::optional<ServerInfo> description_;  // made at most once a poll, however many ask
    std::vector<Connection> connections_;    // by peer
    std::size_t open_ = 0;
    std::uint64_t last_serial_ = 0;
    std::deque<PeerId> awaiting_keys_;
    std::map<Ip, AddressRecord> addresses_;
    RateLimiter refusal_log_;

    ClientMessage received_;
    Bytes opened_;
    Bytes encoded_;
    Bytes sealed_;
};

}  // namespace snake
