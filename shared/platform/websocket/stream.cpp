#include "shared/platform/websocket/stream.hpp"

#include "shared/protocol/messages.hpp"

namespace snake {
namespace {

constexpr std::size_t max_queued_bytes = 2 * max_server_packet_bytes;  // two keyframes of the largest world
constexpr int max_unsent_bytes = 16'384;  // in the kernel, which would otherwise buffer megabytes for a dead peer
constexpr std::size_t bytes_between_checks = 512;  // a dozen updates, which leave in one segment after a stall
constexpr Duration closing_time = std::chrono::seconds{5};
constexpr Duration congestion_pause = std::chrono::milliseconds{10};

}  // namespace

WebSocketStream::WebSocketStream(StreamSocket tcp, std::size_t largest_received)
    : stream_{std::move(tcp), *this}, deadline_{stream_.get_executor()}, read_pause_{stream_.get_executor()} {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(sizeof(MessageKind) + largest_received);
}

void WebSocketStream::accept(const BeastRequest& upgrade) {
    stream_.next_layer().rate_policy().read_limit(max_client_bytes_per_second);
    prepare_socket();
    stream_.async_accept(upgrade, [self = shared_from_this()](ErrorCode error) { self->on_handshake(error); });
}

void WebSocketStream::dial(Address server, std::string host_header, std::string target) {
    socket().async_connect(to_endpoint(server), [this, self = shared_from_this(), host = std::move(host_header),
                                                 target = std::move(target)](ErrorCode unreachable) {
        if (unreachable || ended()) return abort();
        prepare_socket();
        stream_.async_handshake(host, target, [self](ErrorCode error) { self->on_handshake(error); });
    });
}

void WebSocketStream::prepare_socket() {
    ErrorCode gone;                     // which the handshake then finds too
    socket().non_blocking(true, gone);  // NOLINT(bugprone-unused-return-value): it returns the same code
    try_option(socket(), asio::ip::tcp::no_delay{true});
    tcp::limit_unsent(descriptor_of(socket()), max_unsent_bytes);
}

void WebSocketStream::on_handshake(ErrorCode error) {
    if (error || ended()) return abort();
    state_ = State::open;
    for (const auto& [kind, payload] : std::exchange(early_, {})) send(kind, payload);
    flush();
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

// True while TCP is behind, as after a lost packet. An update queued now would be stale when it left. Asking the kernel
// costs a system call, so that is done only now and then while all is well.
bool WebSocketStream::backlogged() {
    if (awaiting_space_) return true;
    if (unchecked_bytes_ < bytes_between_checks) return false;
    if (tcp::has_unsent(descriptor_of(socket()))) return true;
    unchecked_bytes_ = 0;
    return false;
}

void WebSocketStream::send(MessageKind kind, ByteView payload) {
    if (state_ == State::opening) early_.emplace_back(kind, Bytes{payload.begin(), payload.end()});
    if (state_ != State::open || !stream_.is_open()) return;
    const bool droppable = kind == MessageKind::datagram || kind == MessageKind::unreliable;
    if (droppable && backlogged()) return;
    const std::array<asio::const_buffer, 2> message{asio::buffer(&kind, sizeof kind),
                                                    asio::buffer(payload.data(), payload.size())};
    ErrorCode never;
    stream_.write(message, never);
    if (output_.size() > max_unsent_bytes) flush();
}

void WebSocketStream::flush() {
    if (output_.size() > max_queued_bytes) return abort();
    if (output_.size() == 0 || awaiting_space_ || ended()) return;
    ErrorCode error;
    const std::size_t sent = socket().send(output_.data(), 0, error);
    if (error && error != asio::error::would_block) return abort();
    output_.consume(sent);
    unchecked_bytes_ += sent;
    if (output_.size() == 0) {
        if (output_.capacity() > max_unreliable_bytes) output_.shrink_to_fit();
        return;
    }
    awaiting_space_ = true;
    socket().async_wait(StreamSocket::wait_write, [this, self = shared_from_this()](ErrorCode failed) {
        if (failed) return abort();
        awaiting_space_ = false;
        flush();
        if (state_ == State::draining) close();
    });
}

void WebSocketStream::close() {
    if (state_ == State::opening) return abort();
    if (state_ == State::open) {
        state_ = State::draining;
        abort_after(closing_time);
        flush();
    }
    if (state_ != State::draining || awaiting_space_) return;
    state_ = State::closing;
    stream_.async_close(beast::websocket::close_code::normal,
                        [self = shared_from_this()](ErrorCode /*error*/) { self->abort(); });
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
