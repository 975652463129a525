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

    // Seats, resumes or refuses the caller.
    void join(PeerId peer, const Join& join, Time now);

    // The connection is gone; the seat stays.
    void detach(PeerId peer, Time now);

    // Marks the silent as away, and frees the seats whose time is up.
    void check_presence(Room& room, Time now);

    // These two destroy the player. `why` ends the sentence "NAME left: ...".
    void remove(Session& session, std::string_view why);
    void dismiss(Session& session, const Refusal& refusal);

    void set_paused(Room& room, bool paused);
    void tell(const Room& room, const ServerMessage& message);

    // From now on newcomers get this refusal.
    void stop_admitting(Refusal refusal) { closed_ = std::move(refusal); }
    [[nodiscard]] bool admitting() const { return !closed_; }

    [[nodiscard]] Session* on(PeerId peer) const;
    [[nodiscard]] Session* find(PlayerId id) const;
    [[nodiscard]] std::size_t size() const { return by_token_.size(); }

private:
    [[nodiscard]] std::optional<Refusal> lack_of_space(Ip ip) const;
    void admit(PeerId peer, const Join& join, Time now);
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
    std::optional<Refusal> closed_;
    std::map<std::pair<PublicKey, Token>, Session*> by_token_;  // so a token works only with its own identity
    std::vector<Session*> by_peer_;
};

}  // namespace snake
