#include "client/netcode/client_session.hpp"

namespace snake {
namespace {

// A step of the handshake may take this and two round trips: enough for ENet to send a lost packet once more.
constexpr Duration handshake_step_patience = std::chrono::milliseconds{600};
constexpr int most_patience_factor = 5;
constexpr int farewell_copies = 3;
constexpr Duration first_join_timeout = std::chrono::seconds{30};

}  // namespace

ClientSession::ClientSession(JoinOptions options, TransportFactory open_transport, Deliver deliver, NetworkStats& stats,
                             Time now)
    : options_{std::move(options)},
      open_transport_{std::move(open_transport)},
      deliver_{std::move(deliver)},
      stats_{&stats},
      now_{now},
      working_at_{now} {
    Join& join = options_.join;
    join.name = clean_text(join.name, max_name_characters);
    join.room = clean_text(join.room, max_room_characters);
    if (join.password.size() > max_password_bytes) {
        ending_ = {Ending::Kind::refused, Reason::password,
                   "That password is too long: the limit is " + std::to_string(max_password_bytes) + " bytes."};
    }
}

void ClientSession::poll(Time now) {
    now_ = now;
    if (active_ && !ending_) active_->poll(now);
    if (ending_) return;
    if (active_ && (now - working_at_ > silence || active_->progress() == Connection::Progress::closed)) lost_ = true;
    pursue_attempt();
    give_up_if_hopeless();
}

void ClientSession::pursue_attempt() {
    // Once the token is on its way the server will drop the old connection, so the new one must go on.
    if (attempt_ && !needs_connection() && attempt_->progress() != Connection::Progress::joining) attempt_.reset();

    // Read before it is judged: after a slow frame, its answer may be lying in the socket.
    if (attempt_) attempt_->poll(now_);
    if (attempt_) drop_attempt_if_stalled();
    if (attempt_ || !needs_connection()) return;
    attempt_ = std::make_unique<Connection>(options_, open_transport_(), static_cast<Owner&>(*this), *stats_, now_);
    attempt_->poll(now_);
}

void ClientSession::drop_attempt_if_stalled() {
    if (attempt_->progress() == Connection::Progress::querying) return;  // which repeats itself
    answered_ = true;
    const Duration patience = (handshake_step_patience + (2 * attempt_->query_time())) *
                              std::min(1 + stalled_attempts_, most_patience_factor);
    if (now_ - attempt_->progressed_at() <= patience) return;
    ++stalled_attempts_;
    attempt_.reset();
}

void ClientSession::give_up_if_hopeless() {
    const Duration joining_limit = answered_ ? first_join_timeout : first_answer_timeout;
    if (ending_ || now_ - working_at_ <= (active_ ? give_up_after : joining_limit)) return;
    const std::string server = to_string(options_.server);
    ending_ = {.kind = Ending::Kind::no_answer,
               .text = answered_
                           ? "The server at " + server + " has stopped answering."
                           : "No server answers at " + server + ". Check the address, and that its UDP port is open."};
}

void ClientSession::acknowledged(bool current) {
    if (lost_ && !current) return;
    working_at_ = std::max(working_at_, now_);
    lost_ = false;
}

void ClientSession::on_message(Connection& from, Channel channel, const ServerMessage& message) {
    if (ending_) return;
    if (&from == attempt_.get()) {
        active_ = std::move(attempt_);
        options_.known_key = active_->server_key();
        working_at_ = now_ + active_->query_time();  // no acknowledgement can come sooner
        stalled_attempts_ = 0;
        lost_ = false;
    }
    deliver_(channel, message);
}

// A resume that is refused for coming too fast is tried again, since the seat is still waiting.
void ClientSession::on_ending(Ending ending) {
    if (ending_ || (lost_ && ending.reason == Reason::too_fast)) return;
    ending_ = std::move(ending);
}

void ClientSession::send(Channel channel, const ClientMessage& message) {
    if (active_ && !ending_) active_->send(channel, message);
}

void ClientSession::flush() {
    if (active_) active_->flush();
    if (attempt_) attempt_->flush();
}

void ClientSession::leave() {
    if (ending_) return;
    ending_ = {.kind = Ending::Kind::left, .text = "You left the game."};
    for (Connection* connection : {active_.get(), attempt_.get()}) {
        if (connection == nullptr) continue;
        // Nobody stays to send it again, so it goes in several datagrams at once.
        for (int copy = 0; copy < farewell_copies; ++copy) {
            connection->send(Channel::unreliable, Request::leave);
            connection->flush();
        }
        connection->send(Channel::reliable, Request::leave);  // this one cannot overtake the Join
        connection->close();
        connection->flush();
    }
}

}  // namespace snake
