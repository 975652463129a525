// What steers a client on a live server: the built-in bot, the program behind --stdio, or a --player.
#pragma once

#include "client/bot/faults.hpp"
#include "client/bot/lines_out.hpp"
#include "client/bot/player_spec.hpp"
#include "client/netcode/client.hpp"

namespace snake {

// The calls mirror ClientListener's.
class Pilot {
public:
    virtual ~Pilot() = default;

    // Before each Client::advance.
    virtual void poll(Client& /*client*/) {}

    // After a tick or a keyframe.
    virtual void on_world(Client& client, std::span<const Event> events) = 0;

    virtual void on_step(Client& /*client*/) {}
    virtual void on_step_due(Client& /*client*/) {}
    virtual void on_link(bool /*lost*/) {}

    // After the client has left.
    virtual void finish(Client& /*client*/) {}
};

// Throws as `make_contestant` does.
std::unique_ptr<Pilot> make_pilot(const PlayerSpec& player, Faults& faults);
std::unique_ptr<Pilot> make_stdio_pilot(LinesOut& out);

}  // namespace snake
