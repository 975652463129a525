// Watching a round, wherever it came from.
#pragma once

#include "client/view/ui/app.hpp"
#include "shared/replay/replay.hpp"

namespace snake::view {

// What is known of a replay beyond its bytes.
struct ReplayOrigin {
    std::optional<GameServer> server{};
    std::string name{};        // on that server
    std::string follow{};      // the short identity of the person to follow
    std::string player{};      // the name to follow, in footage that holds no identities
    std::string public_url{};  // of that server

    // True if a link can lead to it.
    [[nodiscard]] bool linked() const { return server && server->remote() != nullptr; }
};

ScreenPtr watching_screen(App& app, Replay replay, ReplayOrigin origin = {});

// Leaves all screens for an attempt at that daily, against its ghost.
void start_race(App& app, Replay replay, const ReplayOrigin& origin);

}  // namespace snake::view
