// The rows by which rooms outlive their server, and by which the servers of a fleet know who has which. A server may
// write only the rows that it holds, and holds them for as long as it keeps its lease. No call waits for the store.
#pragma once

#include "server/core/saved_party.hpp"

namespace snake {

class RoomStore {
public:
    // A fleet's server renews its lease each second. After this long without, the others may take its rows.
    static constexpr Duration lease = std::chrono::seconds{6};

    struct Answer {
        enum class Kind : std::uint8_t {
            taken,        // this server holds the row now, and `saved` is what was in it
            elsewhere,    // `holder` has it
            unreadable,   // it is left for a server that can read it
            unreachable,  // the store did not answer
            lost,         // unasked: this server's lease ran out, and another has taken the row
        };

        std::string key;
        Kind kind;
        SavedRoom saved{};
        FleetServer holder{};
    };

    virtual ~RoomStore() = default;

    // Makes the row if there is none. One answer follows. A server whose lease has run out may only be cut off from
    // the store, and still be playing. So with `tried`, its row is taken only if a player has failed to reach it.
    virtual void take(const std::string& key, const std::optional<std::string>& tried) = 0;

    // These are tried until they succeed, and come before any later `take`. `release` leaves the row for others.
    virtual void save(const std::string& key, SavedRoom room) = 0;
    virtual void release(const std::string& key) = 0;
    virtual void erase(const std::string& key) = 0;

    // Since the last call.
    virtual std::vector<Answer> answers() = 0;

    // False while the latest try has failed.
    [[nodiscard]] virtual bool reachable() const = 0;
};

}  // namespace snake
