#include "tests/dedicated/live_server.hpp"

#include <future>
#include <thread>

#include "shared/platform/enet/enet_transport.hpp"

namespace snake {
namespace {

using std::chrono::steady_clock;

Words server_command(const std::filesystem::path& folder, const Words& arguments) {
    Words command{program("snake-server"), "--set", "http.port=0", "--data-dir", folder};
    for (const auto& [flag, usual] : {std::pair{"--bind", "127.0.0.1"}, {"--port", "0"}}) {
        if (std::ranges::count(arguments, flag) == 0) command.insert(command.end(), {flag, usual});
    }
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

// The tests may themselves run under Agones, whose sidecar must not hear from them.
Words without_sidecar(Words environment) {
    if (environment.empty()) environment.emplace_back("AGONES_SDK_HTTP_PORT");
    return environment;
}

}  // namespace

Finished run_to_end(const Words& command) {
    Process process{command, without_sidecar({})};
    const int status = process.await_exit();
    return {status, process.output()};
}

Finished run_server_command(Words arguments) {
    arguments.insert(arguments.begin(), program("snake-server"));
    return run_to_end(arguments);
}

Address address_in(const std::string& line) {
    return {loopback_ip, parse_address(line.substr(line.rfind(' ') + 1)).port};
}

Guest::Guest(const std::vector<Route>& routes, const JoinOptions& options)
    : client{options, routes, *this, steady_clock::now()} {}

Guest& Guests::join(Address server, const JoinPlan& join, const KeyPair& identity) {
    return this->join(std::vector<Route>{{server, open_enet}}, {identity, join_of(join)});
}

Guest& Guests::join(const std::vector<Route>& routes, JoinOptions options) {
    options.join.token = random_bytes<Token>();
    Guest& guest = guests_.emplace_back(routes, options);
    await([&] { return guest.client.state() != ConnectionState::connecting; });
    return guest;
}

void Guests::await(const std::function<bool()>& condition) {
    const Time deadline = steady_clock::now() + test_patience;
    while (!condition()) {
        if (steady_clock::now() > deadline) throw std::runtime_error{"what the test awaits did not happen"};
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
        for (Guest& guest : guests_) guest.client.advance(steady_clock::now() + skipped_);
    }
}

void Guests::await_turn(Guest& guest) {
    await([&] {
        if (const Snake* snake = guest.client.prediction().snake()) guest.client.steer(clockwise(snake->heading));
        return guest.client.stats().turns > 0;
    });
}

Ending Guests::await_ending(const Guest& guest) {
    await([&] { return guest.client.state() == ConnectionState::ended; });
    return guest.ending();
}

LiveServer::LiveServer(std::filesystem::path data_folder, const Words& arguments, const Words& environment)
    : folder{std::move(data_folder)},
      process{server_command(folder, arguments), without_sidecar(environment)},
      http{address_in(process.await_line("serving HTTP on"))},
      game{address_in(process.await_line("listening on"))} {}

Guest& LiveServer::join(const JoinPlan& join, const KeyPair& identity) { return guests.join(game, join, identity); }

Finished LiveServer::admin(Words arguments) {
    arguments.insert(arguments.begin(), "admin");
    arguments.insert(arguments.end(), {"--data-dir", folder});
    std::future<Finished> finished = std::async(std::launch::async, run_server_command, arguments);
    guests.await([&] { return finished.wait_for(Duration::zero()) == std::future_status::ready; });
    return finished.get();
}

// On a loaded machine the server may drop a caller as too slow, or take its own game thread for stalled.
HttpReply LiveServer::get(const std::string& path) const {
    for (int tries = 0; tries < 5; ++tries) {
        const auto reply = send_request(http, {.path = path}, test_patience);
        if (reply && reply->status != HttpStatus::unavailable) return *reply;
    }
    throw std::runtime_error{"no answer to " + path};
}

double LiveServer::metric(const std::string& series) const {
    const std::string text = get("/metrics").body;
    const std::size_t line = text.find("\n" + series + " ");
    if (line == std::string::npos) throw std::runtime_error{"no series " + series};
    return std::stod(text.substr(line + series.size() + 2));
}

}  // namespace snake
