// What the server does with each message of a session. If it will not obey one, it answers with a Notice.
#pragma once

#include "server/core/session_manager.hpp"

namespace snake {

class MessageHandler {
public:
    MessageHandler(const ServerSettings& settings, SessionManager& sessions, RoomManager& rooms,
                   Broadcaster& broadcaster, Services& services, Counters& counters);

    // It may end the session.
    void handle(Session& session, const ClientMessage& message, Time now);

private:
    static void on(Session& session, const Input& input);
    void on(Session& /*session*/, const Join& /*again*/) { ++counters_->rejected_packets; }
    void on(Session& /*session*/, const Spare& /*after a Join*/) { ++counters_->rejected_packets; }
    void on(Session& session, const Lineup& lineup) { sessions_->change_lineup(session, lineup, now_); }
    static void on(Session& session, const Saved& saved);
    void on(Session& session, const Say& say);
    void on(Session& session, const Pause& pause);
    static void on(Session& /*session*/, const AskScores& /*left to Enquiries*/) {}
    static void on(Session& /*session*/, const AskReplay& /*left to Enquiries*/) {}
    void on(Session& session, Request request);
    void on(Session& session, const PartyOptions& options);
    void on(Session& session, const PartyCommand& command);
    static void on(Session& session, const Visibility& visibility) { session.hidden = visibility.hidden; }
    static void on(Session& session, const PadLead& pad) { session.room->set_pad_lead(session.first(), pad.lead_ms); }

    void carry_out(const Ruling& ruling, Session& sender);
    void repair(Session& session);
    void object(const Session& session, NoticeCode code) { broadcaster_->tell(session, Notice{code}); }

    const ServerSettings* settings_;
    SessionManager* sessions_;
    RoomManager* rooms_;
    Broadcaster* broadcaster_;
    Services* services_;
    Counters* counters_;
    Time now_;
};

}  // namespace snake
