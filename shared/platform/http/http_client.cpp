#include "shared/platform/http/http_client.hpp"

#include <fmt/core.h>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>

#include "shared/platform/http/listener.hpp"

namespace snake {

struct HttpClient::Parts {
    Parts(std::vector<Endpoint> places, std::string name, std::size_t limit)
        : endpoints{std::move(places)}, host{std::move(name)}, reply_limit{limit}, input{limit} {}

    void connect(std::size_t untried) {
        close();
        reused = false;
        socket.async_connect(to_endpoint(endpoints.front()), [this, untried](ErrorCode error) {
            if (!busy) return;
            if (!error) return write();
            std::ranges::rotate(endpoints, endpoints.begin() + 1);
            untried > 1 ? connect(untried - 1) : finish(error.message(), false);
        });
    }

    // Even if the write fails there may be a reply to read, which says why.
    void write() {
        try_option(socket, asio::ip::tcp::no_delay{true});
        asio::async_write(socket, asio::buffer(sent), [this](ErrorCode /*error*/, std::size_t /*bytes*/) {
            if (busy) read();
        });
    }

    void read(int interim_replies = 0) {
        // A server that writes header and body apart holds the body back until our ack, which would be delayed 40 ms.
        tcp::ack_at_once(descriptor_of(socket));
        parser.emplace();
        parser->body_limit(reply_limit);
        parser->skip(sent.starts_with("HEAD "));
        // The header is read apart, or Beast 1.74 overlooks a length past the limit if some body comes with it.
        beast::http::async_read_header(
            socket, input, *parser, [this, interim_replies](ErrorCode error, std::size_t /*bytes*/) {
                if (!busy) return;
                constexpr int most_interim_replies = 8;  // such as 100 Continue, which the real one follows
                if (!error && parser->get().result_int() / 100 == 1 && interim_replies < most_interim_replies)
                    return read(interim_replies + 1);
                if (error && reused && !parser->got_some())
                    return connect(endpoints.size());  // it was closed while idle
                error ? finish(error.message(), false) : read_body();
            });
    }

    void read_body() {
        beast::http::async_read(socket, input, *parser, [this](ErrorCode error, std::size_t /*bytes*/) {
            if (!busy) return;
            if (error) return finish(error.message(), false);
            auto& reply = parser->get();
            finish(HttpReply{static_cast<HttpStatus>(reply.result_int()), std::move(reply.body()),
                             std::string{reply[beast::http::field::content_type]}, headers_of(reply)},
                   parser->keep_alive() && input.size() == 0);
        });
    }

    void finish(Outcome result, bool keep_alive) {
        outcome = std::move(result);
        busy = false;
        if (!keep_alive) close();
    }

    void close() {
        ErrorCode ignored;
        socket.close(ignored);  // NOLINT(bugprone-unused-return-value): it returns the same code
        input.clear();
    }

    std::vector<Endpoint> endpoints;  // the one to try next is first
    std::string host;
    std::size_t reply_limit;
    std::string sent;
    beast::flat_buffer input;
    std::optional<beast::http::response_parser<beast::http::string_body>> parser;
    std::optional<Outcome> outcome;
    bool busy = false;
    bool reused = false;  // the connection has served an earlier request
    asio::io_context context{1};
    StreamSocket socket{context.get_executor()};
};

HttpClient::HttpClient(std::vector<Endpoint> endpoints, std::string host, std::size_t max_reply_bytes)
    : parts_{std::make_unique<Parts>(std::move(endpoints), std::move(host), max_reply_bytes)} {}

HttpClient::~HttpClient() = default;

void HttpClient::send(const HttpRequest& request) {
    abandon();
    Parts& parts = *parts_;
    parts.sent = fmt::format("{} {} HTTP/1.1\r\n", request.method, request.target());
    if (!request.headers.contains("host")) parts.sent += fmt::format("Host: {}\r\n", parts.host);
    if (!request.json.empty())
        parts.sent += fmt::format("Content-Type: application/json\r\nContent-Length: {}\r\n", request.json.size());
    parts.sent += header_lines(request.headers) + request.json;

    parts.busy = parts.reused = true;
    parts.context.restart();
    parts.socket.is_open() ? parts.write() : parts.connect(parts.endpoints.size());
    parts.context.poll();
}

std::optional<HttpClient::Outcome> HttpClient::await(Time until) {
    parts_->context.poll();
    parts_->context.run_until(until);
    return std::exchange(parts_->outcome, std::nullopt);
}

void HttpClient::abandon() {
    parts_->outcome.reset();
    if (!std::exchange(parts_->busy, false)) return;
    ErrorCode ignored;
    parts_->socket.close(ignored);  // NOLINT(bugprone-unused-return-value): it returns the same code
    parts_->context.run();          // the handlers that were cancelled
}

}  // namespace snake
