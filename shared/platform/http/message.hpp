// HTTP requests and replies as plain values.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace snake {

inline constexpr std::size_t max_http_header_bytes = 16'384;  // with the URL
inline constexpr std::size_t max_http_body_bytes = 4096;      // of a request

enum class HttpStatus : std::uint16_t {
    ok = 200,
    found = 302,
    not_modified = 304,
    bad_request = 400,
    forbidden = 403,
    not_found = 404,
    wrong_method = 405,
    body_too_large = 413,
    upgrade_required = 426,
    too_many_requests = 429,
    header_too_large = 431,
    failed = 500,
    unavailable = 503,
};

// By name, in lower case. The values of a repeated header are joined by commas.
using HttpHeaders = std::map<std::string, std::string>;

struct HttpRequest {
    std::string method = "GET";
    std::string path;
    std::map<std::string, std::string> query;
    std::string json;  // the body
    HttpHeaders headers;

    // Both are empty if there is none.
    [[nodiscard]] std::string parameter(const std::string& name) const;
    [[nodiscard]] std::string header(const std::string& name) const;

    // The target is the path and query as they stand in the request line, with the query percent-encoded.
    [[nodiscard]] std::string target() const;
    void set_target(std::string_view text);
};

struct HttpReply {
    HttpStatus status = HttpStatus::ok;
    std::string body;
    std::string type = "text/plain; charset=utf-8";
    HttpHeaders headers;
    std::string_view shared_body;  // if set, it is sent uncopied in place of `body`, and must outlive the server
};

std::string ascii_lower(std::string_view text);

// Removes the text up to the next `separator`, and returns it without the blanks around it.
std::string_view take_item(std::string_view& list, char separator);

}  // namespace snake
