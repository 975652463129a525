// The commands of `snake-server admin`, as the running server carries them out.
#pragma once

#include <string>

namespace snake {

class DedicatedServer;

struct AdminCommand {
    std::string name;
    std::string target;    // a player's number, name or identity; for a ban also an address or a range
    std::string text;      // what to say, or the reason
    std::string duration;  // of a ban; empty for good
    bool by_address = false;
    bool json = false;
};

// Returns the answer for the admin. Throws std::runtime_error with the cause of a failure. One thread at a time.
std::string carry_out(const AdminCommand& command, DedicatedServer& dedicated);

}  // namespace snake
