#include "client/netcode/spare_connection.hpp"

#include <utility>

namespace snake {

SpareConnection::SpareConnection(const JoinOptions& options, Route route, const Connection& main, Deliver deliver,
                                 NetworkStats& stats)
    : options_{&options},
      route_{std::move(route)},
      request_{main.ephemeral_key()},
      deliver_{std::move(deliver)},
      stats_{&stats} {}

void SpareConnection::poll(Time now) {
    if (connection_ && !works() && now - connection_->progressed_at() > patience) connection_.reset();
    if (!connection_ && now >= next_try_) {
        connection_.emplace(*options_, route_, static_cast<Owner&>(*this), *stats_, now, request_);
        next_try_ = now + retry_after;
    }
    if (connection_) connection_->poll(now);
}

void SpareConnection::send(const ClientMessage& message) {
    if (works()) connection_->send(Channel::unreliable, message);
}

void SpareConnection::flush() {
    if (connection_) connection_->flush();
}

void SpareConnection::on_message(Connection& /*from*/, Channel channel, const ServerMessage& message) {
    if (std::holds_alternative<Update>(message) || std::holds_alternative<LastLook>(message))
        deliver_(channel, message);
}

}  // namespace snake
