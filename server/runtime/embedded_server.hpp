// The server on a thread of another program: solo play, and hosting from the client.
#pragma once

#include "server/runtime/game_port.hpp"
#include "server/runtime/game_thread.hpp"
#include "server/runtime/storage.hpp"
#include "shared/platform/port_mapper.hpp"

namespace snake {

enum class Hosting : std::uint8_t {
    solo,
    for_friends,  // it also serves the page and WebSocket
};

// Destroying it tells the players, finishes writing, and closes what it opened on the router.
class EmbeddedServer {
public:
    // It keeps its key, `scores.db` and `replays/` in `data_folder`, which several embedded servers may share.
    // Throws std::runtime_error with a sentence for the player, as when the port is in use.
    EmbeddedServer(const ServerSettings& settings, Address bind, const std::filesystem::path& data_folder,
                   Hosting hosting = Hosting::solo);
    EmbeddedServer(const EmbeddedServer&) = delete;
    EmbeddedServer& operator=(const EmbeddedServer&) = delete;

    // A solo player has left already, and would see the window freeze while it waited for them.
    ~EmbeddedServer() { game_.stop(hosting_ == Hosting::solo ? Duration{} : GameThread::longest_farewell); }

    // With the real port, if 0 was asked for.
    [[nodiscard]] Address address() const { return port_.address(); }
    [[nodiscard]] const GamePort& port() const { return port_; }
    [[nodiscard]] GameThread& game() { return game_; }

    // Asks the router to forward the ports, or to stop. It returns at once, and `internet` tells how that went.
    void open_to_internet(bool open) { mapper_.set_open(open); }
    [[nodiscard]] PortMapping internet() const { return mapper_.status(); }

private:
    Hosting hosting_;
    GamePort port_;
    PortMapper mapper_;
    Storage storage_;
    GameThread game_;
};

}  // namespace snake
