#include "shared/net/address.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>

#include <fmt/core.h>

#include "shared/base/sentence.hpp"
#include "shared/base/text.hpp"
#include "shared/net/link.hpp"

namespace snake {
namespace {

constexpr std::uint16_t http_port = 80;

[[noreturn]] void refuse_address(std::string_view address, const char* why, std::string_view path = {}) {
    throw Explained<std::invalid_argument>{why, {{"address", quote(address)}, {"path", quote(path)}}};
}

void read_scheme(std::string_view address, const std::string& scheme, ServerAddress& server) {
    if (scheme == "udp") {
        server.via = Via::udp;
    } else if (scheme == "ws" || scheme == "http") {
        server.via = scheme == "ws" ? Via::websocket : Via::any;
        server.port = http_port;
    } else if (scheme == "wss" || scheme == "https") {
        refuse_address(address,
                       N_("{address} is for browsers: open it in one, or ask the host for the server's own address."));
    } else {
        refuse_address(address,
                       N_("{address} is not a game's address, which may begin with udp://, ws:// or http://."));
    }
}

// Removes an IPv6 address, with its brackets if it has any, and returns it. Empty if the text cannot be one.
std::string_view take_ipv6(std::string_view& text) {
    const bool bracketed = text.starts_with('[');
    const std::string_view ip = take_until(text, "]").substr(bracketed ? 1 : 0);
    if (bracketed != text.starts_with(']')) return {};
    if (bracketed) text.remove_prefix(1);
    const bool plausible = ip.find_first_not_of("0123456789abcdefABCDEF:.") == std::string_view::npos &&
                           (ip.find("::") != std::string_view::npos || std::ranges::count(ip, ':') >= 6);
    return plausible ? ip : std::string_view{};
}

void read_host_and_port(std::string_view address, std::string_view text, ServerAddress& server) {
    if (text.find('@') != std::string_view::npos) {
        refuse_address(address, N_("An address takes no user or password: remove the part up to the @."));
    }
    if (text.starts_with('[') || std::ranges::count(text, ':') > 1) {
        server.host = take_ipv6(text);
    } else {
        server.host = take_until(text, ":");
    }
    if (server.host.empty() || server.host.find(' ') != std::string::npos || !(text.empty() || text.starts_with(':'))) {
        refuse_address(address, N_("{address} is not an address; write HOST, HOST:PORT, [IPV6]:PORT or a link."));
    }
    if (text.empty()) return;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + 1, end, server.port);
    if (parsed.ec != std::errc{} || parsed.ptr != end || server.port == 0) {
        refuse_address(address, N_("The port in {address} must be a number from 1 to 65535."));
    }
}

// What a sentence, a chat program or Markdown may put round a link.
std::string_view unwrapped(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 9> pairs{
        {{"<", ">"}, {"(", ")"}, {"\"", "\""}, {"'", "'"}, {"*", "*"}, {"_", "_"}, {"`", "`"}, {"“", "”"}, {"«", "»"}}};
    for (const auto& [opening, closing] : pairs) {
        const std::size_t end = text.rfind(closing);
        if (text.starts_with(opening) && end != std::string_view::npos && end > opening.size())
            return unwrapped(text.substr(opening.size(), end - opening.size()));
    }
    return text;
}

// Without the page's or the socket's own name, the last slash, or the end of a sentence.
std::string folder_in(std::string_view address, std::string_view path) {
    path = path.substr(0, path.find_last_not_of(".,;:!)/") + 1);
    for (const std::string_view file : {"/play", "/index.html"}) {
        if (path.ends_with(file)) path.remove_suffix(file.size());
    }
    if (std::ranges::any_of(path, [](char letter) { return letter <= ' ' || letter > '~'; }))
        refuse_address(address, N_("{address} has the path {path}, which a link cannot have."), path);
    return std::string{path};
}

// As RFC 5952 has it: the first longest run of two or more zero groups becomes "::".
std::string ipv6_text(Ip ip) {
    std::string text = ":";
    for (const std::uint64_t half : {ip.high, ip.low}) {
        for (const unsigned shift : {48U, 32U, 16U, 0U}) text += fmt::format("{:x}:", (half >> shift) & 0xFFFFU);
    }
    for (std::string_view zeros = ":0:0:0:0:0:0:0:0:"; zeros != ":0:"; zeros.remove_suffix(2)) {
        if (const std::size_t at = text.find(zeros); at != std::string::npos) {
            text.replace(at, zeros.size(), "::");
            break;
        }
    }
    if (!text.ends_with("::")) text.pop_back();
    return text.starts_with("::") ? text : text.substr(1);
}

}  // namespace

Subnet subnet_of(Ip ip, int bits) {
    const int cleared = address_bits(ip) - bits;
    const auto clear_low = [](std::uint64_t half, int count) {
        return count >= 64 ? 0 : half & (~std::uint64_t{0} << static_cast<unsigned>(std::max(count, 0)));
    };
    return {{clear_low(ip.high, cleared - 64), clear_low(ip.low, cleared)}, bits};
}

bool Subnet::contains(Ip other) const { return other.is_v4() == ip.is_v4() && subnet_of(other, bits) == *this; }

std::string to_string(Ip ip) {
    if (!ip.is_v4()) return ipv6_text(ip);
    const auto byte = [&](unsigned shift) { return (ip.v4() >> shift) & 0xFFU; };
    return fmt::format("{}.{}.{}.{}", byte(24), byte(16), byte(8), byte(0));
}

std::string to_string(Address address) {
    const std::string ip = to_string(address.ip);
    return fmt::format("{}:{}", address.ip.is_v4() ? ip : "[" + ip + "]", address.port);
}

std::string to_string(Subnet subnet) {
    return to_string(subnet.ip) + (subnet.bits < address_bits(subnet.ip) ? fmt::format("/{}", subnet.bits) : "");
}

std::string link_to(Address server) { return "http://" + to_string(server) + "/"; }

ServerAddress parse_address(std::string_view text) {
    const std::string address = clean_text(text, max_address_characters);  // pasted text brings spaces and line ends
    const std::string mended = with_plain_hash(unwrapped(address));
    std::string_view rest = mended;

    ServerAddress server;
    if (const std::size_t end = rest.find("://"); end < rest.find_first_of("/#")) {
        read_scheme(address, fold_text(rest.substr(0, end)), server);
        rest.remove_prefix(end + 3);
    }
    read_host_and_port(address, take_until(rest, "/?#"), server);
    server.path = folder_in(address, take_until(rest, "?#"));
    if (!server.path.empty()) {  // it is behind a proxy, which carries no UDP
        if (server.via == Via::udp)
            refuse_address(address, N_("{address} has a path, and an address for UDP has none."));
        server.via = Via::websocket;
    }
    read_fragment(rest, server);
    return server;
}

}  // namespace snake
