#include "shared/platform/http/http.hpp"

#include <fmt/core.h>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>

#include "shared/platform/http/listener.hpp"

namespace snake {
namespace {

constexpr std::size_t max_reply_bytes = std::size_t{64} << 20U;  // several times the longest list of bans

std::string request_text(const Endpoint& to, const HttpRequest& request) {
    const auto* address = std::get_if<Address>(&to);
    HttpHeaders headers = request.headers;
    headers.emplace("host", address != nullptr ? to_string(*address) : "localhost");
    headers.emplace("connection", "close");
    if (!request.json.empty()) {
        headers.emplace("content-type", "application/json");
        headers.emplace("content-length", std::to_string(request.json.size()));
    }
    return fmt::format("{} {} HTTP/1.1\r\n{}{}", request.method, request.target(), header_lines(headers), request.json);
}

}  // namespace

struct HttpServer::Parts {
    Parts(int threads, Handler answer) : handler{std::move(answer)}, workers{static_cast<std::size_t>(threads)} {}

    void hand_to_worker(const std::shared_ptr<HttpConnection>& connection) {
        asio::post(workers, [this, connection = connection, request = connection->request()]() mutable {
            asio::post(listener.executor(), [connection = std::move(connection), reply = reply_to(request)]() mutable {
                connection->reply(std::move(reply));
            });
        });
    }

    [[nodiscard]] HttpReply reply_to(const HttpRequest& request) const {
        try {
            return handler(request);
        } catch (const std::exception& error) {
            return {HttpStatus::failed, std::string{error.what()} + "\n"};
        }
    }

    Handler handler;
    HttpListener listener{most_connections, std::bind_front(&Parts::hand_to_worker, this)};
    asio::thread_pool workers;
    std::uint16_t port = 0;
};

HttpServer::HttpServer(const Endpoint& endpoint, int threads, Handler handler)
    : parts_{std::make_unique<Parts>(threads, std::move(handler))} {
    parts_->port = parts_->listener.listen(endpoint);
    parts_->listener.start();
}

HttpServer::~HttpServer() { parts_->listener.stop(); }  // while the workers can still answer

std::uint16_t HttpServer::port() const { return parts_->port; }

std::optional<HttpReply> send_request(const Endpoint& to, const HttpRequest& request, std::chrono::seconds patience) {
    const std::string sent = request_text(to, request);
    beast::flat_buffer input{max_reply_bytes};
    beast::http::response_parser<beast::http::string_body> parser;
    parser.body_limit(max_reply_bytes);
    parser.skip(request.method == "HEAD");

    asio::io_context context{1};
    StreamSocket socket{context.get_executor()};
    bool answered = false;
    socket.async_connect(to_endpoint(to), [&](ErrorCode unreachable) {
        if (unreachable) return;
        // Even if the write fails there may be a reply to read, which says why.
        asio::async_write(socket, asio::buffer(sent), [&](ErrorCode /*error*/, std::size_t /*bytes*/) {
            beast::http::async_read(socket, input, parser,
                                    [&](ErrorCode error, std::size_t /*bytes*/) { answered = !error; });
        });
    });
    context.run_for(patience);
    if (!answered) return std::nullopt;
    auto& reply = parser.get();
    return HttpReply{static_cast<HttpStatus>(reply.result_int()), std::move(reply.body()),
                     std::string{reply[beast::http::field::content_type]}, headers_of(reply)};
}

}  // namespace snake
