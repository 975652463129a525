// A stored replay as players may fetch it: part by part, and without the name of a room that is not listed.
#pragma once

#include <filesystem>

#include "shared/protocol/messages.hpp"

namespace snake {

// `asked.name` must be known to be a file's name. One that cannot be read counts as gone.
ReplayPart read_replay_part(const std::filesystem::path& folder, const AskReplay& asked,
                            const std::vector<std::string>& listed_rooms);

}  // namespace snake
