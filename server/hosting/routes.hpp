// What the server answers over HTTP. All of it is read-only, and none of it names an address or an unlisted room.
#pragma once

#include "server/hosting/host.hpp"
#include "server/hosting/web.hpp"

namespace snake {

WebReply answer_http(const WebRequest& request, Host& host);

}  // namespace snake
