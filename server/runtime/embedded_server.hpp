// The dedicated server on a thread of another program: solo play, and hosting from the client.
#pragma once

#include <filesystem>
#include <memory>

#include "server/core/settings.hpp"
#include "shared/net/address.hpp"

namespace snake {

class EmbeddedServer {
public:
    // It keeps its key, `scores.db` and `replays/` in `data_folder`, which several embedded servers may share.
    // Throws std::runtime_error with a sentence for the player, as when the port is in use.
    EmbeddedServer(const ServerSettings& settings, Address bind, const std::filesystem::path& data_folder);

    // Tells the players, and finishes writing.
    ~EmbeddedServer();

    // With the real port, if 0 was asked for.
    [[nodiscard]] Address address() const;

private:
    struct Running;
    std::unique_ptr<Running> running_;
};

}  // namespace snake
