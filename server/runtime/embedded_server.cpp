#include "server/runtime/embedded_server.hpp"

#include <iostream>

#include "server/runtime/game_thread.hpp"
#include "server/runtime/storage.hpp"

namespace snake {
namespace {

// Who joins and leaves shows in the window. Only trouble, such as a full disk, is worth a line on the terminal.
void print_warnings(Severity severity, std::string_view line) {
    if (severity == Severity::warning) std::cerr << "server: " + std::string{line} + "\n";
}

}  // namespace

struct EmbeddedServer::Running {
    Running(const ServerSettings& settings, Address bind, const std::filesystem::path& data_folder)
        : transport{EnetTransport::listen(bind)},
          address{transport->address()},
          storage{data_folder, print_warnings},
          game{settings, storage.identity(), *transport, storage} {}

    std::unique_ptr<EnetTransport> transport;
    Address address;
    Storage storage;
    GameThread game;
};

EmbeddedServer::EmbeddedServer(const ServerSettings& settings, Address bind, const std::filesystem::path& data_folder) {
    try {
        running_ = std::make_unique<Running>(settings, bind, data_folder);
    } catch (const std::system_error& error) {
        throw std::runtime_error{std::string{"The game's server "} + error.what() + "."};
    }
}

EmbeddedServer::~EmbeddedServer() = default;

Address EmbeddedServer::address() const { return running_->address; }

}  // namespace snake
