#include "shared/platform/http/listener.hpp"

#include <fmt/core.h>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>

#include "shared/platform/network.hpp"

namespace snake {
namespace {

constexpr Duration linger_time = std::chrono::seconds{1};
constexpr Duration last_reply_time = std::chrono::milliseconds{250};  // once the listener is stopping
constexpr Duration accept_retry_time = std::chrono::milliseconds{100};
constexpr Duration batching_time = std::chrono::milliseconds{1};

// None if the caller has simply gone.
std::optional<HttpReply> refusal_for(ErrorCode error) {
    using Error = beast::http::error;
    if (error == Error::header_limit || error == Error::buffer_overflow) {
        return HttpReply{HttpStatus::header_too_large,
                         fmt::format("The URL and headers are too long: at most {} bytes.\n", max_http_header_bytes)};
    }
    if (error == Error::body_limit) {
        return HttpReply{HttpStatus::body_too_large,
                         fmt::format("The body is too long: at most {} bytes.\n", max_http_body_bytes)};
    }
    const bool malformed = error.category() == make_error_code(Error::bad_method).category() &&
                           error != Error::end_of_stream && error != Error::partial_message;
    if (!malformed) return std::nullopt;
    return HttpReply{HttpStatus::bad_request, "This port speaks plain HTTP, and that was not a valid request.\n"};
}

}  // namespace

StreamProtocol::endpoint to_endpoint(const Endpoint& endpoint) {
    if (const auto* address = std::get_if<Address>(&endpoint)) return to_endpoint(*address);
    const std::string& raw = std::get<RawEndpoint>(endpoint).bytes;
    return {raw.data(), raw.size()};
}

Ip network_of(Ip ip) { return subnet_of(ip, ip.is_v4() ? 32 : 48).ip; }

HttpHeaders headers_of(const beast::http::fields& fields) {
    HttpHeaders headers;
    for (const auto& field : fields) {
        std::string& value = headers[ascii_lower(std::string{field.name_string()})];
        value += (value.empty() ? "" : ", ") + std::string{field.value()};
    }
    return headers;
}

std::string header_lines(const HttpHeaders& headers) {
    std::string lines;
    for (const auto& [name, value] : headers) lines += fmt::format("{}: {}\r\n", name, value);
    return lines + "\r\n";
}

HttpConnection::HttpConnection(HttpListener& listener, StreamSocket socket, Address from)
    : listener_{&listener}, socket_{std::move(socket)}, from_{from}, deadline_{listener.executor()} {}

HttpRequest HttpConnection::request() const {
    const BeastRequest& raw = raw_request();
    HttpRequest request{.method = std::string{raw.method_string()}, .json = raw.body(), .headers = headers_of(raw)};
    request.set_target(std::string{raw.target()});
    return request;
}

void HttpConnection::read_request() {
    parser_.emplace();
    parser_->header_limit(max_http_header_bytes);
    parser_->body_limit(max_http_body_bytes);
    drop_after(request_time);
    beast::http::async_read(
        socket_, input_, *parser_,
        [self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) { self->on_request(error); });
}

void HttpConnection::on_request(ErrorCode error) {
    if (!socket_.is_open()) return;
    keep_alive_ = !error && raw_request().keep_alive() && raw_request().version() > 10;
    if (!error) {
        awaiting_reply_ = true;
        drop_after(reply_time);
        listener_->on_request_(shared_from_this());
    } else if (std::optional<HttpReply> refusal = refusal_for(error)) {
        reply(std::move(*refusal));
    } else {
        drop();
    }
}

void HttpConnection::reply(HttpReply reply) {
    if (!socket_.is_open()) return;
    awaiting_reply_ = false;
    reply_ = std::move(reply);
    std::string_view body = reply_.shared_body.empty() ? reply_.body : reply_.shared_body;
    reply_.headers["connection"] = keep_alive_ ? "keep-alive" : "close";
    reply_.headers["x-content-type-options"] = "nosniff";
    if (reply_.status != HttpStatus::not_modified) {
        reply_.headers["content-type"] = reply_.type;
        reply_.headers["content-length"] = std::to_string(body.size());
    }
    const auto code = static_cast<unsigned>(reply_.status);
    const std::string reason{beast::http::obsolete_reason(beast::http::int_to_status(code))};
    reply_head_ = fmt::format("HTTP/1.1 {} {}\r\n{}", code, reason, header_lines(reply_.headers));
    if (raw_request().method() == beast::http::verb::head) body = {};

    drop_after(listener_->stopping_ ? last_reply_time : reply_time);
    const std::array<asio::const_buffer, 2> parts{asio::buffer(reply_head_), asio::buffer(body.data(), body.size())};
    asio::async_write(socket_, parts, [this, self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) {
        if (error || !socket_.is_open() || listener_->stopping_) return drop();
        if (keep_alive_) return read_request();
        socket_.shutdown(StreamSocket::shutdown_send, error);  // NOLINT(bugprone-unused-return-value): the same code
        drop_after(linger_time);
        discard_input();
    });
}

// Lingering close. Closing with unread input would reset the connection, and the caller might never see our refusal.
void HttpConnection::discard_input() {
    input_.clear();
    socket_.async_read_some(input_.prepare(max_http_header_bytes),
                            [self = shared_from_this()](ErrorCode error, std::size_t /*bytes*/) {
                                if (error) return self->drop();
                                self->discard_input();
                            });
}

StreamSocket HttpConnection::take_socket() {
    StreamSocket taken = std::move(socket_);
    drop();
    return taken;
}

void HttpConnection::drop_after(Duration time) {
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
        if (!cancelled) self->drop();
    });
}

void HttpConnection::drop() {
    if (socket_.is_open()) socket_.close();
    deadline_.cancel();
    listener_->connections_.remove(shared_from_this());
}

HttpListener::HttpListener(std::size_t most_connections, OnRequest on_request, OnFull on_full)
    : most_connections_{most_connections}, on_request_{std::move(on_request)}, on_full_{std::move(on_full)} {}

std::uint16_t HttpListener::listen(const Endpoint& endpoint) try {
    const StreamProtocol::endpoint where = to_endpoint(endpoint);
    Acceptor acceptor{executor(), where.protocol()};
    tcp::prepare_listener(descriptor_of(acceptor));
    try_option(acceptor, asio::ip::v6_only{true});
    acceptor.bind(where);
    acceptor.listen();
    return from_endpoint(acceptors_.emplace_back(std::move(acceptor)).local_endpoint()).port;
} catch (const boost::system::system_error& error) {
    const auto* address = std::get_if<Address>(&endpoint);
    throw std::system_error{error.code(),
                            address != nullptr ? "cannot serve HTTP on " + to_string(*address) : "cannot listen"};
}

void HttpListener::start() {
    for (Acceptor& acceptor : acceptors_) accept(acceptor);
    thread_ = std::thread{&HttpListener::run, this};
}

// The short sleep lets packets gather, since waking for each one would double the CPU spent on a full server.
void HttpListener::run() {
    while (!context_.stopped()) {
        try {
            context_.run_one();
            context_.poll();
        } catch (const std::exception&) {
            continue;  // one caller's handler failed; its deadline will drop it
        }
        std::this_thread::sleep_for(batching_time);
    }
}

void HttpListener::stop() {
    if (!thread_.joinable()) return;
    asio::post(context_, [this] {
        stopping_ = true;
        for (Acceptor& acceptor : acceptors_) acceptor.close();
        for (const auto& connection : std::vector(connections_.begin(), connections_.end())) {
            if (!connection->awaiting_reply_) connection->drop();
        }
    });
    thread_.join();
}

void HttpListener::accept(Acceptor& acceptor) {
    if (stopping_) return;
    acceptor.async_accept(executor(), [this, &acceptor](ErrorCode error, StreamSocket socket) {
        if (stopping_) return;
        if (!error) {
            accept(acceptor);
            return admit(std::move(socket));
        }
        // Out of descriptors, most likely. Trying again at once would spin.
        const auto pause = std::make_shared<Timer>(executor(), accept_retry_time);
        pause->async_wait([this, &acceptor, pause](ErrorCode /*cancelled*/) { accept(acceptor); });
    });
}

void HttpListener::admit(StreamSocket socket) {
    ErrorCode gone;
    const Address from = from_endpoint(socket.remote_endpoint(gone));
    if (gone || !make_room()) return;
    connections_.push_back(std::make_shared<HttpConnection>(*this, std::move(socket), from));
    connections_.back()->read_request();
}

// A full listener drops the oldest connection of the network that has the most, so dawdlers cannot lock others out.
// One whose request is being worked on stays, which bounds that work.
bool HttpListener::make_room() {
    if (connections_.size() < most_connections_) return true;
    std::map<Ip, int> counts;
    for (const auto& connection : connections_) ++counts[network_of(connection->from_.ip)];
    const auto victim = *std::ranges::max_element(connections_, {}, [&](const auto& connection) {
        return connection->awaiting_reply_ ? 0 : counts[network_of(connection->from_.ip)];
    });
    if (on_full_) on_full_(victim->from_.ip);
    if (victim->awaiting_reply_) return false;
    victim->drop();
    return true;
}

}  // namespace snake
