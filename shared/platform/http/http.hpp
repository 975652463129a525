// A small HTTP server and client, for the monitoring routes, the admin socket and Agones.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <variant>

#include "shared/net/address.hpp"
#include "shared/platform/http/message.hpp"

namespace snake {

// The bytes of the system's `sockaddr`, which is how a Unix socket is named.
struct RawEndpoint {
    std::string bytes;
};

using Endpoint = std::variant<Address, RawEndpoint>;

class HttpServer {
public:
    static constexpr std::size_t most_connections = 96;

    // It may block, and is called on up to `threads` threads at once. A slow caller occupies none of them. What it
    // throws is answered as a failure, with its text.
    using Handler = std::function<HttpReply(const HttpRequest&)>;

    // Only its owner can open a Unix socket made here. Throws std::system_error if it cannot listen.
    HttpServer(const Endpoint& endpoint, int threads, Handler handler);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;

    // Answers the requests that have arrived whole, and drops the other connections.
    ~HttpServer();

    // The real one, if 0 was asked for.
    [[nodiscard]] std::uint16_t port() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

// None if there is no answer in time.
std::optional<HttpReply> send_request(const Endpoint& to, const HttpRequest& request, std::chrono::seconds patience);

}  // namespace snake
