// Boost.Beast and Asio under short names. Only the library snake_beast may include this, as it is slow to compile.
#pragma once

#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "shared/base/time.hpp"
#include "shared/net/address.hpp"
#include "shared/platform/tcp.hpp"

namespace snake {

namespace asio = boost::asio;
namespace beast = boost::beast;

using ErrorCode = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Timer = asio::basic_waitable_timer<Time::clock, asio::wait_traits<Time::clock>, Executor>;

// One socket type for IPv4, IPv6 and Unix sockets, so that Beast's templates are compiled once.
using StreamProtocol = asio::generic::stream_protocol;
using StreamSocket = asio::basic_stream_socket<StreamProtocol, Executor>;
using BeastRequest = beast::http::request<beast::http::string_body>;

StreamProtocol::endpoint to_endpoint(Address address);

// The zero address for a Unix socket.
Address from_endpoint(const StreamProtocol::endpoint& endpoint);

// What the functions of tcp.hpp take.
int descriptor_of(auto& socket) { return static_cast<int>(socket.native_handle()); }

// An option that does not apply to the socket's family is ignored.
void try_option(auto& socket, const auto& option) {
    ErrorCode ignored;
    socket.set_option(option, ignored);  // NOLINT(bugprone-unused-return-value): it returns the same code
}

}  // namespace snake
