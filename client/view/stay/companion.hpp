// The second, third and fourth player at one screen. To the server each is a client like any other.
#pragma once

#include "client/netcode/interpolation_buffer.hpp"
#include "client/profile/saved_session.hpp"
#include "client/view/ui/input.hpp"

namespace snake::view {

// Four keys, in the order of Direction.
using KeySet = std::array<std::string_view, 4>;
inline constexpr std::array<KeySet, max_screen_players - 1> key_sets{
    {{"KeyW", "KeyD", "KeyS", "KeyA"}, {"KeyI", "KeyL", "KeyK", "KeyJ"}, {"Num8", "Num6", "Num5", "Num4"}}};

struct PadId {
    int value = 0;

    bool operator==(const PadId&) const = default;
};

using Controller = std::variant<KeySet, PadId>;

// None for a key that belongs to no key set and no pad.
std::optional<Controller> controller_of(const KeyPress& key);

struct Companion {
    std::string name;
    Controller controller;

    // None for a key that does not steer this player.
    [[nodiscard]] std::optional<Direction> steering(const KeyPress& key) const;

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
