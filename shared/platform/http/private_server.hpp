// An HTTP server that only the user who runs it can call. It is found through a file: on Linux that is a Unix socket,
// and on Windows it holds a port of 127.0.0.1 and a secret.
#pragma once

#include <filesystem>

#include "shared/platform/http/http.hpp"

namespace snake {

// It replaces the file, which a killed server leaves behind, and the caller removes it afterwards. Throws
// std::system_error.
std::unique_ptr<HttpServer> serve_privately(const std::filesystem::path& file, HttpServer::Handler handler);

// None if no server answers in time. Throws std::system_error, with `permission_denied` for another user.
std::optional<HttpReply> send_private_request(const std::filesystem::path& file, const HttpRequest& request,
                                              std::chrono::seconds patience);

}  // namespace snake
