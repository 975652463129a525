// The whole game server without its I/O: it is handed a transport, the time and the services of its host.
#pragma once

#include <memory>
#include <set>

#include "server/core/session_manager.hpp"
#include "shared/base/accumulator.hpp"

namespace snake {

class Server final : private ConnectionManager::Listener {
public:
    Server(ServerSettings settings, const KeyPair& identity, Transport& transport, Services& services, Time now);

    // Polls the transport, plays the ticks that are due and sends the result.
    void advance(Time now);

    // When to call `advance` next. Waking for each packet instead would double the CPU spent.
    [[nodiscard]] Time next_tick_at() const { return now_ + accumulator_.until_next(); }

    // With no connection and no reserved seat, no tick is due until a datagram comes.
    [[nodiscard]] bool idle() const { return connections_.empty() && rooms_.rooms().empty(); }

    // Open rooms keep their settings until they close; all else applies at once.
    void reconfigure(ServerSettings settings) { settings_ = std::move(settings); }

    // A notice to every player.
    void say(std::string_view text);

    // These two return false if there is no such player.
    bool dismiss(PlayerId player, const Refusal& refusal);
    bool mute(PlayerId player, bool muted);

    // Takes no new players, and sends each room's away when the results of its round have shown.
    void drain();
    [[nodiscard]] bool draining() const { return !sessions_.admitting(); }

    // Tells everyone and closes every room. Keep advancing while the transport is busy, so that the message arrives.
    void shut_down();

    [[nodiscard]] std::size_t player_count() const { return sessions_.size(); }
    [[nodiscard]] std::vector<PlayerReport> players() const;
    [[nodiscard]] std::vector<RoomReport> rooms() const;
    [[nodiscard]] const Counters& counters() const { return counters_; }

    // Null if there is no such player.
    [[nodiscard]] const World* world_of(PlayerId player) const;

private:
    int count_due_ticks(Time now);
    void run_room(Room& room, int ticks);
    void play(Room& room, int ticks);
    void tick(Room& room);
    void log_result(const Room& room, const RoundResult& result);
    void broadcast(Room& room);
    void send_update(const Room& room, PeerId peer, Channel channel, Update update, DeltaSet set);
    void send_away(Room& room, const Refusal& refusal);

    // What comes from the connections: see server_messages.cpp.
    ServerInfo describe(std::uint16_t protocol) override;
    void on_gone(PeerId peer) override { sessions_.detach(peer, now_); }
    void on_message(PeerId peer, const ClientMessage& message) override;
    static void take(Session& session, const Input& input, std::optional<Tick> look = std::nullopt);
    static void take(Session& session, const RevisedInput& revised) { take(session, revised.input, revised.look); }
    void take(Session& session, const Join& again);
    void take(Session& session, const ScreenJoin& again) { take(session, again.join); }
    void take(Session& session, const Say& say);
    void take(Session& session, const Pause& pause);
    void take(Session& session, const AskScores& asked);
    void take(Session& session, Request request);
    static void take(Session& /*session*/, const Visibility& /*visibility*/) {}
    static void take(Session& /*session*/, const ChooseColour& /*choice*/) {}
    static void take(Session& /*session*/, const PadLead& /*lead*/) {}
    void repair(Session& session);
    void reply(const Session& session, const ServerMessage& message);

    // See party_messages.cpp. Those that return text return why they did nothing, or an empty string.
    void take(Session& session, const PartyOptions& options);
    void take(Session& session, const PartyCommand& command);
    std::string change_options(Room& room, Party& party, const PartyOptions& options);
    std::string obey(Session& session, Party& party, const PartyCommand& command);
    std::string obey_leader(Session& member, Party& party, PartyCommand::Action action);

    ServerSettings settings_;
    Counters counters_;
    Transport* transport_;
    Services* services_;
    RoomManager rooms_{settings_};
    ConnectionManager connections_;
    SessionManager sessions_{settings_, connections_, rooms_, *services_, counters_};
    TickContext context_{services_, &settings_.lag, &counters_};
    std::set<PublicKey> muted_;  // by identity, so that joining again does not lift it
    Accumulator accumulator_;
    Time now_;
    Bytes deltas_;
};

}  // namespace snake
