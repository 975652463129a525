// Calls one HTTP server, a request at a time, and keeps the connection if the server does. It follows no redirect.
#pragma once

#include <vector>

#include "shared/base/time.hpp"
#include "shared/platform/http/http.hpp"

namespace snake {

class HttpClient {
public:
    // A reply, or why there is none.
    using Outcome = std::variant<HttpReply, std::string>;

    // The server is at the first of `endpoints` that takes a connection. `host` is for the header of that name.
    HttpClient(std::vector<Endpoint> endpoints, std::string host, std::size_t max_reply_bytes);
    HttpClient(const HttpClient&) = delete;
    HttpClient& operator=(const HttpClient&) = delete;
    ~HttpClient();

    // Never blocks. It abandons the request before, if that is still under way.
    void send(const HttpRequest& request);

    // The request makes progress only in here. None if it is still under way at `until`.
    std::optional<Outcome> await(Time until);

    // Closes the connection of a request that is under way, so that its reply cannot pass for a later one's.
    void abandon();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace snake
