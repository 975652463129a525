// The one HTTP adapter. The metrics, the admin socket and Agones all speak through it.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <variant>

#include "shared/net/address.hpp"

namespace snake {

// An address, or the path of a Unix socket.
using Endpoint = std::variant<Address, std::filesystem::path>;

enum class HttpStatus : std::uint16_t {
    ok = 200,
    bad_request = 400,
    not_found = 404,
    wrong_method = 405,
    failed = 500,
    unavailable = 503,
};

struct HttpRequest {
    std::string method = "GET";
    std::string path;
    std::map<std::string, std::string> query;
    std::string json;  // the body

    // Empty if there is none.
    [[nodiscard]] std::string parameter(const std::string& name) const;
};

struct HttpReply {
    HttpStatus status = HttpStatus::ok;
    std::string body;
    std::string type = "text/plain; charset=utf-8";
};

class HttpServer {
public:
    // It is called on up to `threads` threads at once. What it throws is answered as a failure, with its text.
    using Handler = std::function<HttpReply(const HttpRequest&)>;

    // Only its owner can open a Unix socket made here. Throws std::system_error if it cannot listen.
    HttpServer(const Endpoint& endpoint, int threads, Handler handler);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;

    // Finishes the requests in progress.
    ~HttpServer();

    // The real one, if 0 was asked for.
    [[nodiscard]] std::uint16_t port() const;

private:
    struct Listener;
    std::unique_ptr<Listener> listener_;
};

// None if there is no answer in time.
std::optional<HttpReply> send_request(const Endpoint& to, const HttpRequest& request, std::chrono::seconds patience);

}  // namespace snake
