#include "shared/platform/network.hpp"

#include <charconv>

#include "socket_headers.hpp"  // in the folder of this system

namespace snake {

Ip ipv6(const IpBytes& bytes) {
    Ip ip{0, 0};
    for (const std::uint8_t byte : bytes) ip = {(ip.high << 8U) | (ip.low >> 56U), (ip.low << 8U) | byte};
    return ip;
}

IpBytes bytes_of(Ip ip) {
    IpBytes bytes{};
    for (std::size_t index = 0; index < bytes.size(); ++index)
        bytes[index] = static_cast<std::uint8_t>((index < 8 ? ip.high : ip.low) >> (56 - (index % 8 * 8)));
    return bytes;
}

std::optional<Ip> parse_ipv4(std::string_view text) {
    const std::optional<Ip> ip = parse_ip(text);
    return ip && ip->is_v4() ? ip : std::nullopt;
}

std::optional<Ip> parse_ip(std::string_view text) {
    const std::string terminated{text};
    if (text.find('\0') != std::string_view::npos) return std::nullopt;
    if (in_addr v4{}; ::inet_pton(AF_INET, terminated.c_str(), &v4) == 1) return ipv4(ntohl(v4.s_addr));
    if (IpBytes v6{}; ::inet_pton(AF_INET6, terminated.c_str(), v6.data()) == 1) return ipv6(v6);
    return std::nullopt;
}

std::string host_name() {
    std::array<char, 256> name{};
    ::gethostname(name.data(), sizeof name - 1);
    return name.data();
}

std::optional<Subnet> parse_subnet(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::optional<Ip> ip = parse_ip(text.substr(0, slash));
    if (!ip) return std::nullopt;
    int bits = address_bits(*ip);
    if (slash != std::string_view::npos) {
        const char* end = text.data() + text.size();
        const auto parsed = std::from_chars(text.data() + slash + 1, end, bits);
        if (parsed.ec != std::errc{} || parsed.ptr != end || bits < 1 || bits > address_bits(*ip)) return std::nullopt;
    }
    return subnet_of(*ip, bits);
}

}  // namespace snake
