#include "server/runtime/embedded_server.hpp"

#include <iostream>

namespace snake {
namespace {

// Who joins and leaves shows in the window. Only trouble, such as a full disk, is worth a line on the terminal.
void print_warnings(Severity severity, std::string_view line) {
    if (severity == Severity::warning) std::cerr << "server: " + std::string{line} + "\n";
}

}  // namespace

EmbeddedServer::EmbeddedServer(const ServerSettings& settings, Address bind, const std::filesystem::path& data_folder,
                               Hosting hosting) try
    : hosting_{hosting},
      port_{bind,
            {.enabled = hosting == Hosting::for_friends, .root = find_page("hosted-web")},
            std::bind_front(print_warnings, Severity::warning)},
      mapper_{{port_.address(), port_.serves_web()}},
      storage_{{data_folder}, print_warnings},
      game_{settings, storage_.identity(), port_, storage_} {
} catch (const std::system_error& error) {
    throw std::runtime_error{std::string{"The game's server "} + error.what() + "."};
}

}  // namespace snake
