#include "shared/platform/http/private_server.hpp"

#include "shared/platform/windows/win32.hpp"

#include <sstream>

#include "shared/platform/files.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {
namespace {

// FAT and exFAT let every user read every file.
void require_permissions(const std::filesystem::path& folder) {
    std::wstring volume(UNICODE_STRING_MAX_CHARS, L'\0');
    DWORD abilities = 0;
    ::GetVolumePathNameW(folder.c_str(), volume.data(), UNICODE_STRING_MAX_CHARS);
    if (::GetVolumeInformationW(volume.c_str(), nullptr, 0, nullptr, nullptr, &abilities, nullptr, 0) &&
        (abilities & FILE_PERSISTENT_ACLS) == 0) {
        throw std::system_error{ERROR_NO_SECURITY_ON_OBJECT, std::system_category()};
    }
}

}  // namespace

std::unique_ptr<HttpServer> serve_privately(const std::filesystem::path& file, HttpServer::Handler handler) {
    require_permissions(file.parent_path());
    const std::string secret = to_hex(random_bytes<SecretKey>());
    auto server = std::make_unique<HttpServer>(
        Address{loopback_ip, 0}, 1, [secret, handler = std::move(handler)](const HttpRequest& request) {
            if (same_secret(request.header("authorization"), secret)) return handler(request);
            return HttpReply{HttpStatus::forbidden, "This port is its owner's alone.\n"};
        });
    write_file_atomically(file, std::to_string(server->port()) + " " + secret + "\n");
    return server;
}

std::optional<HttpReply> send_private_request(const std::filesystem::path& file, const HttpRequest& request,
                                              std::chrono::seconds patience) {
    constexpr std::size_t max_file_bytes = 256;
    if (!std::filesystem::exists(file)) return std::nullopt;
    HttpRequest with_secret = request;
    std::uint16_t port = 0;
    std::istringstream words{read_file(file, max_file_bytes)};
    if (!(words >> port >> with_secret.headers["authorization"])) return std::nullopt;
    return send_request(Address{loopback_ip, port}, with_secret, patience);
}

}  // namespace snake
