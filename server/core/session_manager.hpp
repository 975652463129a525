// Who is on the server: joining, coming back on a new connection, changing a screen's players, and leaving.
#pragma once

#include <deque>
#include <map>

#include "server/core/broadcaster.hpp"
#include "server/core/room_manager.hpp"

namespace snake {

// Those whom the host has muted, with their names at the time. They go by identity, so that joining again lifts none.
using Mutes = std::map<PublicKey, std::string>;

class SessionManager {
public:
    SessionManager(const ServerSettings& settings, ConnectionManager& connections, RoomManager& room_manager,
                   Broadcaster& broadcaster, Services& services, Counters& counters);

    // Checks the bans and the password. False if it has answered the Join itself: a refusal, or an enquirer's Welcome.
    bool vet(const Caller& caller, const Join& join, Time now);

    // Seats, resumes or refuses a caller who has been vetted. See Applicant for `free_code`.
    void join(const Caller& caller, const Join& join, Time now, const std::string& free_code = {});

    // Opens the party again, with a session waiting for each screen that had one. Otherwise says why it cannot.
    std::optional<Notice> bring_back(SavedParty saved, Time now);

    // Makes these the screen's players, as far as there is space, and tells it the outcome.
    void change_lineup(Session& session, const Lineup& lineup, Time now);

    // The connection is gone; the seats stay.
    void detach(PeerId peer, Time now);

    // Ends the sessions that have been away for too long.
    void expire(Room& room, Time now);

    // These two destroy the session. `why` ends the log's sentence "NAME left: ...".
    void remove(Session& session, Presence fate, std::string_view why, Time now);
    void dismiss(Session& session, const Notice& why, Time now);

    // Sends everyone away, and has the room remember nobody.
    void close(Room& room, const Notice& why, Time now);

    // From now on newcomers get this refusal. A fleet's server sends them on instead, but for its parties' guests.
    void stop_admitting(Notice refusal) { closed_ = std::move(refusal); }
    [[nodiscard]] bool admitting() const { return !closed_; }

    // Both are null if there is none.
    [[nodiscard]] Session* on(PeerId peer) const;
    [[nodiscard]] Session* find(PlayerId id) const;

    [[nodiscard]] int people() const { return people_; }
    [[nodiscard]] std::optional<NoticeCode> why_muted(const Session& session) const;

    Mutes mutes;

private:
    using Credentials = std::pair<PublicKey, Token>;  // so a token works only with its own identity

    // Why a session was taken from a client, which may have been asleep and not have heard.
    struct Parting {
        Credentials credentials;
        PlayerId screen;
        Notice why;
    };

    std::optional<Notice> take_parting(const Credentials& credentials, Time now);
    Session* recognise(const Applicant& applicant, Time now);
    std::variant<Session*, Notice> admit(const Applicant& applicant, Address address, Time now);
    void attach(Session& session, const Caller& caller, const Join& join, Time now);
    void seat(Session& session, Player& player, const LocalPlayer& wish, bool known);
    void restyle(Session& session, Player& player, LocalPlayer wish, std::vector<Notice>& objections);
    std::vector<Notice> seat_all(Session& session, const Lineup& lineup, Time now);
    void unseat(Session& session, Player& player, Presence fate, std::string_view why, Time now);
    [[nodiscard]] Welcome welcome() const;
    void hang_up(Session& session, const std::optional<Notice>& why = std::nullopt);
    [[nodiscard]] std::optional<Notice> lack_of_space(std::optional<Ip> ip, int players) const;
    bool clear_deserted_party(std::optional<Ip> from, Time now);
    void log(const Player& player, std::string_view what);

    const ServerSettings* settings_;
    ConnectionManager* connections_;
    RoomManager* rooms_;
    Broadcaster* broadcaster_;
    Services* services_;
    Counters* counters_;

    std::uint64_t run_ = random_number();
    std::uint32_t last_player_ = 0;
    std::uint32_t last_session_ = 0;
    int people_ = 0;
    std::optional<Notice> closed_;
    std::map<Credentials, Session*> by_token_;
    std::vector<Session*> by_peer_;
    std::deque<Parting> partings_;  // the latest
};

}  // namespace snake
