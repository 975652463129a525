// The end of a link to a server's replay: #replay=NAME.
#pragma once

#include <string>
#include <string_view>

namespace snake {

// The name, without what a chat or a mail has put after it. Empty if the link is not a replay's.
std::string replay_in_link(std::string_view link);

std::string fragment_for_replay(std::string_view name);

}  // namespace snake
