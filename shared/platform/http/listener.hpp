// The machinery behind every HTTP port: one thread that accepts connections, reads requests and writes replies, all
// without blocking and within limits of size, time and number.
#pragma once

#include <functional>
#include <list>
#include <thread>

#include "shared/platform/http/beast.hpp"
#include "shared/platform/http/http.hpp"

namespace snake {

class HttpListener;

// One caller. Use it only on the listener's thread.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
public:
    static constexpr Duration request_time = std::chrono::seconds{10};  // for a whole request, or between two
    static constexpr Duration reply_time = std::chrono::seconds{120};   // the page takes 80 s at 56 kbit/s

    HttpConnection(HttpListener& listener, StreamSocket socket, Address from);

    [[nodiscard]] Address from() const { return from_; }
    [[nodiscard]] HttpRequest request() const;
    [[nodiscard]] const BeastRequest& raw_request() const { return parser_->get(); }

    // Each request is settled by one of these two. `take_socket` is for an upgrade to WebSocket.
    void reply(HttpReply reply);
    StreamSocket take_socket();

private:
    friend HttpListener;

    void read_request();
    void on_request(ErrorCode error);
    void discard_input();
    void drop_after(Duration time);
    void drop();

    HttpListener* listener_;
    StreamSocket socket_;
    Address from_;
    Timer deadline_;
    beast::flat_buffer input_{max_http_header_bytes + max_http_body_bytes};
    std::optional<beast::http::request_parser<beast::http::string_body>> parser_;
    std::string reply_head_;
    HttpReply reply_;
    bool keep_alive_ = false;
    bool awaiting_reply_ = false;
};

class HttpListener {
public:
    // It is called on the listener's thread, and must not block.
    using OnRequest = std::function<void(const std::shared_ptr<HttpConnection>&)>;

    // Likewise, when a caller finds every place taken. It is given the address that holds the most.
    using OnFull = std::function<void(Ip)>;

    HttpListener(std::size_t most_connections, OnRequest on_request, OnFull on_full = {});
    HttpListener(const HttpListener&) = delete;
    HttpListener& operator=(const HttpListener&) = delete;
    ~HttpListener() { stop(); }

    // Before `start`. Returns the real port. Throws std::system_error naming the address.
    std::uint16_t listen(const Endpoint& endpoint);

    void start();

    // Drops every connection that awaits no reply, and returns when the thread has run out of work.
    void stop();

    Executor executor() { return context_.get_executor(); }

private:
    friend HttpConnection;
    using Acceptor = asio::basic_socket_acceptor<StreamProtocol, Executor>;

    void run();
    void accept(Acceptor& acceptor);
    void admit(StreamSocket socket);
    bool make_room();

    asio::io_context context_{1};
    std::size_t most_connections_;
    OnRequest on_request_;
    OnFull on_full_;
    std::list<Acceptor> acceptors_;
    std::list<std::shared_ptr<HttpConnection>> connections_;  // oldest first
    bool stopping_ = false;
    std::thread thread_;
};

StreamProtocol::endpoint to_endpoint(const Endpoint& endpoint);

// What counts as one caller when a full port makes room. Providers give a home up to a /48 of IPv6.
Ip network_of(Ip ip);

HttpHeaders headers_of(const beast::http::fields& fields);

// A line for each, and the empty line that ends them.
std::string header_lines(const HttpHeaders& headers);

}  // namespace snake
