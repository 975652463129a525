#include "shared/platform/http/private_server.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "shared/platform/descriptor.hpp"

namespace snake {
namespace {

// A Unix socket's path may have only 107 bytes. Going through the folder's descriptor keeps it short.
struct UnixSocketName {
    explicit UnixSocketName(const std::filesystem::path& file)
        : folder{::open(file.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC), "cannot open its folder"},
          path{"/proc/self/fd/" + std::to_string(folder.number()) + "/" + file.filename().string()} {}

    [[nodiscard]] RawEndpoint endpoint() const {
        sockaddr_un address{.sun_family = AF_UNIX};
        path.copy(address.sun_path, sizeof address.sun_path - 1);
        return {{reinterpret_cast<const char*>(&address), sizeof address}};
    }

    Descriptor folder;
    std::string path;
};

}  // namespace

std::unique_ptr<HttpServer> serve_privately(const std::filesystem::path& file, HttpServer::Handler handler) {
    ::unlink(file.c_str());
    return std::make_unique<HttpServer>(UnixSocketName{file}.endpoint(), 1, std::move(handler));
}

std::optional<HttpReply> send_private_request(const std::filesystem::path& file, const HttpRequest& request,
                                              std::chrono::seconds patience) {
    const UnixSocketName name{file};
    if (::access(name.path.c_str(), W_OK) != 0 && errno == EACCES) throw std::system_error{last_system_error()};
    return send_request(name.endpoint(), request, patience);
}

}  // namespace snake
