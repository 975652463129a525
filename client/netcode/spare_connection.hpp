// A second TCP connection beside a lossy one, with a copy of every unreliable message both ways. A loss stalls only the
// connection that it hits, and the other is seldom stalled at the same time. The game goes on without it if it fails.
#pragma once

#include <functional>

#include "client/netcode/connection.hpp"

namespace snake {

class SpareConnection final : private Connection::Owner {
public:
    static constexpr Duration patience = std::chrono::seconds{8};  // with a step of the handshake
    static constexpr Duration retry_after = std::chrono::seconds{30};

    using Deliver = std::function<void(Channel, const ServerMessage&)>;

    // It is the spare of `main`, and must be destroyed when another connection takes over from that.
    SpareConnection(const JoinOptions& options, Route route, const Connection& main, Deliver deliver,
                    NetworkStats& stats);

    void poll(Time now);
    void send(const ClientMessage& message);
    void flush();

private:
    void on_message(Connection& from, Channel channel, const ServerMessage& message) override;
    void on_ending(Ending /*the server has no room for it, and closes it*/) override {}

    [[nodiscard]] bool works() const { return connection_ && connection_->progress() == Connection::Progress::joined; }

    const JoinOptions* options_;
    Route route_;
    Spare request_;
    Deliver deliver_;
    NetworkStats* stats_;
    std::optional<Connection> connection_;
    Time next_try_;
};

}  // namespace snake
