#include "shared/platform/port_mapper.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include "shared/platform/network.hpp"

namespace snake {
namespace {

constexpr int discovery_milliseconds = 2000;
constexpr int public_ports_tried = 8;  // another machine at home may have the first
constexpr int port_taken = 718;        // UPnP's error codes
constexpr int only_permanent_leases = 725;

constexpr Subnet loopback_subnet{ipv4(0x7F000000), 8};

// False for the private ranges, and for 100.64.0.0/10, which providers use behind a shared NAT.
bool is_public(Ip ip) {
    constexpr std::array hidden{Subnet{ipv4(0), 8},           Subnet{ipv4(0x0A000000), 8},
                                Subnet{ipv4(0x64400000), 10}, loopback_subnet,
                                Subnet{ipv4(0xA9FE0000), 16}, Subnet{ipv4(0xAC100000), 12},
                                Subnet{ipv4(0xC0000000), 24}, Subnet{ipv4(0xC0A80000), 16}};
    return std::ranges::none_of(hidden, [&](const Subnet& subnet) { return subnet.contains(ip); });
}

// The router and what it forwards to us. Every call blocks, and throws std::runtime_error with sentences for the host.
class Router {
public:
    explicit Router(const PortMapper::Request& request) : request_{request} {}
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;

    ~Router() {
        remove_mappings();
        FreeUPNPUrls(&urls_);
    }

    // Makes the mappings or renews them, and returns the public address.
    Address forward() {
        if (urls_.controlURL == nullptr) discover();
        const Ip ip = public_ip();
        int error = add_mappings();
        for (int tries = 1; error == port_taken && tries < public_ports_tried && public_port_ < UINT16_MAX; ++tries) {
            remove_mappings();
            ++public_port_;
            error = add_mappings();
        }
        if (error == UPNPCOMMAND_SUCCESS) return {ip, public_port_};
        const char* cause = strupnperror(error);
        fail(N_("The router refused to forward the port ({cause}). Forward UDP and TCP port {port} in the router's "
                "settings, or use a tunnel."),
             cause != nullptr ? cause : std::to_string(error));
    }

private:
    [[noreturn]] void fail(const char* why, const std::string& cause = "") const {
        throw Explained<std::runtime_error>{why,
                                            {{"cause", cause}, {"address", cause}, {"port", request_.server.port}}};
    }

    void discover() {
        const Ip bound = request_.server.ip;
        if (loopback_subnet.contains(bound)) {
            fail(N_("The server listens only on {address}, which no router can reach."), to_string(bound));
        }
        const std::string bound_text = to_string(bound);
        constexpr std::array<const char*, 3> gateways{"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                                      "urn:schemas-upnp-org:device:InternetGatewayDevice:2", nullptr};
        constexpr int no_ipv6 = 0;
        constexpr unsigned char multicast_hops = 2;
        constexpr int all_types_at_once = 1;
        int error = 0;
        const std::unique_ptr<UPNPDev, decltype(&freeUPNPDevlist)> devices{
            upnpDiscoverDevices(gateways.data(), discovery_milliseconds, bound == any_ip ? nullptr : bound_text.c_str(),
                                nullptr, UPNP_LOCAL_PORT_ANY, no_ipv6, multicast_hops, &error, all_types_at_once),
            freeUPNPDevlist};
        std::array<char, 64> own{};
#if MINIUPNPC_API_VERSION >= 18
        UPNP_GetValidIGD(devices.get(), &urls_, &device_, own.data(), own.size(), nullptr, 0);
#else
        UPNP_GetValidIGD(devices.get(), &urls_, &device_, own.data(), own.size());
#endif
        if (urls_.controlURL == nullptr || *service() == '\0') {
            fail(
                N_("No router answered: its UPnP may be switched off. Forward UDP and TCP port {port} in the router's "
                   "settings, or use a tunnel."));
        }
        own_ip_ = bound == any_ip ? own.data() : bound_text;
    }

    Ip public_ip() {
        std::array<char, 64> text{};
        const int error = UPNP_GetExternalIPAddress(urls_.controlURL, service(), text.data());
        if (error == UPNPCOMMAND_HTTP_ERROR) fail(N_("The router has stopped answering."));
        const Ip ip = parse_ipv4(text.data()).value_or(any_ip);
        if (is_public(ip)) return ip;
        // Some routers report no address at all when theirs is private.
        fail(ip == any_ip ? N_("The router has no public address: it is offline, or behind your provider's shared NAT "
                               "or a second router. Use a tunnel.")
                          : N_("The router has no public address (it has {address}): it is behind your provider's "
                               "shared NAT or a second router. Use a tunnel."),
             to_string(ip));
    }

    // Returns UPnP's error code.
    int add_mappings() {
        for (const std::string protocol : {"UDP", "TCP"}) {
            if (protocol == "TCP" && !request_.tcp) continue;
            const auto add_for = [&](std::chrono::seconds lease) {
                return UPNP_AddPortMapping(
                    urls_.controlURL, service(), public_port().c_str(), std::to_string(request_.server.port).c_str(),
                    own_ip_.c_str(), "Glitch Snake", protocol.c_str(), nullptr, std::to_string(lease.count()).c_str());
            };
            const auto add = [&] {
                const int refusal = add_for(request_.lease);
                return refusal == only_permanent_leases ? add_for({}) : refusal;
            };
            int error = add();
            if (error == port_taken && leads_here(protocol)) {  // some routers cannot renew a mapping
                remove_mapping(protocol);
                error = add();
            }
            if (error == port_taken) std::erase(mapped_, protocol);  // it is another machine's now
            if (error != UPNPCOMMAND_SUCCESS) return error;
            if (std::ranges::find(mapped_, protocol) == mapped_.end()) mapped_.push_back(protocol);
        }
        return UPNPCOMMAND_SUCCESS;
    }

    [[nodiscard]] bool leads_here(const std::string& protocol) const {
        std::array<char, 16> ip{};  // miniupnpc sets these two sizes
        std::array<char, 6> port{};
        const int error =
            UPNP_GetSpecificPortMappingEntry(urls_.controlURL, service(), public_port().c_str(), protocol.c_str(),
                                             nullptr, ip.data(), port.data(), nullptr, nullptr, nullptr);
        return error == UPNPCOMMAND_SUCCESS && own_ip_ == ip.data() &&
               std::to_string(request_.server.port) == port.data();
    }

    void remove_mapping(const std::string& protocol) const {
        UPNP_DeletePortMapping(urls_.controlURL, service(), public_port().c_str(), protocol.c_str(), nullptr);
    }

    void remove_mappings() {
        for (const std::string& protocol : std::exchange(mapped_, {})) remove_mapping(protocol);
    }

    [[nodiscard]] const char* service() const { return device_.first.servicetype; }
    [[nodiscard]] std::string public_port() const { return std::to_string(public_port_); }

    PortMapper::Request request_;
    UPNPUrls urls_{};
    IGDdatas device_{};
    std::string own_ip_;
    std::uint16_t public_port_ = request_.server.port;
    std::vector<std::string> mapped_;  // protocols
};

// A router that fails is forgotten, and looked for again: after a restart it may answer at another port.
PortMapping forward_ports(std::optional<Router>& router, const PortMapper::Request& request) {
    for (bool known = router.has_value();; known = false) {
        try {
            return {PortMapping::State::open, (known ? *router : router.emplace(request)).forward()};
        } catch (const std::runtime_error& error) {
            router.reset();
            if (!known) return {.state = PortMapping::State::failed, .problem = sentence_of(error)};
        }
    }
}

}  // namespace

PortMapper::PortMapper(Request request, std::function<void(const PortMapping&)> on_change)
    : request_{request}, on_change_{std::move(on_change)}, thread_{std::bind_front(&PortMapper::run, this)} {}

void PortMapper::set_open(bool open) {
    const std::scoped_lock lock{mutex_};
    if (open == (status_.state != PortMapping::State::off)) return;
    status_ = {open ? PortMapping::State::asking : PortMapping::State::off};
    changed_ = true;
    wake_.notify_one();
}

PortMapping PortMapper::status() const {
    const std::scoped_lock lock{mutex_};
    return status_;
}

void PortMapper::run(const std::stop_token& stop) {
    std::optional<Router> router;
    std::unique_lock lock{mutex_};
    while (!stop.stop_requested()) {
        const bool wanted = status_.state != PortMapping::State::off;
        changed_ = false;
        lock.unlock();
        if (!wanted) router.reset();
        const PortMapping outcome = wanted ? forward_ports(router, request_) : PortMapping{};
        lock.lock();
        if (!changed_ && !stop.stop_requested() && std::exchange(status_, outcome) != outcome && on_change_) {
            lock.unlock();
            on_change_(outcome);
            lock.lock();
        }
        wake_.wait_for(lock, stop, request_.lease / 4, [&] { return changed_; });
    }
    lock.unlock();  // removing the mappings blocks
}

}  // namespace snake
