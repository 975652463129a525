#include "server/dedicated/admin_socket.hpp"

#include <fmt/format.h>

#include "server/dedicated/dedicated_server.hpp"

namespace snake {
namespace {

constexpr std::chrono::seconds admin_patience{15};
constexpr std::string_view admin_socket_name = "admin.sock";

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

AdminSocket::AdminSocket(const std::filesystem::path& data_folder, DedicatedServer& dedicated)
    : path_{data_folder / admin_socket_name} {
    try {
        server_ = serve_privately(path_, [&dedicated](const HttpRequest& request) {
            return HttpReply{.body = carry_out(command_in(request), dedicated)};
        });
    } catch (const std::system_error& error) {
        dedicated.log().warn("admin commands are off: cannot make admin.sock in the data folder: " +
                             error.code().message());
    }
}

AdminSocket::~AdminSocket() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

std::string send_admin_command(const std::filesystem::path& data_folder, const AdminCommand& command) {
    const std::string unreachable = "cannot reach a server with the data folder " + data_folder.string();
    std::optional<HttpReply> reply;
    try {
        reply = send_private_request(data_folder / admin_socket_name, request_for(command), admin_patience);
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::permission_denied) throw std::system_error{error.code(), unreachable};
        throw std::runtime_error{unreachable + ": only the user who runs it may open its admin socket"};
    }
    if (!reply) throw std::runtime_error{unreachable + ": none is running there, or it does not answer"};
    if (reply->status == HttpStatus::ok) return reply->body;
    if (reply->status == HttpStatus::header_too_large || reply->body.empty()) {
        throw std::runtime_error{
            fmt::format("the command is too long: a text may have {} characters", max_chat_characters)};
    }
    throw std::runtime_error{reply->body.substr(0, reply->body.find_last_not_of('\n') + 1)};
}

}  // namespace snake
