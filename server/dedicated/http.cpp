#include "server/dedicated/http.hpp"

#include <sys/stat.h>

#include <httplib.h>

namespace snake {
namespace {

constexpr std::chrono::seconds slowest_caller{2};
constexpr std::size_t max_body_bytes = 4096;

// httplib's own pool takes on every connection there is. This one leaves the excess waiting in the kernel's backlog.
class BoundedPool final : public httplib::ThreadPool {
public:
    explicit BoundedPool(int threads) : ThreadPool{static_cast<std::size_t>(threads)} {}

    void enqueue(std::function<void()> job) override {
        {
            std::unique_lock lock{guard_};
            has_space_.wait(lock, [this] { return connections_ < most_connections; });
            ++connections_;
        }
        ThreadPool::enqueue([this, job = std::move(job)] {
            job();
            const std::scoped_lock lock{guard_};
            --connections_;
            has_space_.notify_one();
        });
    }

private:
    static constexpr int most_connections = 64;

    std::mutex guard_;
    std::condition_variable has_space_;
    int connections_ = 0;
};

HttpReply reply_to(const httplib::Request& request, const HttpServer::Handler& handler) {
    try {
        return handler({request.method, request.path, {request.params.begin(), request.params.end()}, request.body});
    } catch (const std::exception& error) {
        return {HttpStatus::failed, std::string{error.what()} + "\n"};
    }
}

// These two return a negative number on failure, and leave the cause in errno.
int bind_endpoint(httplib::Server& server, Address address) {
    // The default is SO_REUSEPORT, with which a second server would quietly share the port.
    server.set_socket_options([](socket_t socket) {
        const int yes = 1;
        ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    if (address.port == 0) return server.bind_to_any_port(to_string(address.ip));
    return server.bind_to_port(to_string(address.ip), address.port) ? address.port : -1;
}

int bind_endpoint(httplib::Server& server, const std::filesystem::path& path) {
    server.set_address_family(AF_UNIX);
    const mode_t usual = ::umask(S_IXUSR | S_IRWXG | S_IRWXO);  // a chmod afterwards would leave a gap
    const bool bound = server.bind_to_port(path.string(), 1);
    ::umask(usual);
    return bound ? 0 : -1;
}

}  // namespace

std::string HttpRequest::parameter(const std::string& name) const {
    const auto found = query.find(name);
    return found != query.end() ? found->second : "";
}

struct HttpServer::Listener {
    httplib::Server server;
    int port = 0;
    std::thread thread;
};

HttpServer::HttpServer(const Endpoint& endpoint, int threads, Handler handler)
    : listener_{std::make_unique<Listener>()} {
    httplib::Server& server = listener_->server;
    server.new_task_queue = [threads] { return new BoundedPool{threads}; };
    server.set_keep_alive_max_count(1).set_keep_alive_timeout(slowest_caller.count());
    server.set_read_timeout(slowest_caller).set_write_timeout(slowest_caller).set_payload_max_length(max_body_bytes);
    const auto serve = [handler = std::move(handler)](const httplib::Request& request, httplib::Response& response) {
        // httplib has no switch for its Brotli, which spends 60 ms and megabytes on one page of metrics.
        const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
        const HttpReply reply = reply_to(request, handler);
        response.status = static_cast<int>(reply.status);
        response.set_content(reply.body, reply.type);
        response.set_header("X-Content-Type-Options", "nosniff");
    };
    const std::string any_path = "/.{0,200}";  // std::regex recurses on each character
    server.Get(any_path, serve).Post(any_path, serve).Patch(any_path, serve);

    listener_->port = std::visit([&](const auto& where) { return bind_endpoint(server, where); }, endpoint);
    if (listener_->port < 0) {
        const int error = errno;
        const auto* address = std::get_if<Address>(&endpoint);
        throw std::system_error{error, std::generic_category(),
                                address != nullptr ? "cannot serve HTTP on " + to_string(*address) : "cannot listen"};
    }
    listener_->thread = std::thread{[&server] { server.listen_after_bind(); }};
    while (!server.is_running()) std::this_thread::yield();  // until then, `stop` would do nothing
}

HttpServer::~HttpServer() {
    listener_->server.stop();
    listener_->thread.join();
}

std::uint16_t HttpServer::port() const { return static_cast<std::uint16_t>(listener_->port); }

std::optional<HttpReply> send_request(const Endpoint& to, const HttpRequest& request, std::chrono::seconds patience) {
    const auto* address = std::get_if<Address>(&to);
    httplib::Client client = address != nullptr ? httplib::Client{to_string(address->ip), address->port}
                                                : httplib::Client{std::get<std::filesystem::path>(to).string(), 1};
    if (address == nullptr) client.set_address_family(AF_UNIX);
    client.set_connection_timeout(patience);
    client.set_read_timeout(patience);
    client.set_write_timeout(patience);
    client.set_url_encode(false);  // the query is encoded below

    httplib::Request sent;
    sent.method = request.method;
    sent.path = request.query.empty()
                    ? request.path
                    : httplib::append_query_params(request.path, {request.query.begin(), request.query.end()});
    sent.body = request.json;
    if (!sent.body.empty()) sent.set_header("Content-Type", "application/json");
    const httplib::Result result = client.send(sent);
    if (!result) return std::nullopt;
    return HttpReply{static_cast<HttpStatus>(result->status), result->body, result->get_header_value("Content-Type")};
}

}  // namespace snake
