// Where screen tests play: a clock, the servers, and the people whose games run on while one of them waits.
#pragma once

#include <deque>
#include <map>

#include "client/view/device/platform.hpp"
#include "server/core/server.hpp"
#include "tests/sim/simulated_link.hpp"

namespace snake::view {

class Gamer;

class Venue {
public:
    // Only a test of the window's own sockets and threads needs the real clock.
    enum class Clock : std::uint8_t { simulated, real };

    explicit Venue(Clock clock = Clock::simulated) : clock_{clock} {}

    // On the simulated clock. Returns its address.
    std::string open_server(const ServerSettings& settings = {},
                            std::shared_ptr<Services> services = std::make_shared<Services>());

    Server& server_at(const std::string& address);

    // Without a word to the players, as in a power cut. `start_server` brings it back with its key.
    void stop_server(const std::string& address);
    void start_server(const std::string& address);

    // A perfect line, until a test changes it.
    SimulatedLink& add_link() { return links_.emplace_back(NetworkConditions{}, links_.size()); }

    // The window's, for a player on that line.
    Platform platform(const std::filesystem::path& games_folder, SimulatedLink& link);

    // Runs the servers and every Gamer's game for one tick. Only `watcher` draws a picture.
    void step(Gamer* watcher = nullptr);
    void pass(Duration length);
    [[nodiscard]] Time now() const { return clock_ == Clock::real ? std::chrono::steady_clock::now() : now_; }

    // How long a test waits for something before it fails.
    [[nodiscard]] Duration patience() const;

    std::vector<Gamer*> gamers;

private:
    struct Site;
    struct Query {
        ServerQuery query;
        std::promise<std::vector<ServerListEntry>> result{};
    };

    Site& site_at(const std::string& address) { return *sites_.at(parse_address(address).port); }
    GameServer start_local(const LocalGame& game);
    Route route_to(const std::string& address, SimulatedLink& link);

    Clock clock_;
    Time now_ = Time{} + std::chrono::hours{1};
    std::deque<SimulatedLink> links_;
    std::map<std::uint16_t, std::shared_ptr<Site>> sites_;  // by port
    std::vector<std::unique_ptr<Query>> queries_;
};

}  // namespace snake::view
