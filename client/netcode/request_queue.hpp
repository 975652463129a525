// Paces a client's reliable messages, so that no held key or quick finger trips a limit of the server, and sends again
// after a resume those that the old connection lost.
#pragma once

#include <deque>

#include "shared/base/rate_limiter.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

class RequestQueue {
public:
    // Each is well within the server's, since a stalled link delivers in a bunch what was sent evenly.
    static constexpr Rate requests{10, std::chrono::milliseconds{100}};
    static constexpr Rate chat{4, std::chrono::milliseconds{1100}};
    static constexpr Rate pauses{8, std::chrono::milliseconds{1100}};
    static constexpr std::size_t most_waiting = 64;  // past that, the oldest is dropped

    // Replaces the last request that waits, if this one supersedes it, as a newer Lineup does an older.
    void push(ClientMessage request);

    // The next that may be sent now. They keep their order, except that chat which must wait holds nothing else up.
    std::optional<ClientMessage> pop(Time now);

    // The server has handled this many of the session's requests.
    void acknowledge(std::uint32_t handled);

    // For a new connection to the same session: those that were not handled go again, before any that wait.
    void resume(std::uint32_t handled);

    // For a new session, which has handled this many. Those that were never sent still go.
    void restart(std::uint32_t handled);

    // True while a Lineup is waiting or unanswered.
    [[nodiscard]] bool holds_lineup() const;

private:
    std::deque<ClientMessage> waiting_;
    std::deque<ClientMessage> unacked_;  // the latest that were sent, as many as may wait
    std::uint32_t sent_ = 0;
    RateLimiter requests_;
    RateLimiter chat_;
    RateLimiter pauses_;
};

}  // namespace snake
