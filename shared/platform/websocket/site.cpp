#include "shared/platform/websocket/site.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>
#include <sodium.h>
#include <zlib.h>

#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/network.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {
namespace {

constexpr std::string_view preview_attribute = R"(content="preview.png")";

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
        {".mo", "application/x-gettext-translation"},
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
    std::string packed(deflateBound(&stream, static_cast<uInt>(content.size())), '\0');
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

// The page's inline script, if it has one, is allowed by its hash. Firefox 115 holds a dialog's form to form-action.
std::string content_security_policy(std::string_view index) {
    constexpr std::string_view opening = "<script>";
    std::string inline_script;
    if (const std::size_t start = index.find(opening); start != std::string_view::npos) {
        index.remove_prefix(start + opening.size());
        const std::string_view script = index.substr(0, index.find("</script>"));
        std::array<std::uint8_t, crypto_hash_sha256_BYTES> digest{};
        crypto_hash_sha256(digest.data(), reinterpret_cast<const std::uint8_t*>(script.data()), script.size());
        std::array<char, 2 * sizeof digest> text{};
        sodium_bin2base64(text.data(), text.size(), digest.data(), digest.size(), sodium_base64_VARIANT_ORIGINAL);
        inline_script = fmt::format(" 'sha256-{}'", text.data());
    }
    return fmt::format(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'{}; style-src 'self'; img-src 'self'; "
        "font-src 'self'; manifest-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'",
        inline_script);
}

// Percent-encodes what could end a header or an attribute. What is already encoded stays as it is.
std::string escape_link(std::string_view link) {
    std::string escaped;
    for (const char letter : link) {
        const bool safe = letter > ' ' && letter <= '~' && letter != '"' && letter != '<' && letter != '>';
        escaped += safe ? std::string{letter} : percent_encode({&letter, 1});
    }
    return escaped;
}

// Without its query, its fragment and its last slash.
std::string_view folder_of(std::string_view url) {
    url = url.substr(0, url.find_first_of("?#"));
    if (url.ends_with("/index.html")) url = url.substr(0, url.rfind('/'));
    return url.substr(0, url.find_last_not_of('/') + 1);
}

// As in "/snake". Empty for a URL at the root of its host.
std::string sub_path_of(std::string_view url) {
    url = folder_of(url);
    const std::size_t path = url.find('/', url.find("://") + 3);
    return path == std::string_view::npos ? "" : percent_decode(url.substr(path));
}

HttpReply redirect_to(std::string_view link) {
    return {.status = HttpStatus::found, .headers = {{"location", escape_link(link)}}};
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

bool is_loopback(Ip ip) { return Subnet{ipv4(0x7F000000), 8}.contains(ip) || ip == Ip{0, 1}; }

// A proxy or a tunnel on this machine calls from loopback too, but adds a header or passes on the name that was called.
bool comes_from_this_machine(Ip socket_peer, const HttpRequest& request) {
    for (const char* header :
         {"forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"}) {
        if (request.headers.contains(header)) return false;
    }
    const std::string host = ascii_lower(request.header("host"));
    const std::optional<Ip> ip = forwarded_ip(host);
    const bool named_so = ("." + host.substr(0, host.find(':'))).ends_with(".localhost");
    return is_loopback(socket_peer) && (ip ? is_loopback(*ip) || *ip == any_ip : named_so);
}

}  // namespace

Page::File::File(std::string content_type, std::string bytes)
    : type{std::move(content_type)}, content{std::move(bytes)}, gzipped{gzip(content)}, hash{content_hash(content)} {}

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
        files_.try_emplace("/" + name, type, read_file(entry.path(), most_bytes));
    }
    if (!files_.contains("/index.html")) throw std::runtime_error{"there is no index.html in " + folder.string()};
    std::string names;
    for (const auto& [path, file] : files_) {
        names += path.substr(1) + "\n";
        version_ = content_hash(version_ + path + file.hash);
    }
    files_.try_emplace("/files.txt", content_type("files.txt"), names);
    policy_ = content_security_policy(files_.at("/index.html").content);
}

HttpReply Page::answer(const HttpRequest& request, const std::string& link) const {
    if (request.method != "GET" && request.method != "HEAD") {
        return {.status = HttpStatus::wrong_method, .body = "Use GET.\n", .headers = {{"allow", "GET, HEAD"}}};
    }
    const auto found = files_.find(request.path == "/" ? "/index.html" : request.path);
    if (found == files_.end()) {
        if (!empty()) return {HttpStatus::not_found, "There is no such file. The game is at /.\n"};
        return {request.path == "/" ? HttpStatus::ok : HttpStatus::not_found, no_page_text};
    }

    const File& file = found->second;
    const std::size_t preview =
        found->first == "/index.html" ? file.content.find(preview_attribute) : std::string::npos;
    if (preview == std::string::npos || link.empty()) return reply_with(file, request);
    std::string content = file.content;
    content.insert(preview + preview_attribute.find('"') + 1, escape_link(link));
    const File addressed{file.type, content};
    HttpReply reply = reply_with(addressed, request);
    reply.body = std::exchange(reply.shared_body, {});
    return reply;
}

// A browser keeps the file, and checks its ETag before each use. Without `private`, Cloudflare tells it to keep scripts
// for four hours, and an old game.js would meet a new game.wasm.
HttpReply Page::reply_with(const File& file, const HttpRequest& request) const {
    const bool gzipped = accepts_gzip(request);
    const std::string tag = fmt::format(R"("{}{}")", file.hash, gzipped ? "-gzip" : "");
    HttpReply reply{.type = file.type,
                    .headers = {{"cache-control", "private, no-cache"},
                                {"content-security-policy", policy_},
                                {"etag", tag},
                                {"referrer-policy", "no-referrer"},
                                {"vary", "Accept-Encoding"},
                                {"x-page-version", version_},
                                {"x-uncompressed-length", std::to_string(file.content.size())}}};
    if (request.header("if-none-match").find(tag) != std::string::npos) {
        reply.status = HttpStatus::not_modified;
        return reply;
    }
    if (gzipped) reply.headers["content-encoding"] = "gzip";
    reply.shared_body = gzipped ? file.gzipped : file.content;
    return reply;
}

std::string Site::local_path(std::string_view path) const {
    if (const std::string folder = sub_path_of(public_url); path.starts_with(folder + "/"))
        path.remove_prefix(folder.size());
    while (path.starts_with("//")) path.remove_prefix(1);
    return std::string{path};
}

HttpReply Site::answer(HttpRequest request) const {
    // Some chat programs escape a link's '#', which makes its room a part of the path.
    if (const std::size_t sign = request.path.find('#'); sign != std::string::npos) {
        const std::string folder = sub_path_of(public_url);
        const bool lacks_slash = !folder.empty() && request.path.substr(0, sign) == folder;
        return redirect_to((lacks_slash ? folder + "/" : "./") + request.path.substr(sign));
    }
    if (!request.path.empty() && request.path == sub_path_of(public_url)) return redirect_to(request.path + "/");

    std::string link{folder_of(public_url)};
    if (const std::string host = request.header("host"); link.empty() && !host.empty()) {
        link = (request.header("x-forwarded-proto") == "https" ? "https://" : "http://") + host;
    }
    request.path = local_path(request.path);
    return page.answer(request, link.empty() ? link : link + "/");
}

HttpReply Site::invitation(Address bind, Ip socket_peer, const HttpRequest& request) const {
    const auto reply = [](HttpStatus status, const std::string& line) {
        return HttpReply{.status = status, .body = line + "\n", .headers = {{"cache-control", "no-store"}}};
    };
    if (!public_url.empty()) return reply(HttpStatus::ok, std::string{folder_of(public_url)} + "/");
    if (!comes_from_this_machine(socket_peer, request))
        return reply(HttpStatus::forbidden, "The server tells its address only to its own machine.");
    const Address best = reachable_addresses(bind).front();
    if (in_container() || is_loopback(best.ip))
        return reply(HttpStatus::not_found, "The server knows no address at which others can reach it.");
    return reply(HttpStatus::ok, link_to(best));
}

bool Site::allows_origin(const HttpRequest& request) const {
    if (!request.headers.contains("origin")) return true;
    const std::string origin = authority_of(request.header("origin"));
    return !origin.empty() && (origin == authority_of(request.header("host")) || origin == authority_of(public_url));
}

bool Site::trusts(Ip proxy) const {
    return std::ranges::any_of(trusted_proxies, [&](const Subnet& subnet) { return subnet.contains(proxy); });
}

// Each proxy appends the address that called it. So the list is read from its end, and only while proxies that we
// trust wrote it: the rest is whatever the caller chose to send.
Ip Site::caller(Ip socket_peer, const HttpRequest& request) const {
    const std::string header = request.header("x-forwarded-for");
    std::vector<std::string_view> hops;
    for (std::string_view list = header; !list.empty();) hops.push_back(take_item(list, ','));

    Ip ip = socket_peer;
    for (; !hops.empty() && trusts(ip); hops.pop_back()) {
        const std::optional<Ip> reported = forwarded_ip(hops.back());
        if (!reported) break;
        ip = *reported;
    }
    return ip;
}

}  // namespace snake
