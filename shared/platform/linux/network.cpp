#include "shared/platform/network.hpp"

#include <ifaddrs.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <memory>
#include <sstream>

#include "shared/platform/linux/socket_headers.hpp"
#include "shared/platform/tcp.hpp"
#include "shared/platform/waker.hpp"

namespace snake {
namespace {

std::uint32_t ipv4_in(const sockaddr* raw) { return ntohl(reinterpret_cast<const sockaddr_in*>(raw)->sin_addr.s_addr); }

// The lowest metric of each interface that has one.
std::map<std::string, std::optional<std::uint32_t>> default_routes() {
    std::map<std::string, std::optional<std::uint32_t>> metrics;
    std::ifstream table{"/proc/net/route"};
    for (std::string line; std::getline(table, line);) {
        std::string name;
        std::string unused;
        std::uint32_t metric = 0;
        std::string mask;
        std::istringstream{line} >> name >> unused >> unused >> unused >> unused >> unused >> metric >> mask;
        if (mask == "00000000") metrics.emplace(name, metric);  // the table is sorted by metric
    }
    return metrics;
}

}  // namespace

void close_socket(int number) { ::close(number); }

std::vector<Interface> network_interfaces(Carrier carrier) {
    const unsigned needed = carrier == Carrier::required ? IFF_RUNNING : IFF_UP;
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) return {};
    const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owner{first, &::freeifaddrs};
    auto routes = default_routes();
    std::vector<Interface> interfaces;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        const bool usable = (each->ifa_flags & needed) != 0 && (each->ifa_flags & IFF_LOOPBACK) == 0;
        if (!usable || each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
        Interface& found = interfaces.emplace_back(Interface{ipv4(ipv4_in(each->ifa_addr))});
        found.default_route = routes[each->ifa_name];
        if ((each->ifa_flags & IFF_BROADCAST) != 0) found.broadcast = ipv4(found.ip.v4() | ~ipv4_in(each->ifa_netmask));
    }
    return interfaces;
}

void tcp::prepare_listener(int socket) {
    set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    // A Unix socket's file gets this mode when it is bound. A chmod afterwards would leave a gap.
    ::fchmod(socket, S_IRUSR | S_IWUSR);
}

void tcp::ack_at_once(int socket) { set_option(socket, IPPROTO_TCP, TCP_QUICKACK, 1); }
void tcp::limit_unsent(int socket, int bytes) { set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, bytes); }

bool tcp::has_unsent(int socket) {
    int unsent = 0;
    ::ioctl(socket, SIOCOUTQNSD, &unsent);
    return unsent > 0;
}

Waker::Waker() : event_{::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "cannot make an eventfd"} {}

void Waker::wake() const { ::eventfd_write(event_.number(), 1); }

void Waker::reset() const {
    eventfd_t wakes = 0;
    ::eventfd_read(event_.number(), &wakes);
}

}  // namespace snake
