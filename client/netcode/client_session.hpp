// Keeps a client connected. When its connection falls silent it tries a fresh socket beside it, and keeps whichever
// works first: an outage and a changed address are then the same case.
#pragma once

#include "client/netcode/connection.hpp"

namespace snake {

class ClientSession final : private Connection::Owner {
public:
    static constexpr Duration silence = std::chrono::milliseconds{500};
    static constexpr Duration first_answer_timeout = std::chrono::seconds{5};
    static constexpr Duration give_up_after = std::chrono::seconds{120};

    using Deliver = std::function<void(Channel, const ServerMessage&)>;

    // A Welcome among the messages means that a new connection has taken over.
    ClientSession(JoinOptions options, TransportFactory open_transport, Deliver deliver, NetworkStats& stats, Time now);

    void poll(Time now);

    // One of the client's datagrams is newly acknowledged. A lost link is back only once the replica is `current`
    // too: after a long outage its keyframe may be stuck in ENet's back-off, and a new connection is quicker.
    void acknowledged(bool current);

    void send(Channel channel, const ClientMessage& message);
    void flush();
    void leave();

    [[nodiscard]] bool lost() const { return lost_; }
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
    [[nodiscard]] const JoinOptions& options() const { return options_; }

private:
    void on_message(Connection& from, Channel channel, const ServerMessage& message) override;
    void on_ending(Ending ending) override;
    [[nodiscard]] bool needs_connection() const { return lost_ || !active_; }
    void pursue_attempt();
    void drop_attempt_if_stalled();
    void give_up_if_hopeless();

    JoinOptions options_;
    TransportFactory open_transport_;
    Deliver deliver_;
    NetworkStats* stats_;

    std::unique_ptr<Connection> active_;
    std::unique_ptr<Connection> attempt_;
    int stalled_attempts_ = 0;
    bool answered_ = false;
    bool lost_ = false;
    Time now_;
    Time working_at_;
    std::optional<Ending> ending_;
};

}  // namespace snake
