// The whole game server without its I/O: it is handed a transport, the time and the services of its host.
#pragma once

#include "server/core/enquiries.hpp"
#include "server/core/message_handler.hpp"
#include "server/core/room_keeper.hpp"
#include "shared/base/accumulator.hpp"

namespace snake {

class Server final : private ConnectionManager::Listener {
public:
    Server(ServerSettings settings, const KeyPair& identity, Transport& transport, Services& services, Time now);

    // Polls the transport, plays the ticks that are due and sends the result.
    void advance(Time now);

    // When to call `advance` next. Waking for each packet instead would double the CPU spent.
    [[nodiscard]] Time next_tick_at() const { return now_ + accumulator_.until_next(); }

    // With no connection and no room, no tick is due until a datagram comes.
    [[nodiscard]] bool idle() const { return connections_.empty() && rooms_.rooms().empty(); }

    // Open rooms keep their settings until they close; all else applies at once.
    void reconfigure(ServerSettings settings);

    // To every player.
    void announce(const Notice& notice);

    // Sends the player's whole screen away. False if there is no such player.
    bool dismiss(PlayerId player, const Notice& why);

    [[nodiscard]] Mutes& mutes() { return sessions_.mutes; }

    // Takes no new players, and hands each room over when the results of its round have shown.
    void drain();
    [[nodiscard]] bool draining() const { return !sessions_.admitting(); }

    // Hands every room over at once. Keep advancing while the transport is busy, so that the message arrives.
    void shut_down();

    [[nodiscard]] std::size_t player_count() const { return static_cast<std::size_t>(sessions_.people()); }
    [[nodiscard]] std::vector<PlayerReport> players() const;
    [[nodiscard]] std::vector<RoomReport> rooms() const;
    [[nodiscard]] const Counters& counters() const { return counters_; }

    // Both are null if there is no such player.
    [[nodiscard]] const Room* room_of(PlayerId player) const;
    [[nodiscard]] const World* world_of(PlayerId player) const;

private:
    int count_due_ticks(Time now);
    void run_room(Room& room, int ticks);
    void play(Room& room, int ticks);
    void log_result(const Room& room, const RoundResult& result);

    ServerInfo describe() override;
    void on_gone(PeerId peer) override { sessions_.detach(peer, now_); }
    void on_message(const Caller& caller, const ClientMessage& message) override;

    ServerSettings settings_;
    Counters counters_;
    Transport* transport_;
    Services* services_;
    RoomManager rooms_{settings_};
    ConnectionManager connections_;
    Broadcaster broadcaster_{connections_, counters_};
    SessionManager sessions_{settings_, connections_, rooms_, broadcaster_, *services_, counters_};
    RoomKeeper keeper_{connections_, rooms_, sessions_, *services_};
    Enquiries enquiries_{settings_, connections_, rooms_, *services_};
    MessageHandler messages_{settings_, sessions_, rooms_, broadcaster_, *services_, counters_};
    TickContext context_{services_, &settings_.lag, &counters_};
    Accumulator accumulator_;
    Time now_;
};

}  // namespace snake
