#include "shared/platform/websocket/site.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <sodium.h>
#include <zlib.h>

#include "shared/platform/files.hpp"
#include "shared/platform/network.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {
namespace {

constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "manifest-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

constexpr const char* no_page_text =
    "This Glitch Snake server is running, but has no page for browsers. The desktop game can join it at this address.\n"
    "Its host can build the page with ./run build web, and then start the server again.\n";

// Empty for a kind of file that no page has.
std::string content_type(const std::filesystem::path& file) {
    static const std::map<std::string, std::string> types{
        {".bin", "application/octet-stream"},
        {".css", "text/css; charset=utf-8"},
        {".data", "application/octet-stream"},
        {".html", "text/html; charset=utf-8"},
        {".ico", "image/x-icon"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".png", "image/png"},
        {".svg", "image/svg+xml"},
        {".txt", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".webmanifest", "application/manifest+json"},
        {".woff2", "font/woff2"},
    };
    const auto found = types.find(file.extension().string());
    return found != types.end() ? found->second : "";
}

std::string gzip(std::string content) {
    constexpr int gzip_window_bits = MAX_WBITS + 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window_bits, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
        throw std::bad_alloc{};
    }
    std::string packed(deflateBound(&stream, content.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(content.data());
    stream.avail_in = static_cast<uInt>(content.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return packed.substr(0, stream.total_out);
}

std::string content_hash(const std::string& content) {
    std::array<std::uint8_t, crypto_generichash_BYTES_MIN> digest{};
    crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const std::uint8_t*>(content.data()),
                       content.size(), nullptr, 0);
    return to_hex(digest);
}

bool accepts_gzip(const HttpRequest& request) {
    const std::string header = ascii_lower(request.header("accept-encoding"));
    for (std::string_view codings = header; !codings.empty();) {
        std::string_view coding = take_item(codings, ',');
        if (take_item(coding, ';') != "gzip") continue;
        return coding.empty() || coding.find_first_of("123456789") != std::string_view::npos;  // q=0 refuses it
    }
    return false;
}

// The HOST or HOST:PORT of a URL or a Host header, in the form that browsers send.
std::string authority_of(std::string_view url) {
    if (const std::size_t scheme = url.find("://"); scheme != std::string_view::npos) url.remove_prefix(scheme + 3);
    url = url.substr(0, url.find_first_of("/?#"));
    if (url.ends_with(":80") || url.ends_with(":443")) url = url.substr(0, url.rfind(':'));
    return ascii_lower(url);
}

// Some proxies add the caller's port, as in 192.0.2.7:4711 or [2001:db8::7]:4711.
std::optional<Ip> forwarded_ip(std::string_view text) {
    if (text.starts_with('[')) return parse_ip(text.substr(1, text.find(']') - 1));
    return parse_ip(std::ranges::count(text, ':') == 1 ? text.substr(0, text.find(':')) : text);
}

}  // namespace

Page::Page(const std::filesystem::path& folder) {
    std::error_code error;
    const std::filesystem::directory_iterator entries{folder, error};
    if (error) throw std::system_error{error, "cannot read the page in " + folder.string()};
    std::size_t bytes = 0;
    for (const auto& entry : entries) {
        const std::string name = entry.path().filename().string();
        const std::string type = content_type(name);
        if (type.empty() || name.starts_with('.') || entry.is_symlink() || !entry.is_regular_file()) continue;
        bytes += entry.file_size();
        if (files_.size() == most_files || bytes > most_bytes) {
            throw std::runtime_error{fmt::format("the page in {} is too large: at most {} files and {} MiB",
                                                 folder.string(), most_files, most_bytes >> 20U)};
        }
        const std::string content = read_file(entry.path(), most_bytes);
        files_["/" + name] = {type, content, gzip(content), content_hash(content)};
    }
    if (!files_.contains("/index.html")) throw std::runtime_error{"there is no index.html in " + folder.string()};
}

HttpReply Page::answer(const HttpRequest& request) const {
    if (request.method != "GET" && request.method != "HEAD") {
        return {.status = HttpStatus::wrong_method, .body = "Use GET.\n", .headers = {{"allow", "GET, HEAD"}}};
    }
    const auto found = files_.find(request.path == "/" ? "/index.html" : request.path);
    if (found == files_.end()) {
        if (!empty()) return {HttpStatus::not_found, "There is no such file. The game is at /.\n"};
        return {request.path == "/" ? HttpStatus::ok : HttpStatus::not_found, no_page_text};
    }

    const File& file = found->second;
    const bool gzipped = accepts_gzip(request);
    const std::string tag = fmt::format(R"("{}{}")", file.hash, gzipped ? "-gzip" : "");
    HttpReply reply{.type = file.type,
                    .headers = {{"cache-control", "no-cache"},  // keep it, but check the ETag before each use
                                {"content-security-policy", content_security_policy},
                                {"etag", tag},
                                {"referrer-policy", "no-referrer"},
                                {"vary", "Accept-Encoding"},
                                {"x-uncompressed-length", std::to_string(file.content.size())}}};
    if (request.header("if-none-match").find(tag) != std::string::npos) {
        reply.status = HttpStatus::not_modified;
        return reply;
    }
    if (gzipped) reply.headers["content-encoding"] = "gzip";
    reply.shared_body = gzipped ? file.gzipped : file.content;
    return reply;
}

bool Site::allows_origin(const HttpRequest& request) const {
    if (!request.headers.contains("origin")) return true;
    const std::string origin = authority_of(request.header("origin"));
    return !origin.empty() && (origin == authority_of(request.header("host")) || origin == authority_of(public_url));
}

// Each proxy appends the address that called it. So the list is read from its end, and only while proxies that we
// trust wrote it: the rest is whatever the caller chose to send.
Ip Site::caller(Ip socket_peer, const HttpRequest& request) const {
    const std::string header = request.header("x-forwarded-for");
    std::vector<std::string_view> hops;
    for (std::string_view list = header; !list.empty();) hops.push_back(take_item(list, ','));

    Ip ip = socket_peer;
    const auto trusts = [&](const Subnet& proxy) { return proxy.contains(ip); };
    for (; !hops.empty() && std::ranges::any_of(trusted_proxies, trusts); hops.pop_back()) {
        const std::optional<Ip> reported = forwarded_ip(hops.back());
        if (!reported) break;
        ip = *reported;
    }
    return ip;
}

}  // namespace snake
