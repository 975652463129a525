// Both ends of `admin.sock` in the data folder, which carries admin commands as HTTP requests.
#pragma once

#include "server/dedicated/admin.hpp"
#include "shared/platform/http/private_server.hpp"

namespace snake {

class AdminSocket {
public:
    // Where the socket cannot be made, as on a read-only disk, that is logged and the game goes on.
    AdminSocket(const std::filesystem::path& data_folder, DedicatedServer& dedicated);
    AdminSocket(const AdminSocket&) = delete;
    AdminSocket& operator=(const AdminSocket&) = delete;
    ~AdminSocket();

private:
    std::filesystem::path path_;
    std::unique_ptr<HttpServer> server_;
};

// Returns the server's answer. Throws std::runtime_error with the cause if it refuses or cannot be reached.
std::string send_admin_command(const std::filesystem::path& data_folder, const AdminCommand& command);

}  // namespace snake
