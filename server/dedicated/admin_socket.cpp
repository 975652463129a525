#include "server/dedicated/admin_socket.hpp"

#include <fcntl.h>

#include <fmt/format.h>

#include "server/dedicated/dedicated_server.hpp"

namespace snake {
namespace {

constexpr std::chrono::seconds admin_patience{15};

// A Unix socket's path may have only 107 bytes. Going through the folder's descriptor keeps it short.
std::filesystem::path admin_socket_path(const Descriptor& folder) {
    return fmt::format("/proc/self/fd/{}/admin.sock", folder.number());
}

HttpRequest request_for(const AdminCommand& command) {
    return {.method = "POST",
            .path = "/" + command.name,
            .query = {{"target", command.target},
                      {"text", command.text},
                      {"span", command.duration},  // the name that released servers read
                      {"by", command.by_address ? "address" : "identity"},
                      {"format", command.json ? "json" : "text"}},
            .json = "{}"};
}

AdminCommand command_in(const HttpRequest& request) {
    return {.name = request.path.substr(1),
            .target = request.parameter("target"),
            .text = request.parameter("text"),
            .duration = request.parameter("span"),
            .by_address = request.parameter("by") == "address",
            .json = request.parameter("format") == "json"};
}

}  // namespace

LockedFile claim_data_folder(const std::filesystem::path& data_folder) {
    if (auto claim = LockedFile::open(data_folder, LockedFile::Access::read)) return std::move(*claim);
    throw std::runtime_error{fmt::format(
        "another server is using the data folder {}; give each its own with --data-dir", data_folder.string())};
}

AdminSocket::AdminSocket(const LockedFile& data_folder, DedicatedServer& dedicated)
    : path_{admin_socket_path(data_folder.descriptor())} {
    ::unlink(path_.c_str());  // a killed server leaves its socket behind
    try {
        server_.emplace(path_, 1, [&dedicated](const HttpRequest& request) {
            return HttpReply{.body = carry_out(command_in(request), dedicated)};
        });
    } catch (const std::system_error& error) {
        dedicated.log().warn("admin commands are off: cannot make admin.sock in the data folder: " +
                             error.code().message());
    }
}

AdminSocket::~AdminSocket() { ::unlink(path_.c_str()); }

std::string send_admin_command(const std::filesystem::path& data_folder, const AdminCommand& command) {
    const std::string unreachable = "cannot reach a server with the data folder " + data_folder.string();
    const Descriptor folder{::open(data_folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC), unreachable};
    const std::filesystem::path socket = admin_socket_path(folder);
    if (::access(socket.c_str(), W_OK) != 0 && errno == EACCES) {
        throw std::runtime_error{unreachable + ": only the user who runs it may open its admin socket"};
    }
    const auto reply = send_request(socket, request_for(command), admin_patience);
    if (!reply) throw std::runtime_error{unreachable + ": none is running there, or it does not answer"};
    if (reply->status == HttpStatus::ok) return reply->body;
    if (reply->status == HttpStatus::header_too_large || reply->body.empty()) {
        throw std::runtime_error{
            fmt::format("the command is too long: a text may have {} characters", max_chat_characters)};
    }
    throw std::runtime_error{reply->body.substr(0, reply->body.find_last_not_of('\n') + 1)};
}

}  // namespace snake
