#include "shared/platform/websocket/web_port.hpp"

#include <atomic>
#include <mutex>
#include <set>
#include <unordered_map>

#include <fmt/core.h>
#include <boost/asio/post.hpp>

#include "shared/base/rate_limiter.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/http/listener.hpp"
#include "shared/platform/waker.hpp"
#include "shared/platform/websocket/stream.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {
namespace {

constexpr Duration connect_time = std::chrono::seconds{10};  // from the upgrade to the connect
constexpr Rate web_warnings{1, std::chrono::minutes{1}};     // of one kind
constexpr std::string_view check_path = "/check";
constexpr std::string_view invitation_path = "/invitation";
constexpr int messages_per_tick = 16;              // read from one socket; a client sends one
constexpr std::size_t messages_per_poll = 16'384;  // from all, as for ENet
constexpr std::size_t cookie_bytes = 4;
constexpr std::size_t framing_bytes = 3;  // the kind and a short WebSocket header

// Never used twice, so a message that crosses a close between the threads cannot reach another caller.
enum class SocketId : std::uint64_t {};

// Messages between the two threads, in order. Their payloads share one buffer.
struct MessageBatch {
    struct Item {
        SocketId socket;
        std::optional<MessageKind> kind;  // none for the socket's end
        std::size_t size;
        Address from;
    };

    void add(SocketId socket, std::optional<MessageKind> kind, ByteView payload = {}, Address from = {}) {
        items.push_back({socket, kind, payload.size(), from});
        bytes.insert(bytes.end(), payload.begin(), payload.end());
    }

    void for_each(const auto& visit) const {
        ByteView rest = bytes;
        for (const Item& item : items) {
            visit(item, rest.first(item.size));
            rest = rest.subspan(item.size);
        }
    }

    std::vector<Item> items;
    Bytes bytes;
};

// What has been read and awaits the game thread's next poll.
class Inbox {
public:
    void add(SocketId socket, std::optional<MessageKind> kind, ByteView payload, Address from) {
        const std::scoped_lock lock{mutex_};
        if (batch_.items.empty()) waker_.wake();
        batch_.add(socket, kind, payload, from);
        full_ = batch_.items.size() >= messages_per_poll;
    }

    // Swaps buffers, so that neither thread allocates.
    void take(MessageBatch& taken) {
        taken.items.clear();
        taken.bytes.clear();
        const std::scoped_lock lock{mutex_};
        if (!batch_.items.empty()) waker_.reset();
        std::swap(taken, batch_);
        full_ = false;
    }

    [[nodiscard]] bool full() const { return full_; }
    [[nodiscard]] int descriptor() const { return waker_.descriptor(); }
    void request_poll() { add(SocketId{}, std::nullopt, {}, {}); }

private:
    std::mutex mutex_;
    MessageBatch batch_;
    std::atomic<bool> full_ = false;
    Waker waker_;
};

// The half that runs on the web thread. It serves the page, admits WebSockets and moves their messages.
class WebThread {
public:
    WebThread(Address address, Site site, WebWarning warn, std::size_t open_files)
        : address_{address},
          site_{std::move(site)},
          warn_{std::move(warn)},
          most_sockets_{std::min(most_websockets, open_files / 2)},
          listener_{std::min(most_page_connections, open_files / 8), std::bind_front(&WebThread::on_request, this),
                    std::bind_front(&WebThread::warn_of_crowding, this)} {
        listener_.listen(address);
        if (address.ip == any_ip) listen_on_ipv6(address.port);
        listener_.start();
    }

    WebThread(const WebThread&) = delete;
    WebThread& operator=(const WebThread&) = delete;

    ~WebThread() {
        asio::post(listener_.executor(), [this] {
            most_sockets_ = 0;
            warn_ = nullptr;
            for (const auto& [id, socket] : std::exchange(sockets_, {})) socket->abort();
        });
        listener_.stop();
    }

    // From the game thread.
    void send(MessageBatch batch) {
        asio::post(listener_.executor(), [this, batch = std::move(batch)] { write(batch); });
    }

    Inbox inbox;
    std::atomic<int> most_per_address = 64;  // until the first poll brings the server's own limit

private:
    class PlayerSocket final : public WebSocketStream {
    public:
        PlayerSocket(WebThread& owner, StreamSocket tcp, SocketId id, Address from)
            : WebSocketStream{std::move(tcp), max_client_packet_bytes}, owner_{&owner}, id_{id}, from_{from} {
            owner.waiting_[network_of(from.ip)].insert(id);
        }

        void stop_waiting() {
            if (!std::exchange(waiting_, false)) return;
            const auto network = owner_->waiting_.find(network_of(from_.ip));
            network->second.erase(id_);
            if (network->second.empty()) owner_->waiting_.erase(network);
        }

    private:
        void on_message(MessageKind kind, ByteView payload) override {
            const bool connecting = kind == MessageKind::connect && payload.size() == cookie_bytes;
            const bool packet = kind == MessageKind::unreliable || kind == MessageKind::reliable;
            if (kind != MessageKind::datagram && !(connected_ ? packet : connecting)) return abort();
            if (connecting) cancel_deadline();  // from here on the server's logic times the connection
            connected_ = connected_ || connecting;
            ++messages_;
            owner_->inbox.add(id_, kind, payload, from_);
        }

        bool congested() override {
            if (const Time now = Time::clock::now(); now - counted_since_ >= Ticks{1}) {
                counted_since_ = now;
                messages_ = 0;
            }
            return messages_ >= messages_per_tick || owner_->inbox.full();
        }

        void on_end() override {
            stop_waiting();
            if (connected_) owner_->inbox.add(id_, std::nullopt, {}, from_);
            const Ip subscriber = from_.ip.subscriber();
            if (--owner_->per_address_[subscriber] == 0) owner_->per_address_.erase(subscriber);
            owner_->sockets_.erase(id_);
        }

        WebThread* owner_;
        SocketId id_;
        Address from_;
        bool connected_ = false;
        bool waiting_ = true;
        Time counted_since_;
        int messages_ = 0;
    };

    // Each pass is a tight loop, in which cache misses overlap. With a system call between them, they would not.
    void write(const MessageBatch& batch) {
        std::vector<PlayerSocket*> sockets;  // even one that ends meanwhile is kept alive by its pending read
        sockets.reserve(batch.items.size());
        for (const MessageBatch::Item& item : batch.items) {
            const auto found = sockets_.find(item.socket);
            sockets.push_back(found != sockets_.end() ? found->second.get() : nullptr);
        }
        auto next_socket = sockets.begin();
        batch.for_each([&](const MessageBatch::Item& item, ByteView payload) {
            PlayerSocket* socket = *next_socket++;
            if (socket == nullptr) return;
            if (item.kind == MessageKind::unreliable) socket->stop_waiting();  // only players are sent updates
            if (item.kind) return socket->send(*item.kind, payload);
            socket->close();
        });
        for (PlayerSocket* socket : sockets) {
            if (socket != nullptr) socket->flush();
        }
    }

    void listen_on_ipv6(std::uint16_t port) {
        try {
            listener_.listen(Address{Ip{0, 0}, port});
        } catch (const std::system_error& error) {
            if (error.code() == std::errc::address_in_use) throw;  // any other failure means a machine without IPv6
        }
    }

    void on_request(const std::shared_ptr<HttpConnection>& connection) {
        const HttpRequest request = connection->request();
        const std::string path = site_.local_path(request.path);
        if (path == invitation_path)
            return connection->reply(site_.invitation(address_, connection->from().ip, request));
        if (path != play_path && path != check_path) return connection->reply(site_.answer(request));
        const Address from{site_.caller(connection->from().ip, request), connection->from().port};
        if (path == check_path) return connection->reply(answer_check(request, from.ip));
        if (!beast::websocket::is_upgrade(connection->raw_request()))
            return connection->reply(ask_for_upgrade(request));
        if (auto refusal = refuse_socket(request, from.ip)) return connection->reply(std::move(*refusal));
        if (sockets_.size() >= most_sockets_) make_room();
        if (request.headers.contains("x-forwarded-for") && !site_.trusts(connection->from().ip)) {
            warn("a proxy is not trusted",
                 fmt::format(
                     "all who come through {} share its limits and bans; if it is yours, add it to web.trusted_proxies",
                     to_string(connection->from().ip)));
        }

        const SocketId id{++last_id_};
        const auto socket = std::make_shared<PlayerSocket>(*this, connection->take_socket(), id, from);
        sockets_.emplace(id, socket);
        ++per_address_[from.ip.subscriber()];
        socket->abort_after(connect_time);
        socket->accept(connection->raw_request());
    }

    // A browser does not tell a page why its WebSocket failed, so the page asks here. It sends no Origin with a GET.
    HttpReply answer_check(HttpRequest request, Ip ip) {
        request.headers["origin"] = request.parameter("origin");
        HttpReply reply =
            refuse_socket(request, ip).value_or(HttpReply{HttpStatus::ok, "A WebSocket would be let in.\n"});
        reply.headers["cache-control"] = "no-store";
        return reply;
    }

    HttpReply ask_for_upgrade(const HttpRequest& request) {
        if (request.headers.contains("sec-websocket-key")) {
            warn("a proxy keeps browsers out", "it must pass on the Upgrade and Connection headers, over HTTP/1.1");
        }
        return {HttpStatus::upgrade_required,
                "This is the game's WebSocket. A proxy must pass on the Upgrade header.\n"};
    }

    std::optional<HttpReply> refuse_socket(const HttpRequest& request, Ip ip) {
        if (!site_.allows_origin(request)) {
            const auto shown = [&](const char* header) { return quote(request.header(header).substr(0, 100)); };
            warn(
                "a browser was refused",
                fmt::format(
                    "its page is at {}, and its Host header is {}; if that page is yours, make the proxy pass on Host, "
                    "or set web.public_url",
                    shown("origin"), shown("host")));
            return HttpReply{
                HttpStatus::forbidden,
                "The server does not know this page as its own. If a proxy stands in front of it, that must pass "
                "on the Host header, or the host must set web.public_url.\n"};
        }
        const auto count = per_address_.find(ip.subscriber());
        if (count != per_address_.end() && count->second >= most_per_address) {
            warn("an address has too many WebSockets",
                 to_string(ip) + " is refused; server.per_address sets the limit");
            return HttpReply{HttpStatus::too_many_requests, "Too many connections come from your address.\n"};
        }
        if (sockets_.size() < most_sockets_ || !waiting_.empty()) return std::nullopt;
        warn("browsers are being refused",
             fmt::format("players hold all {} WebSockets; raise the limit of open files", most_sockets_));
        return HttpReply{HttpStatus::unavailable, "The server has no room for another connection.\n"};
    }

    // Drops the oldest waiting socket of the network that has the most, so silent callers cannot lock others out.
    void make_room() {
        const auto& [network, ids] =
            *std::ranges::max_element(waiting_, {}, [](const auto& one) { return one.second.size(); });
        warn_of_crowding(network);
        const std::shared_ptr<PlayerSocket> oldest = sockets_.at(*ids.begin());
        oldest->abort();
    }

    void warn_of_crowding(Ip ip) {
        warn("the web port is full", "idle connections are being dropped, first those of " + to_string(ip));
    }

    // `kind` is a literal, which opens the line.
    void warn(std::string_view kind, const std::string& detail) {
        if (warn_ && warned_[kind].spend(web_warnings, Time::clock::now())) warn_(fmt::format("{}: {}", kind, detail));
    }

    Address address_;
    Site site_;
    WebWarning warn_;
    std::map<std::string_view, RateLimiter> warned_;  // by kind
    std::size_t most_sockets_;
    std::unordered_map<SocketId, std::shared_ptr<PlayerSocket>> sockets_;
    std::map<Ip, int> per_address_;
    std::map<Ip, std::set<SocketId>> waiting_;  // the sockets that carry no player yet, by network
    std::uint64_t last_id_ = 0;
    HttpListener listener_;
};

// The half that runs on the game thread. It turns sockets into peers.
class WebPort final : public Transport {
public:
    WebPort(Address address, Site site, WebWarning warn)
        : thread_{address, std::move(site), std::move(warn), raise_open_file_limit()} {
        thread_.inbox.request_poll();
    }

    void poll(TransportListener& listener) override {
        thread_.most_per_address = listener.most_peers_per_ip();
        thread_.inbox.take(received_);
        received_.for_each([&](const MessageBatch::Item& item, ByteView payload) { deliver(item, payload, listener); });
        flush();
    }

    void flush() override {
        if (!outbox_.items.empty()) thread_.send(std::exchange(outbox_, {}));
    }

    void send_datagram(Address /*to*/, ByteView datagram) override { queue(asking_, MessageKind::datagram, datagram); }

    void send(PeerId peer, Channel channel, ByteView packet) override {
        if (const Slot& slot = slot_of(peer); slot.open) queue(slot.socket, kind_of(channel), packet);
    }

    void close(PeerId peer) override {
        if (std::exchange(slot_of(peer).open, false)) outbox_.add(slot_of(peer).socket, std::nullopt);
    }

    [[nodiscard]] bool busy() const override { return !peers_.empty() || !outbox_.items.empty(); }
    [[nodiscard]] std::vector<int> descriptors() const override { return {thread_.inbox.descriptor()}; }
    [[nodiscard]] Traffic traffic() const override { return traffic_; }

private:
    struct Slot {
        SocketId socket{};
        bool open = false;  // the listener knows of this connection
    };

    void deliver(const MessageBatch::Item& item, ByteView payload, TransportListener& listener) {
        if (!item.kind) return end_peer(item.socket, listener);
        traffic_ += {.bytes_received = framing_bytes + payload.size(), .datagrams_received = 1};
        if (item.kind == MessageKind::datagram) {
            asking_ = item.socket;
            listener.on_datagram(item.from, payload);
        } else if (item.kind == MessageKind::connect) {
            begin_peer(item, payload, listener);
        } else if (const auto peer = peers_.find(item.socket); peer != peers_.end() && slot_of(peer->second).open) {
            listener.on_packet(peer->second, channel_of(*item.kind), payload);
        }
    }

    void begin_peer(const MessageBatch::Item& item, ByteView cookie, TransportListener& listener) {
        const auto byte = [&](unsigned index) { return std::uint32_t{cookie[index]} << (8 * index); };
        if (!listener.admits(item.from, byte(0) | byte(1) | byte(2) | byte(3))) {
            return outbox_.add(item.socket, std::nullopt);
        }
        if (free_peers_.empty()) {
            free_peers_.push_back(static_cast<PeerId>(slots_.size()));
            slots_.emplace_back();
        }
        const PeerId peer = free_peers_.back();
        free_peers_.pop_back();
        slot_of(peer) = {item.socket, true};
        peers_.emplace(item.socket, peer);
        listener.on_connect(peer, item.from);
    }

    void end_peer(SocketId socket, TransportListener& listener) {
        const auto ended = peers_.extract(socket);
        if (!ended) return;
        free_peers_.push_back(ended.mapped());
        if (std::exchange(slot_of(ended.mapped()).open, false)) listener.on_disconnect(ended.mapped());
    }

    void queue(SocketId socket, MessageKind kind, ByteView payload) {
        outbox_.add(socket, kind, payload);
        traffic_ += {.bytes_sent = framing_bytes + payload.size(), .datagrams_sent = 1};
    }

    Slot& slot_of(PeerId peer) { return slots_[static_cast<std::size_t>(peer)]; }

    WebThread thread_;
    MessageBatch received_;
    MessageBatch outbox_;
    std::unordered_map<SocketId, PeerId> peers_;  // until the socket has ended
    std::vector<Slot> slots_;                     // by peer
    std::vector<PeerId> free_peers_;
    SocketId asking_{};  // the sender of the datagram being delivered
    Traffic traffic_;
};

}  // namespace

std::unique_ptr<Transport> serve_web(Address address, Site site, WebWarning warn) {
    return std::make_unique<WebPort>(address, std::move(site), std::move(warn));
}

}  // namespace snake
