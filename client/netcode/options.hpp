// What a client needs in order to join, and what it can tell about its connection.
#pragma once

#include "shared/protocol/messages.hpp"

namespace snake {

// When to go on trying a silent server for minutes, because a person is watching who can give up instead.
enum class Persistence : std::uint8_t { never, once_joined, always };

struct JoinOptions {
    KeyPair identity;

    // `token` must be random for a new seat. Store it with Welcome::session_id, and a restarted client gets its seat
    // back.
    Join join;
    std::optional<SessionId> earlier_session{};

    // If the server shows another key, nothing is sent to it and the client ends with `key_changed`.
    std::optional<PublicKey> known_key{};

    Persistence persistence = Persistence::never;
};

enum class ConnectionState : std::uint8_t {
    connecting,  // no world yet
    connected,
    lost,   // trying to resume; keys are still taken
    ended,  // for good: see Client::ending
};

struct Ending {
    enum class Kind : std::uint8_t { left, no_answer, refused, key_changed, failed };

    Kind kind = Kind::left;
    Notice why{};
    PublicKey new_key{};      // when the key changed
    FleetServer elsewhere{};  // see Refusal

    [[nodiscard]] Reason reason() const { return wording_of(why.code).reason; }
};

struct NetworkStats {
    Duration round_trip{};
    double loss = 0;               // the share of recent updates that never came
    FineTicks lead{};              // how far the player's own tick is ahead of the server's
    std::uint64_t bytes_sent = 0;  // sealed packets, without ENet's 10 B each
    std::uint64_t bytes_received = 0;
    std::uint64_t inputs = 0;   // sent
    std::uint64_t updates = 0;  // received
    std::uint64_t ticks = 0;
    std::uint64_t waits = 0;  // of the player's own snake
    std::uint64_t last_looks = 0;
    std::uint64_t turns = 0;           // those whose step the server has taken
    std::uint64_t turns_exact = 0;     // made on the cell where the prediction made them
    std::uint64_t turns_replayed = 0;  // carried across a resume or a suspension
    std::uint64_t resumes = 0;
    std::uint64_t desyncs = 0;
};

}  // namespace snake
