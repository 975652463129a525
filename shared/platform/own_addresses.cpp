// Which of this machine's addresses to give to friends.
#include <cstdlib>
#include <filesystem>
#include <map>
#include <ranges>
#include <tuple>

#include "shared/platform/network.hpp"

namespace snake {

// Docker, Hyper-V and the like add networks that have no default route. One with no broadcast address is usually a
// VPN, which guests in the same room are not on.
std::vector<Address> reachable_addresses(Address bind) {
    if (bind.ip != any_ip) return {bind};
    std::multimap<std::tuple<bool, bool, std::optional<std::uint32_t>>, Ip> ranked;
    for (const Interface& one : network_interfaces())
        ranked.emplace(std::tuple{!one.default_route, !one.broadcast, one.default_route}, one.ip);
    std::vector<Address> addresses;
    for (const Ip ip : ranked | std::views::values) addresses.push_back({ip, bind.port});
    if (addresses.empty()) addresses.push_back({loopback_ip, bind.port});
    return addresses;
}

// By the marks of Docker, of Podman and systemd-nspawn, of Kubernetes, and of WSL.
bool in_container() {
    std::error_code unknown;
    return std::filesystem::exists("/.dockerenv", unknown) || std::getenv("container") != nullptr ||
           std::getenv("KUBERNETES_SERVICE_HOST") != nullptr || std::getenv("WSL_DISTRO_NAME") != nullptr;
}

}  // namespace snake
