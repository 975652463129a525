// Keeps a client connected. It races the routes to the server, and takes the first that answers. When the connection
// falls silent it races them again beside it, so an outage and a changed address are the same case.
// In a fleet each route runs twice: "homeward", to the server that has the session, and after a delay to whichever
// server the link gives.
#pragma once

#include "client/netcode/spare_connection.hpp"

namespace snake {

class ClientSession final : private Connection::Owner {
public:
    using Deliver = SpareConnection::Deliver;

    // There must be a route. A Welcome among the messages means that a new connection has taken over.
    ClientSession(JoinOptions options, const std::vector<Route>& routes, Deliver deliver, NetworkStats& stats,
                  Time now);

    // While the room is `still`, acks are few and nothing is urgent, so it bears a longer silence.
    void poll(Time now, bool still = false);

    // The server has acked a new input. A lost connection counts as back only once the replica is `current` too: after
    // a long outage its keyframe may be stuck in ENet's back-off, and a new connection is quicker.
    void acknowledged(bool current);

    // The link often stalls. If it is TCP, the connection gets a spare for as long as it lasts.
    void note_stalls();

    // What the next Join asks for.
    void set_lineup(Lineup lineup);

    void send(Channel channel, const ClientMessage& message);
    void flush();

    // Gives the seat up, and ends with this.
    void leave(Ending ending);

    [[nodiscard]] bool answered() const { return answered_; }  // the server has, at some time
    [[nodiscard]] std::string server_name() const {
        return to_string(active_ ? route_->server : candidates_.front().route.server);
    }
    [[nodiscard]] bool lost() const { return lost_; }
    [[nodiscard]] bool moving() const { return moving_; }  // lost because the server has said "back in a moment"
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
    [[nodiscard]] const JoinOptions& options() const { return options_; }

private:
    struct Candidate {
        Route route;
        bool homeward;
        std::unique_ptr<Connection> attempt{};
    };

    void on_message(Connection& from, Channel channel, const ServerMessage& message) override;
    void on_ending(Ending ending) override;

    [[nodiscard]] bool needs_connection() const { return lost_ || !active_; }
    [[nodiscard]] bool racing() const { return needs_connection() || now_ < try_udp_until_; }
    [[nodiscard]] bool may_have_seat(const Route& route) const { return !active_ || route.server == route_->server; }
    [[nodiscard]] bool is_due(const Candidate& candidate) const;
    [[nodiscard]] Route homeward(Route route) const;
    void restart_race(Duration pause);
    Candidate* poll_attempts();
    void race_routes();
    void take_over(Candidate& candidate, const Welcome& welcome);
    void drop_if_stalled(Candidate& leader);
    void give_up_if_hopeless();

    JoinOptions options_;
    Deliver deliver_;
    NetworkStats* stats_;

    std::vector<Candidate> candidates_;
    std::optional<Time> race_began_at_;
    std::unique_ptr<Connection> active_;  // the last that was welcomed, even while it is lost
    const Route* route_ = nullptr;        // that it took
    std::optional<SpareConnection> spare_;
    FleetServer home_;
    bool in_fleet_ = false;
    bool home_had_chance_ = false;  // a second head start, since the network last proved to work
    bool moving_ = false;
    std::optional<Duration> restart_after_;  // set by a refusal that sends us on: the pause before the next race
    Time try_udp_until_;                     // till then a TCP connection may be replaced by one over UDP
    int stalled_attempts_ = 0;
    bool answered_ = false;
    bool lost_ = false;
    Time now_;
    Time working_at_;    // when the connection last proved to work
    Duration asleep_{};  // since then
    std::optional<Ending> ending_;
};

}  // namespace snake
