// Boost.Beast and Asio under short names. Only the library snake_beast may include this, as it is slow to compile.
#pragma once

#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "shared/base/time.hpp"
#include "shared/platform/socket_address.hpp"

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

inline StreamProtocol::endpoint to_endpoint(Address address) {
    const SocketAddress raw{address};
    return {raw.get(), raw.size};
}

// For the options that Asio has no name for. One that does not apply to the socket's family is ignored.
inline void set_socket_option(int socket, int level, int name, int value) {
    ::setsockopt(socket, level, name, &value, sizeof value);
}

}  // namespace snake
