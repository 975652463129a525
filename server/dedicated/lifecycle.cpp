#include "server/dedicated/lifecycle.hpp"

#include <csignal>
#include <cstdlib>

#include <fmt/format.h>

#include "server/dedicated/admin_socket.hpp"
#include "server/dedicated/agones.hpp"
#include "server/dedicated/routes.hpp"
#include "shared/platform/enet/udp_listener.hpp"

namespace snake {
namespace {

constexpr int http_threads = 32;  // a slow or idle caller holds one, and /healthz must not wait behind a few
constexpr std::chrono::seconds log_patience{2};
constexpr int game_ended_signal = SIGUSR1;

// Every later thread inherits the block, so these signals reach only `sigwait`, and no handler is needed.
sigset_t take_over_signals() {
    sigset_t signals{};
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, game_ended_signal}) sigaddset(&signals, number);

    // A closed log pipe or a limit on file sizes is a failed write, not the end of the game.
    sigset_t blocked = signals;
    for (const int number : {SIGPIPE, SIGXFSZ}) sigaddset(&blocked, number);
    ::pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
    return signals;
}

void await_stop(const sigset_t& signals, DedicatedServer& dedicated) {
    int number = 0;
    while (::sigwait(&signals, &number) == 0 && number == SIGHUP) {
        try {
            dedicated.reload();
        } catch (const ConfigError&) {
            continue;  // it is in the log
        }
    }
    if (number != game_ended_signal)
        dedicated.log().info(number == SIGINT ? "stopping on SIGINT" : "stopping on SIGTERM");
}

void check_receive_buffer(const UdpListener& transport, Log& log) {
    const int granted = transport.receive_buffer_bytes();
    if (granted >= wanted_receive_buffer_bytes) return;
    log.warn(
        fmt::format("the kernel capped the receive buffer at {} bytes, so input may be lost with hundreds of "
                    "players; raise it with: sysctl -w net.core.rmem_max={}",
                    granted, wanted_receive_buffer_bytes));
}

void host_until_stopped(const ConfigSources& sources, const std::filesystem::path& data_folder, const sigset_t& signals,
                        Log& log) {
    const Config config = load_config(sources);
    const std::optional<Address> sidecar = agones_sidecar();
    const auto transport = std::make_unique<UdpListener>(config.bind);
    const Address address = transport->address();
    const LockedFile claim = claim_data_folder(make_data_folder(data_folder));
    check_receive_buffer(*transport, log);
    DedicatedServer dedicated{sources,     config, *transport,
                              data_folder, log,    [] { ::kill(::getpid(), game_ended_signal); }};
    const AdminSocket admin{claim, dedicated};
    log.info(fmt::format("Glitch Snake {} with data in {} and public key {}", SNAKE_VERSION,
                         quote(data_folder.string()), to_hex(dedicated.public_key())));

    std::optional<HttpServer> http;
    if (config.http_port) {
        http.emplace(Address{config.http_ip, *config.http_port}, http_threads,
                     [&dedicated](const HttpRequest& request) { return answer_http(request, dedicated); });
        log.info("serving HTTP on " + to_string(Address{config.http_ip, http->port()}));
    }
    log.info("listening on " + to_string(address));
    log.set_level(config.log_level);  // only now, since scripts wait for that line

    const std::jthread agones =
        sidecar ? report_to_agones(*sidecar, dedicated, config.agones_empty_time) : std::jthread{};
    await_stop(signals, dedicated);
    dedicated.game().stop();
    if (const auto failure = dedicated.game().failure()) throw std::runtime_error{*failure};
}

}  // namespace

void run_dedicated(const ConfigSources& sources, const std::filesystem::path& data_folder) {
    const sigset_t signals = take_over_signals();
    Log log;
    host_until_stopped(sources, data_folder, signals, log);
    log.info("stopped");
    if (!log.flush(log_patience)) std::_Exit(0);  // all else is saved, and a log that nobody reads must not hold us
}

}  // namespace snake
