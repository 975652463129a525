// A stored replay as players may fetch it: part by part, and without the name of a room that is not listed.
#pragma once

#include "server/records/database.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

// `asked.name` must be known to be a replay's name. One that is damaged counts as gone.
ReplayPart read_replay_part(const StoreAddress& store, Database& database, const AskReplay& asked,
                            const std::vector<std::string>& listed_rooms);

}  // namespace snake
