#include "tests/support/fleet_proxy.hpp"

namespace snake {
namespace {

// A /24 of loopback that no other test is likely to have, and a port below those that the system hands out.
Address random_network() {
    std::random_device random;
    return {ipv4(0x7F80'0000U | (random() & 0x3F'FF00U)), static_cast<std::uint16_t>(20'000 + (random() % 10'000))};
}

}  // namespace

bool lacks_fleet_proxy() {
    using std::filesystem::exists;
    return !exists("/usr/sbin/dnsmasq") ||
           !(exists("/usr/sbin/nginx") || exists(SNAKE_SOURCE_DIR "/build/daemons/usr/sbin/nginx"));
}

FleetProxy::FleetProxy(const std::vector<std::string>& names) : network_{random_network()} {
    const std::string network = to_string(network_.ip);
    std::vector<std::string> command{SNAKE_SOURCE_DIR "/tests/support/agones_proxy.sh", folder_.path().string(),
                                     network.substr(0, network.rfind('.')), std::to_string(network_.port)};
    command.insert(command.end(), names.begin(), names.end());
    process_.emplace(command);
    await_true("nginx to listen", [&] { return std::filesystem::exists(folder_ / "nginx.pid"); });
}

}  // namespace snake
