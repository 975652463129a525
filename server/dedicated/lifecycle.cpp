#include "server/dedicated/lifecycle.hpp"

#include <array>
#include <cstdlib>
#include <iostream>

#include <fmt/format.h>
#include <qrcodegen.hpp>

#include "server/dedicated/admin_socket.hpp"
#include "server/dedicated/agones.hpp"
#include "server/dedicated/backup.hpp"
#include "server/dedicated/routes.hpp"
#include "shared/platform/enet/udp_listener.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/port_mapper.hpp"
#include "shared/platform/this_program.hpp"

namespace snake {
namespace {

constexpr int http_threads = 8;  // most requests wait for the end of a tick
constexpr std::chrono::seconds log_patience{2};

// What signals have asked of the main thread. Never destroyed, since one may come while the process exits.
struct Requests {
    Waker waker;
    std::atomic<bool> reload{false};
    std::atomic<const char*> stop{nullptr};  // the signal's name
};

Requests& requests() {
    static auto* const only = new Requests;
    return *only;
}

void note_signal(Signal signal) {
    if (signal == Signal::hang_up) {
        requests().reload = true;
    } else {
        requests().stop = signal == Signal::interrupt ? "SIGINT" : "SIGTERM";
    }
    requests().waker.wake();
}

// Any `watch_network` is called every few seconds meanwhile.
void await_stop(DedicatedServer& dedicated, const std::function<void()>& watch_network) {
    while (!dedicated.game().stopping()) {
        if (const char* signal = requests().stop) return dedicated.log().info(fmt::format("stopping on {}", signal));
        requests().waker.wait({}, watch_network ? std::optional{std::chrono::seconds{2}} : std::nullopt);
        if (watch_network) watch_network();
        try {
            if (requests().reload.exchange(false)) dedicated.reload();
        } catch (const ConfigError&) {
            continue;  // it is in the log
        }
    }
}

void check_receive_buffer(const GamePort& port, Log& log) {
    const int granted = port.receive_buffer_bytes();
    if (granted >= wanted_receive_buffer_bytes) return;
    log.warn(
        fmt::format("the kernel capped the receive buffer at {} bytes, so input may be lost with hundreds of "
                    "players; raise it with: sysctl -w net.core.rmem_max={}",
                    granted, wanted_receive_buffer_bytes));
}

WebSettings web_settings(const Config& config, Log& log) {
    WebSettings web = config.web;
    if (web.root.empty()) web.root = find_page("web");
    if (web.enabled && config.bind.port != 0 && config.http_port == config.bind.port) {
        log.warn("browsers cannot join: http.port has taken the game's port number on TCP");
        web.enabled = false;
    }
    return web;
}

void report_web(const GamePort& port, Log& log) {
    if (!port.web_problem().empty()) log.warn("browsers cannot join: " + port.web_problem());
    if (!port.serves_web()) return;
    if (!port.has_page()) log.info("there is no page for browsers yet; ./run build web builds one");
    log.info("web on http://" + to_string(port.address()));
}

// In block characters, two modules to a line, and with its own colours so that it scans in any terminal's theme.
std::string qr_code_of(const std::string& link) {
    constexpr int quiet_zone = 4;
    constexpr std::array blocks{"█", "▄", "▀", " "};  // the light modules are the ink
    const auto code = qrcodegen::QrCode::encodeText(link.c_str(), qrcodegen::QrCode::Ecc::LOW);
    std::string text;
    for (int y = -quiet_zone; y < code.getSize() + quiet_zone; y += 2) {
        text += "  \x1b[97;40m";
        for (int x = -quiet_zone; x < code.getSize() + quiet_zone; ++x) {
            text += blocks[(code.getModule(x, y) ? 1U : 0U) + (code.getModule(x, y + 1) ? 2U : 0U)];
        }
        text += "\x1b[0m\n";
    }
    return text;
}

void print_invitation(const std::string& link, Log& log) {
    if (!log.flush(log_patience)) return;
    std::cout << fmt::format("\n{}\nSend this link to your friends: {}\n\n", qr_code_of(link), link) << std::flush;
}

// Prints the best link, unless it is the one that was `printed`.
void invite_friends(const GamePort& port, const WebSettings& web, std::string& printed, Log& log) {
    const std::vector<std::string> links = port.links();
    if (std::exchange(printed, links.front()) == links.front()) return;
    for (const std::string& other : std::span{links}.subspan(1)) log.info("on another network the link is " + other);
    print_invitation(printed, log);
    if (!web.public_url.empty() || !in_container()) return;
    log.warn(
        "that link has this container's own address, which friends may not reach; give the machine's address and "
        "published port, as in --set web.public_url=http://192.168.1.20:7333/");
}

void report_mapping(const PortMapping& mapping, bool invite, Log& log) {
    if (mapping.state == PortMapping::State::failed)
        return log.warn("not open to the internet: " + mapping.problem.in_english());
    log.info("open to the internet at " + link_to(mapping.address));
    if (invite) print_invitation(link_to(mapping.address), log);
}

void serve_until_stopped(const ConfigSources& sources, const std::filesystem::path& data_folder, bool invite,
                         Log& log) {
    const Config config = load_config(sources);
    const std::optional<Address> sidecar = agones_sidecar();
    GamePort port{config.bind, web_settings(config, log), std::bind_front(&Log::warn, &log)};
    const std::optional<LockedFile> claim = lock_folder(make_data_folder(data_folder));
    if (!claim) {  // or an admin command could reach the wrong server
        throw std::runtime_error{fmt::format(
            "another server is using the data folder {}; give each its own with --data-dir", data_folder.string())};
    }
    finish_restore(data_folder);
    check_receive_buffer(port, log);
    DedicatedServer dedicated{sources, config, port, data_folder, log, [] { requests().waker.wake(); }};
    const AdminSocket admin{data_folder, dedicated};
    log.info(fmt::format("Glitch Snake {} with data in {} and public key {}", SNAKE_VERSION,
                         quote(data_folder.string()), to_hex(dedicated.public_key())));

    std::optional<HttpServer> http;
    if (config.http_port) {
        http.emplace(Address{config.http_ip, *config.http_port}, http_threads,
                     [&dedicated](const HttpRequest& request) { return answer_http(request, dedicated); });
        log.info("serving HTTP on " + to_string(Address{config.http_ip, http->port()}));
    }
    report_web(port, log);
    log.info("listening on " + to_string(port.address()));
    std::function<void()> keep_inviting;
    if (invite && !port.has_page()) log.warn("there is no link to send, since no page is being served");
    if (invite && port.has_page()) {
        keep_inviting = [&, printed = std::string{}]() mutable { invite_friends(port, config.web, printed, log); };
        keep_inviting();
    }
    log.set_level(config.log_level);  // only now, since scripts wait for those lines

    PortMapper mapper{{port.address(), port.serves_web()},
                      [&](const PortMapping& mapping) { report_mapping(mapping, invite && port.has_page(), log); }};
    mapper.set_open(config.upnp);
    const std::jthread agones =
        sidecar ? report_to_agones(*sidecar, dedicated, config.agones_empty_time) : std::jthread{};
    await_stop(dedicated, keep_inviting);
    dedicated.game().stop();
    if (const auto failure = dedicated.game().failure()) throw std::runtime_error{*failure};
}

}  // namespace

void run_dedicated(const ConfigSources& sources, const std::filesystem::path& data_folder, bool invite) {
    requests();  // made here, since a signal's handler may not allocate
    catch_signals(note_signal);
    Log log;
    serve_until_stopped(sources, data_folder, invite, log);
    log.info("stopped");
    if (!log.flush(log_patience)) std::_Exit(0);  // all is saved; do not hang on an unread log
}

}  // namespace snake
