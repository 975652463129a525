// The web port as any caller can reach it. The pieces are written to a real socket, and each is also given to the
// parsers of single headers.
#include <sys/socket.h>

#include <array>

#include "server/runtime/game_port.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/websocket/site.hpp"
#include "shared/protocol/messages.hpp"
#include "tests/dedicated/tcp_caller.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/websocket/raw_websocket.hpp"

namespace snake {
namespace {

// Admits every odd cookie, echoes all that it gets, and checks the Transport's promises.
class EchoServer final : private TransportListener {
public:
    EchoServer() {
        write_file_atomically(page_ / "index.html", "<p>snake");
        port_.emplace(Address{loopback_ip, 0},
                      WebSettings{.root = page_.path(), .trusted_proxies = {Subnet{loopback_ip}}});
    }

    void serve(const Pieces& pieces) {
        const TcpCaller caller{port_->address()};
        const int socket = caller.socket().number();
        for (const Bytes& piece : pieces) ::send(socket, piece.data(), piece.size(), MSG_NOSIGNAL);
        caller.hang_up();
        std::array<char, 4096> reply{};
        for (bool open = true; open || port_->busy();) {  // a connection that never ends is found as a timeout
            const ssize_t size = ::recv(socket, reply.data(), reply.size(), MSG_DONTWAIT);
            open = size > 0 || (size < 0 && errno == EAGAIN);
            port_->poll(*this);
            ::usleep(100);
        }
    }

private:
    void on_datagram(Address from, ByteView datagram) override { port_->send_datagram(from, datagram); }
    bool admits(Address /*from*/, std::uint32_t cookie) override { return cookie % 2 == 1; }
    [[nodiscard]] int most_peers_per_ip() const override { return 8; }
    void on_connect(PeerId /*peer*/, Address /*from*/) override { ++peers_; }
    void on_disconnect(PeerId /*peer*/) override { insist(peers_-- > 0, "only a connected peer disconnects"); }

    void on_packet(PeerId peer, Channel channel, ByteView packet) override {
        insist(peers_ > 0, "only a connected peer sends packets");
        insist(packet.size() <= max_client_packet_bytes, "a packet is within its limit");
        port_->send(peer, channel, packet);
    }

    TempFolder page_;
    std::optional<GamePort> port_;
    int peers_ = 0;
};

void parse_as_headers(const std::string& text) {
    static const Site site{.public_url = "https://snake.example.org/", .trusted_proxies = {Subnet{loopback_ip}}};
    HttpRequest request{.headers = {{"host", "snake"}, {"origin", text}, {"x-forwarded-for", text}}};
    request.set_target(text);
    const bool names_us = ascii_lower(text).find("snake") != std::string::npos;
    insist(names_us || !site.allows_origin(request), "a foreign origin is refused");
    insist(site.caller(any_ip, request) == any_ip, "a stranger cannot choose its address");
    const Ip ip = site.caller(loopback_ip, request);
    insist(parse_ip(to_string(ip)) == ip, "an address reads back from its text");
}

}  // namespace

void fuzz(const Pieces& pieces) {
    static EchoServer server;
    server.serve(pieces);
    for (const Bytes& piece : pieces) parse_as_headers({piece.begin(), piece.end()});
}

std::vector<Pieces> seeds() {
    const auto bytes = [](const std::string& text) { return Bytes{text.begin(), text.end()}; };
    return {
        {bytes("GET /?a=%41+b HTTP/1.1\r\nAccept-Encoding: gzip;q=1\r\nIf-None-Match: \"a\"\r\n\r\n"),
         bytes("POST /play HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n")},
        {bytes(upgrade_request("Origin: http://snake\r\nX-Forwarded-For: [2001:db8::7]:1\r\n")),
         bytes(client_frame(MessageKind::datagram, "query")), bytes(client_frame(MessageKind::connect, "good")),
         bytes(client_frame(MessageKind::reliable, "hello")),
         bytes(client_frame(MessageKind::unreliable, std::string(200, 'i')))},
        {bytes("2001:db8::1:0:0:7, 127.0.0.1:80"), bytes("https://snake.example.org:443")},
    };
}

}  // namespace snake
