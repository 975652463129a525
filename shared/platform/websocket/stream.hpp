// One WebSocket, at either end: its handshake, its read loop and its bounded send buffer.
#pragma once

#include <boost/asio/post.hpp>
#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/core/bind_handler.hpp>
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
    void dial(Address server, std::string host_header, std::string target);

    // Only a reliable message or a connect is sure to be queued. Too many of those abort the stream.
    void send(MessageKind kind, ByteView payload);

    // Hands what has been queued to the kernel, without waiting.
    void flush();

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
    enum class State : std::uint8_t { opening, open, draining, closing, ended };

    using Tcp = beast::basic_stream<StreamProtocol, Executor, beast::simple_rate_policy>;

    // The layer under Beast. A write only fills `output_`, so it is whole and never waits. A message can then be framed
    // by a plain call, with no asynchronous operation to allocate, and cannot be mixed up with Beast's own pongs.
    class BufferedTcp : public Tcp {
    public:
        BufferedTcp(StreamSocket tcp, WebSocketStream& owner) : Tcp{std::move(tcp)}, owner_{&owner} {}

        std::size_t write_some(const auto& buffers, ErrorCode& error) {
            error = {};
            return write_some(buffers);
        }

        std::size_t write_some(const auto& buffers) {
            const std::size_t size = asio::buffer_copy(owner_->output_.prepare(asio::buffer_size(buffers)), buffers);
            owner_->output_.commit(size);
            return size;
        }

        template <typename Handler>
        void async_write_some(const auto& buffers, Handler&& handler) {
            const std::size_t size = write_some(buffers);
            asio::post(get_executor(), beast::bind_front_handler(std::forward<Handler>(handler), ErrorCode{}, size));
            owner_->flush();
        }

        template <typename Handler>
        friend void async_teardown(beast::role_type role, BufferedTcp& layer, Handler&& handler) {
            beast::async_teardown(role, static_cast<basic_stream&>(layer), std::forward<Handler>(handler));
        }

    private:
        WebSocketStream* owner_;
    };

    StreamSocket& socket() { return stream_.next_layer().socket(); }
    void prepare_socket();
    void on_handshake(ErrorCode error);
    void read_next();
    void on_read(ErrorCode error);
    [[nodiscard]] bool backlogged();

    beast::websocket::stream<BufferedTcp, false> stream_;
    beast::flat_buffer output_;        // frames that the kernel has not taken yet
    std::size_t unchecked_bytes_ = 0;  // written since the kernel was last found to have sent everything
    bool awaiting_space_ = false;
    State state_ = State::opening;
    beast::flat_buffer input_;
    std::vector<std::pair<MessageKind, Bytes>> early_;  // sent before the handshake was over
    Timer deadline_;
    Timer read_pause_;
};

}  // namespace snake
