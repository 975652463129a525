// Who is on the server: joining, coming back on a new connection, and leaving for any reason.
#pragma once

#include <map>

#include "server/core/broadcaster.hpp"
#include "server/core/room_manager.hpp"

namespace snake {

class SessionManager {
public:
    SessionManager(const ServerSettings& settings, ConnectionManager& connections, RoomManager& room_manager,
                   Broadcaster& broadcaster, Services& services, Counters& counters);

    // Seats, resumes or refuses the caller. `screen` is null for a plain Join.
    void join(PeerId peer, const Join& join, const ScreenInfo* screen, Time now);

    // The connection is gone; the seat stays.
    void detach(PeerId peer, Time now);

    // Ends the sessions that have been away for too long.
    void expire(Room& room, Time now);

    // These two destroy the session. `why` ends the sentence "NAME left: ...".
    void remove(Session& session, std::string_view why, std::optional<Time> lapsed_at = std::nullopt);
    void dismiss(Session& session, const Refusal& refusal);

    // From now on newcomers get this refusal.
    void stop_admitting(Refusal refusal) { closed_ = std::move(refusal); }
    [[nodiscard]] bool admitting() const { return !closed_; }

    [[nodiscard]] Session* on(PeerId peer) const;
    [[nodiscard]] Session* find(PlayerId id) const;
    [[nodiscard]] std::size_t size() const { return by_token_.size(); }

private:
    // Someone who has been here before. They have a session, or else a party remembers them.
    struct Known {
        Room* room;
        Session* session = nullptr;
        std::optional<Party::Person> remembered{};
    };

    std::optional<Known> recognise(const Applicant& applicant, Time now);
    std::optional<Refusal> admit(const Applicant& applicant, const std::optional<Known>& known, Time now);
    std::optional<Refusal> resume(Session& session, const Applicant& applicant, Time now);
    void seat(Room& room, const Applicant& applicant, const std::optional<Known>& known, Time now);
    void attach(Session& session, const Applicant& applicant, Time now);
    [[nodiscard]] Welcome welcome_for(const Session* session) const;  // null for an enquirer
    void hang_up(Session& session);
    [[nodiscard]] std::optional<Refusal> lack_of_space(Ip ip) const;
    bool clear_deserted_party(std::optional<Ip> from, Time now);
    void log(const Session& session, std::string_view what);

    const ServerSettings* settings_;
    ConnectionManager* connections_;
    RoomManager* rooms_;
    Broadcaster* broadcaster_;
    Services* services_;
    Counters* counters_;

    std::uint64_t run_ = random_number();
    std::uint32_t last_id_ = 0;
    std::uint64_t last_couch_ = 0;
    std::optional<Refusal> closed_;
    std::map<std::pair<PublicKey, Token>, Session*> by_token_;  // so a token works only with its own identity
    std::vector<Session*> by_peer_;
};

}  // namespace snake
