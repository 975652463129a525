// What the server answers over HTTP. All of it is read-only, and none of it names an address or an unlisted room.
#pragma once

#include "server/dedicated/dedicated_server.hpp"
#include "shared/platform/http/http.hpp"

namespace snake {

HttpReply answer_http(const HttpRequest& request, DedicatedServer& dedicated);

}  // namespace snake
