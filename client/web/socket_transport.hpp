// A client's Transport over the browser's WebSocket, to the server that sent the page.
#pragma once

#include <emscripten/val.h>

#include "shared/net/transport.hpp"

namespace snake::web {

// `dial` is a function that returns a new Socket of page/socket.js.
Route socket_route(const emscripten::val& dial);

}  // namespace snake::web
