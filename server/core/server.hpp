// The whole game server without its I/O: it is handed a socket, the time and the services of its host.
#pragma once

#include <memory>

#include "server/core/report.hpp"
#include "server/core/services.hpp"
#include "server/core/settings.hpp"
#include "shared/net/transport.hpp"

namespace snake {

class Server {
public:
    Server(ServerSettings settings, const KeyPair& identity, Transport& transport, Services& services, Time now);
    ~Server();

    // Reads the socket, plays the ticks that are due and sends the result.
    void advance(Time now);

    // When to call `advance` next. Waking for each packet instead would double the CPU spent.
    [[nodiscard]] Time next_tick_at() const;

    // With no connection and no held seat, no tick is due until a datagram comes.
    [[nodiscard]] bool idle() const;

    // Open rooms keep their settings until they close; all else applies at once.
    void reconfigure(ServerSettings settings);

    // A notice to every player.
    void say(std::string_view text);

    // These two return false if there is no such player.
    bool dismiss(PlayerId player, const Refusal& refusal);
    bool mute(PlayerId player, bool muted);

    // Takes no new players, and sends each room's away when the results of its round have shown.
    void drain();
    [[nodiscard]] bool draining() const;

    // Tells everyone and closes every room. Keep advancing while the socket is busy, so that the message arrives.
    void shut_down();

    [[nodiscard]] std::size_t player_count() const;
    [[nodiscard]] std::vector<PlayerReport> players() const;
    [[nodiscard]] std::vector<RoomReport> rooms() const;
    [[nodiscard]] const Counters& counters() const;

    // Null if there is no such player.
    [[nodiscard]] const World* world_of(PlayerId player) const;

private:
    class Logic;
    std::unique_ptr<Logic> logic_;
};

}  // namespace snake
