// The soak's party leader: a phone on WebSocket that is ready for every match, and is locked now and then.
#pragma once

#include <map>

#include "client/netcode/client.hpp"
#include "shared/game/rng.hpp"

namespace snake {

using Sums = std::map<std::string, std::uint64_t>;

class SleepyLeader final : private ClientListener {
public:
    // It counts its sleeps and desyncs in `sums`, and the cups and pickups that it sees.
    SleepyLeader(Address server, const PartyOptions& options, std::uint64_t seed, Sums& sums, Time now);
    SleepyLeader(const SleepyLeader&) = delete;
    SleepyLeader& operator=(const SleepyLeader&) = delete;
    ~SleepyLeader() override { client_.leave(); }

    // Throws if the server sends it away.
    void advance(Time now);

    // The party's, once it is open.
    [[nodiscard]] std::optional<std::string> room() const;

private:
    void on_tick(const World& world, const Delta& delta) override;
    void sleep_when_due(Time now);

    Rng rng_;
    Sums* sums_;
    Client client_;
    Time ready_at_;
    Time sleeps_at_;
    Time wakes_at_;
    bool cup_decided_ = false;
};

}  // namespace snake
