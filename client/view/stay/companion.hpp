// The second, third and fourth player at one screen. To the server each is a client like any other.
#pragma once

#include "client/netcode/interpolation_buffer.hpp"
#include "client/profile/saved_session.hpp"
#include "client/view/device/controller.hpp"

namespace snake::view {

struct Companion {
    std::string name;
    Controller controller;

    bool operator==(const Companion&) const = default;
};

std::vector<SavedCompanion> saved_form_of(const std::vector<Companion>& companions);

// Skips any whose controls are unknown or taken.
std::vector<Companion> companions_from(const std::vector<SavedCompanion>& saved);

// A companion's connection and predicted snake.
class CompanionSession : ClientListener {
public:
    CompanionSession(Companion player, JoinOptions options, const std::vector<Route>& routes, Time now)
        : player_{std::move(player)}, client_{std::move(options), routes, *this, now} {}
    CompanionSession(const CompanionSession&) = delete;
    CompanionSession& operator=(const CompanionSession&) = delete;
    ~CompanionSession() override { client_.leave(); }

    // Runs the network, and puts this player's predicted snake into the first player's frame.
    void update(Time now, Frame& shared);

    [[nodiscard]] const Companion& player() const { return player_; }
    [[nodiscard]] Client& client() { return client_; }

private:
    void on_keyframe(const World& world) override { interpolation_.on_keyframe(world); }
    void on_tick(const World& /*world*/, const Delta& delta) override { interpolation_.on_tick(delta); }

    Companion player_;
    InterpolationBuffer interpolation_;
    Client client_;
};

}  // namespace snake::view
