// What the server does with each message from a client. It checks each one, and answers by chat when it will not obey.
#pragma once

#include <set>

#include "server/core/enquiries.hpp"
#include "server/core/session_manager.hpp"

namespace snake {

class MessageHandler {
public:
    MessageHandler(const ServerSettings& settings, SessionManager& sessions, RoomManager& rooms,
                   Broadcaster& broadcaster, Enquiries& enquiries, Services& services, Counters& counters);

    // `accepted` if the connection has passed the password and the bans.
    void handle(PeerId peer, bool accepted, const ClientMessage& message, Time now);

    // The host's own. It goes by identity, so that joining again does not lift it.
    void set_muted(const PublicKey& identity, bool muted);
    [[nodiscard]] bool muted(const PublicKey& identity) const { return muted_.contains(identity); }

private:
    static void on(Session& session, const Input& input, std::optional<Tick> look = std::nullopt);
    static void on(Session& session, const RevisedInput& revised) { on(session, revised.input, revised.look); }
    void on(Session& /*session*/, const Join& /*again*/) { ++counters_->rejected_packets; }
    void on(Session& /*session*/, const Spare& /*after a Join*/) { ++counters_->rejected_packets; }
    void on(Session& session, const ScreenJoin& again) { on(session, again.join); }
    void on(Session& session, const Say& say);
    void on(Session& session, const Pause& pause);
    void on(Session& session, const AskScores& asked) { enquiries_->ask(session.peer.value(), asked); }
    void on(Session& session, const AskReplay& asked) { enquiries_->ask(session.peer.value(), asked, now_); }
    void on(Session& session, Request request);
    void on(Session& session, const PartyOptions& options);
    void on(Session& session, const PartyCommand& command);
    static void on(Session& session, const Visibility& visibility) { session.hidden = visibility.hidden; }
    static void on(Session& session, const ChooseColour& choice);
    static void on(Session& session, const PadLead& pad);

    void carry_out(const Ruling& ruling, Session& sender);
    void repair(Session& session);
    void object(const Session& session, std::string text) {
        broadcaster_->tell(session, Chat{.text = std::move(text)});
    }

    const ServerSettings* settings_;
    SessionManager* sessions_;
    RoomManager* rooms_;
    Broadcaster* broadcaster_;
    Enquiries* enquiries_;
    Services* services_;
    Counters* counters_;
    std::set<PublicKey> muted_;
    Time now_;
};

}  // namespace snake
