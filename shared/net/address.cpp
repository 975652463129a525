#include "shared/net/address.hpp"

#include <arpa/inet.h>
#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>

#include "shared/base/text.hpp"

namespace snake {

std::string to_string(Ip ip) {
    const in_addr raw{htonl(ip.value)};
    std::array<char, INET_ADDRSTRLEN> text{};
    return inet_ntop(AF_INET, &raw, text.data(), text.size());
}

std::string to_string(Address address) { return to_string(address.ip) + ":" + std::to_string(address.port); }

std::optional<Ip> parse_ip(std::string_view dotted) {
    in_addr raw{};
    if (inet_pton(AF_INET, std::string{dotted}.c_str(), &raw) != 1) return std::nullopt;
    return Ip{ntohl(raw.s_addr)};
}

HostAndPort parse_address(std::string_view text) {
    const std::string address = clean_text(text, max_address_characters);  // pasted text brings spaces and line ends
    if (address.starts_with('[') || std::ranges::count(address, ':') > 1) {
        throw std::invalid_argument{quote(address) + " looks like an IPv6 address; the game speaks IPv4 only."};
    }
    const std::size_t colon = address.find(':');
    HostAndPort target{.host = address.substr(0, colon)};
    if (target.host.empty() || target.host.find_first_of(" /") != std::string::npos) {
        throw std::invalid_argument{quote(address) + " is not an address; write HOST or HOST:PORT."};
    }
    if (colon == std::string::npos) return target;

    const char* end = address.data() + address.size();
    const auto parsed = std::from_chars(address.data() + colon + 1, end, target.port);
    if (parsed.ec != std::errc{} || parsed.ptr != end || target.port == 0) {
        throw std::invalid_argument{"The port in " + quote(address) + " must be a number from 1 to 65535."};
    }
    return target;
}

Address resolve(const HostAndPort& target) {
    ENetAddress found{};
    if (enet_address_set_host(&found, target.host.c_str()) != 0) {
        throw std::runtime_error{"Unknown host " + quote(target.host) + ": no IPv4 address was found for it."};
    }
    return {Ip{ntohl(found.host)}, target.port};
}

}  // namespace snake
