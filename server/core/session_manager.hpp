// Who is on the server: joining, resuming on a new connection, and leaving for any reason.
#pragma once

#include <map>

#include "server/core/connection_manager.hpp"
#include "server/core/room_manager.hpp"

namespace snake {

class SessionManager {
public:
    SessionManager(const ServerSettings& settings, ConnectionManager& connections, RoomManager& room_manager,
                   Services& services, Counters& counters);

    // Seats, resumes or refuses the caller. `screen` is null for a plain Join.
    void join(PeerId peer, const Join& join, const ScreenInfo* screen, Time now);

    // The connection is gone; the seat stays.
    void detach(PeerId peer, Time now);

    // Marks the silent as away, and frees the seats whose time is up.
    void check_presence(Room& room, Time now);

    // These two destroy the player. `why` ends the sentence "NAME left: ...".
    void remove(Session& session, std::string_view why);
    void dismiss(Session& session, const Refusal& refusal);

    void set_paused(Room& room, bool paused);

    // To everyone in the room whose protocol has the message.
    void tell(const Room& room, const ServerMessage& message, std::uint16_t oldest = oldest_protocol,
              std::uint16_t newest = newest_protocol);

    // These two send the room's state if it has changed, and the result of its round.
    void tell_state(Room& room);
    void tell_result(const Room& room);

    // From now on newcomers get this refusal.
    void stop_admitting(Refusal refusal) { closed_ = std::move(refusal); }
    [[nodiscard]] bool admitting() const { return !closed_; }

    [[nodiscard]] Session* on(PeerId peer) const;
    [[nodiscard]] Session* find(PlayerId id) const;
    [[nodiscard]] std::size_t size() const { return by_token_.size(); }

private:
    [[nodiscard]] std::optional<Refusal> lack_of_space(Ip ip) const;
    void resume(Session& session, PeerId peer, const ScreenInfo* screen, Time now);
    void admit(PeerId peer, const Join& join, const ScreenInfo* screen, Time now);
    void seat(Room& room, PeerId peer, const Join& join, const ScreenInfo* screen, Time now);
    void greet(const Session& session, PeerId peer);
    [[nodiscard]] Duration seat_time(const Session& session) const;
    void attach(Session& session, PeerId peer, Time now);
    void hang_up(Session& session);
    void log(const Session& session, std::string_view what);

    const ServerSettings* settings_;
    ConnectionManager* connections_;
    RoomManager* rooms_;
    Services* services_;
    Counters* counters_;

    std::uint64_t run_ = random_number();
    std::uint32_t last_id_ = 0;
    Time checked_at_;  // of the latest `check_presence`
    std::optional<Refusal> closed_;
    std::map<std::pair<PublicKey, Token>, Session*> by_token_;  // so a token works only with its own identity
    std::vector<Session*> by_peer_;
};

}  // namespace snake
