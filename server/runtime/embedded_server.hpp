// The server on a thread of another program: solo play, and hosting from the client.
#pragma once

#include "server/runtime/game_thread.hpp"
#include "server/runtime/storage.hpp"
#include "shared/platform/enet/udp_listener.hpp"

namespace snake {

// Destroying it tells the players, and finishes writing.
class EmbeddedServer {
public:
    // It keeps its key, `scores.db` and `replays/` in `data_folder`, which several embedded servers may share.
    // Throws std::runtime_error with a sentence for the player, as when the port is in use.
    EmbeddedServer(const ServerSettings& settings, Address bind, const std::filesystem::path& data_folder);

    // With the real port, if 0 was asked for.
    [[nodiscard]] Address address() const { return transport_.address(); }
    [[nodiscard]] GameThread& game() { return game_; }

private:
    UdpListener transport_;
    Storage storage_;
    GameThread game_;
};

}  // namespace snake
