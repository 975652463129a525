// One WebSocket, at either end: its handshake, its read loop and its bounded send queue.
#pragma once

#include <deque>

#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "shared/platform/http/beast.hpp"
#include "shared/platform/websocket/framing.hpp"

namespace snake {

// Use it only on the thread that runs its socket's executor. Its pending operations keep it alive.
class WebSocketStream : public std::enable_shared_from_this<WebSocketStream> {
public:
    WebSocketStream(StreamSocket tcp, std::size_t largest_received);
    WebSocketStream(const WebSocketStream&) = delete;
    WebSocketStream& operator=(const WebSocketStream&) = delete;
    virtual ~WebSocketStream() = default;

    // A server calls the first and a client the second. What is sent meanwhile waits for the handshake.
    void accept(const BeastRequest& upgrade);
    void dial(Address server, std::string host_header, const std::string& folder = {});

    // Only a reliable message or a connect is sure to be queued. Too many of those abort the stream.
    void send(MessageKind kind, ByteView payload);

    // `close` first sends what is queued, within a time limit. `abort` does not.
    void close();
    void abort();

    // A deadline, which replaces the one before.
    void abort_after(Duration time);
    void cancel_deadline() { deadline_.cancel(); }

    [[nodiscard]] bool ended() const { return state_ == State::ended; }

protected:
    virtual void on_message(MessageKind kind, ByteView payload) = 0;

    // Backpressure: while this is true nothing is read, and TCP makes the sender wait.
    virtual bool congested() = 0;

    // Called once, however the stream ends.
    virtual void on_end() {}

private:
    enum class State : std::uint8_t { opening, open, closing, ended };

    StreamSocket& socket() { return stream_.next_layer().socket(); }
    void on_handshake(ErrorCode error);
    void read_next();
    void on_read(ErrorCode error);
    void write_next();
    [[nodiscard]] bool backlogged();

    beast::websocket::stream<beast::basic_stream<StreamProtocol, Executor, beast::simple_rate_policy>, false> stream_;
    Timer deadline_;
    Timer read_pause_;
    State state_ = State::opening;
    beast::flat_buffer input_;
    std::deque<Bytes> queue_;  // the first is being written
    std::size_t queued_bytes_ = 0;
};

}  // namespace snake
