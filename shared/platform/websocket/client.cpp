#include "shared/platform/websocket/client.hpp"

#include <map>
#include <mutex>
#include <thread>

#include "shared/platform/websocket/stream.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {
namespace {

constexpr Duration dial_time = std::chrono::seconds{8};  // until the first reply; TCP's own retries soon grow rarer
constexpr std::size_t most_unread_messages = 1024;
constexpr std::size_t most_unread_bytes = 2 * max_server_packet_bytes;
constexpr int handlers_per_poll = 16'384;

// All the clients of a thread share one, since each costs three descriptors and a swarm has thousands of clients.
std::shared_ptr<asio::io_context> thread_context() {
    static std::mutex mutex;
    static std::map<std::thread::id, std::weak_ptr<asio::io_context>> contexts;
    const std::scoped_lock lock{mutex};
    std::erase_if(contexts, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<asio::io_context>& shared = contexts[std::this_thread::get_id()];
    std::shared_ptr<asio::io_context> context = shared.lock();
    if (!context) shared = context = std::make_shared<asio::io_context>(1);
    return context;
}

// Keeps what arrives until its own transport is polled.
class BufferedStream final : public WebSocketStream {
public:
    using Messages = std::vector<std::pair<MessageKind, Bytes>>;

    explicit BufferedStream(asio::io_context& context)
        : WebSocketStream{StreamSocket{context.get_executor()}, max_server_packet_bytes} {}

    Messages take_messages() {
        unread_bytes_ = 0;
        return std::exchange(unread_, {});
    }

private:
    void on_message(MessageKind kind, ByteView payload) override {
        cancel_deadline();
        unread_.emplace_back(kind, Bytes{payload.begin(), payload.end()});
        unread_bytes_ += payload.size();
    }

    bool congested() override { return unread_.size() >= most_unread_messages || unread_bytes_ >= most_unread_bytes; }

    Messages unread_;
    std::size_t unread_bytes_ = 0;
};

class WebSocketClient final : public Transport {
public:
    WebSocketClient(std::string host, std::string target) : host_{std::move(host)}, target_{std::move(target)} {}
    WebSocketClient(const WebSocketClient&) = delete;
    WebSocketClient& operator=(const WebSocketClient&) = delete;

    // NOLINTNEXTLINE(bugprone-exception-escape): the handlers only send what is queued, and report errors as codes
    ~WebSocketClient() override {
        if (!stream_) return;
        run_handlers();
        stream_->abort();
    }

    void poll(TransportListener& listener) override {
        if (!stream_) return;
        run_handlers();
        if (state_ == State::connecting) {
            state_ = State::connected;
            listener.on_connect(PeerId{}, server_);
        }
        for (const auto& [kind, payload] : stream_->take_messages()) {
            traffic_ += {.bytes_received = payload.size(), .datagrams_received = 1};
            if (kind == MessageKind::datagram) {
                listener.on_datagram(server_, payload);
            } else if (state_ == State::connected && kind < MessageKind::connect) {
                listener.on_packet(PeerId{}, channel_of(kind), payload);
            }
        }
        if (state_ == State::connected && stream_->ended()) {
            state_ = State::closed;
            listener.on_disconnect(PeerId{});
        }
    }

    void flush() override { run_handlers(); }

    void send_datagram(Address to, ByteView datagram) override {
        if (state_ == State::querying && (!stream_ || stream_->ended())) dial(to);
        send_message(MessageKind::datagram, datagram);
    }

    void connect(Address to, std::uint32_t cookie) override {
        if (!stream_) dial(to);
        const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(cookie >> shift); };
        send_message(MessageKind::connect, std::array{byte(0), byte(8), byte(16), byte(24)});
        state_ = State::connecting;
    }

    void send(PeerId /*peer*/, Channel channel, ByteView packet) override {
        if (state_ == State::connected) send_message(kind_of(channel), packet);
    }

    void close(PeerId /*peer*/) override {
        state_ = State::closed;
        if (stream_) stream_->close();
    }

    [[nodiscard]] bool busy() const override { return state_ != State::querying && stream_ && !stream_->ended(); }
    [[nodiscard]] Traffic traffic() const override { return traffic_; }

private:
    enum class State : std::uint8_t { querying, connecting, connected, closed };

    void dial(Address server) {
        server_ = server;
        stream_ = std::make_shared<BufferedStream>(*context_);
        stream_->abort_after(dial_time);
        const bool ipv6_literal = host_.find(':') != std::string::npos;
        stream_->dial(server, ipv6_literal ? to_string(server) : host_ + ":" + std::to_string(server.port), target_);
    }

    void send_message(MessageKind kind, ByteView payload) {
        traffic_ += {.bytes_sent = payload.size(), .datagrams_sent = 1};
        if (stream_) stream_->send(kind, payload);
    }

    void run_handlers() {
        if (stream_) stream_->flush();
        context_->restart();
        int budget = handlers_per_poll;
        while (budget > 0 && context_->poll_one() > 0) --budget;
    }

    std::shared_ptr<asio::io_context> context_ = thread_context();
    std::string host_;
    std::string target_;
    Address server_;
    std::shared_ptr<BufferedStream> stream_;
    State state_ = State::querying;
    Traffic traffic_;
};

}  // namespace

std::unique_ptr<Transport> open_websocket(const std::string& host, const std::string& path,
                                          const std::string& fleet_server) {
    const std::string query = is_fleet_name(fleet_server) ? "?server=" + fleet_server : "";
    return std::make_unique<WebSocketClient>(host, path + std::string{play_path} + query);
}

}  // namespace snake
