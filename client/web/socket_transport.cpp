#include "client/web/socket_transport.hpp"

#include <array>

#include "shared/platform/websocket/framing.hpp"

namespace snake::web {
namespace {

using emscripten::val;

// A page is not told its server's IP address, and has only the one server.
constexpr Address own_server{any_ip, default_port};

class SocketTransport final : public Transport {
public:
    SocketTransport(val dial, std::string server)
        : dial_{std::move(dial)}, server_{std::move(server)}, socket_{dial_(server_)} {}
    SocketTransport(const SocketTransport&) = delete;
    SocketTransport& operator=(const SocketTransport&) = delete;
    ~SocketTransport() override { socket_.call<void>("close"); }

    void poll(TransportListener& listener) override {
        if (state_ == State::connecting) {
            state_ = State::connected;
            listener.on_connect(PeerId{}, own_server);
        }
        for (val next = socket_.call<val>("take"); !next.isUndefined(); next = socket_.call<val>("take")) {
            deliver(emscripten::convertJSArrayToNumberVector<std::uint8_t>(next), listener);
        }
        if (state_ == State::connected && ended()) {
            state_ = State::closed;
            listener.on_disconnect(PeerId{});
        }
    }

    void flush() override {}

    void send_datagram(Address /*to*/, ByteView datagram) override {
        if (state_ == State::querying && ended()) socket_ = dial_(server_);
        send_message(MessageKind::datagram, datagram);
    }

    void connect(Address /*to*/, std::uint32_t cookie) override {
        send_message(MessageKind::connect, std::bit_cast<std::array<std::uint8_t, 4>>(cookie));  // little-endian
        state_ = State::connecting;
    }

    void send(PeerId /*peer*/, Channel channel, ByteView packet) override {
        if (state_ == State::connected) send_message(kind_of(channel), packet);
    }

    void close(PeerId /*peer*/) override {
        state_ = State::closed;
        socket_.call<void>("close");
    }

private:
    enum class State : std::uint8_t { querying, connecting, connected, closed };

    [[nodiscard]] bool ended() const { return socket_["ended"].as<bool>(); }

    void deliver(ByteView message, TransportListener& listener) const {
        if (message.empty()) return;
        const MessageKind kind{message.front()};
        if (kind == MessageKind::datagram) {
            listener.on_datagram(own_server, message.subspan(1));
        } else if (state_ == State::connected && kind < MessageKind::connect) {
            listener.on_packet(PeerId{}, channel_of(kind), message.subspan(1));
        }
    }

    void send_message(MessageKind kind, ByteView payload) {
        Bytes message{static_cast<std::uint8_t>(kind)};
        message.insert(message.end(), payload.begin(), payload.end());
        const bool droppable = kind == MessageKind::datagram || kind == MessageKind::unreliable;
        socket_.call<void>("send", emscripten::typed_memory_view(message.size(), message.data()), droppable);
    }

    val dial_;
    std::string server_;  // of a fleet; empty for any
    val socket_;
    State state_ = State::querying;
};

}  // namespace

Route socket_route(const val& dial) {
    const auto open_to = [dial](const FleetServer& one) { return std::make_unique<SocketTransport>(dial, one.name); };
    return {.server = own_server, .open = std::bind_front(open_to, FleetServer{}), .tcp = true, .open_to = open_to};
}

}  // namespace snake::web
