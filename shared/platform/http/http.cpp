#include "shared/platform/http/http.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "shared/platform/http/http_client.hpp"
#include "shared/platform/http/listener.hpp"

namespace snake {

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
    constexpr std::size_t max_reply_bytes = std::size_t{64} << 20U;  // several times the longest list of bans
    const auto* address = std::get_if<Address>(&to);
    HttpClient client{{to}, address != nullptr ? to_string(*address) : "localhost", max_reply_bytes};
    HttpRequest only = request;
    only.headers.emplace("connection", "close");
    client.send(only);
    std::optional<HttpClient::Outcome> outcome = client.await(Time::clock::now() + patience);
    HttpReply* reply = outcome ? std::get_if<HttpReply>(&*outcome) : nullptr;
    return reply != nullptr ? std::optional{std::move(*reply)} : std::nullopt;
}

}  // namespace snake
