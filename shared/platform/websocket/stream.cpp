#include "shared/platform/websocket/stream.hpp"

#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>

#include "shared/protocol/messages.hpp"

namespace snake {
namespace {

constexpr std::size_t max_queued_bytes = 2 * max_server_packet_bytes;  // two keyframes of the largest world
constexpr int max_unsent_bytes = 16'384;  // in the kernel, which would otherwise buffer megabytes for a dead peer
constexpr Duration closing_time = std::chrono::seconds{5};
constexpr Duration congestion_pause = std::chrono::milliseconds{10};

}  // namespace

WebSocketStream::WebSocketStream(StreamSocket tcp, std::size_t largest_received)
    : stream_{std::move(tcp)}, deadline_{stream_.get_executor()}, read_pause_{stream_.get_executor()} {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(sizeof(MessageKind) + largest_received);
}

void WebSocketStream::accept(const BeastRequest& upgrade) {
    stream_.next_layer().rate_policy().read_limit(max_client_bytes_per_second);
    stream_.async_accept(upgrade, [self = shared_from_this()](ErrorCode error) { self->on_handshake(error); });
}

void WebSocketStream::dial(Address server, std::string host_header, const std::string& folder) {
    socket().async_connect(to_endpoint(server), [this, self = shared_from_this(), host = std::move(host_header),
                                                 target = folder + std::string{play_path}](ErrorCode unreachable) {
        if (unreachable || ended()) return abort();
        stream_.async_handshake(host, target, [self](ErrorCode error) { self->on_handshake(error); });
    });
}

void WebSocketStream::on_handshake(ErrorCode error) {
    if (error || ended()) return abort();
    state_ = State::open;
    set_socket_option(socket().native_handle(), IPPROTO_TCP, TCP_NODELAY, 1);
    set_socket_option(socket().native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, max_unsent_bytes);
    write_next();
    read_next();
}

void WebSocketStream::read_next() {
    if (ended()) return;
    if (congested()) {
        read_pause_.expires_after(congestion_pause);
        read_pause_.async_wait([self = shared_from_this()](ErrorCode /*cancelled*/) { self->read_next(); });
        return;
    }
    input_.clear();
    stream_.async_read(input_,
                       [self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) { self->on_read(error); });
}

void WebSocketStream::on_read(ErrorCode error) {
    const ByteView message{static_cast<const std::uint8_t*>(input_.data().data()), input_.size()};
    if (error || message.empty() || !stream_.got_binary()) return abort();
    if (state_ == State::open) on_message(MessageKind{message[0]}, message.subspan(1));
    read_next();
}

// True while TCP is behind, as after a lost packet. An update queued now would be stale when it left.
bool WebSocketStream::backlogged() {
    int unsent = 0;
    ::ioctl(socket().native_handle(), SIOCOUTQNSD, &unsent);
    return unsent > 0 || queued_bytes_ > max_unsent_bytes;
}

void WebSocketStream::send(MessageKind kind, ByteView payload) {
    if (state_ == State::closing || ended()) return;
    const bool droppable = kind == MessageKind::datagram || kind == MessageKind::unreliable;
    if (droppable && backlogged()) return;
    if (queued_bytes_ + payload.size() > max_queued_bytes) return abort();
    Bytes& message = queue_.emplace_back(1 + payload.size(), static_cast<std::uint8_t>(kind));
    std::ranges::copy(payload, message.begin() + 1);
    queued_bytes_ += message.size();
    if (state_ == State::open && queue_.size() == 1) write_next();
}

void WebSocketStream::write_next() {
    if (!queue_.empty()) {
        stream_.async_write(asio::buffer(queue_.front()),
                            [this, self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) {
                                if (error || ended()) return abort();
                                queued_bytes_ -= queue_.front().size();
                                queue_.pop_front();
                                write_next();
                            });
    } else if (state_ == State::closing) {
        stream_.async_close(beast::websocket::close_code::normal,
                            [self = shared_from_this()](ErrorCode /*error*/) { self->abort(); });
    }
}

void WebSocketStream::close() {
    if (state_ == State::opening) return abort();
    if (state_ != State::open) return;
    state_ = State::closing;
    abort_after(closing_time);
    if (queue_.empty()) write_next();
}

void WebSocketStream::abort() {
    if (std::exchange(state_, State::ended) == State::ended) return;
    stream_.next_layer().close();
    deadline_.cancel();
    read_pause_.cancel();
    on_end();
}

void WebSocketStream::abort_after(Duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
        if (!cancelled) self->abort();
    });
}

}  // namespace snake
