// The link to a server and its QR code, for a terminal.
#pragma once

#include <string>

namespace snake {

// The code is drawn in block characters, two modules to a line, with its own colours so that any theme scans.
std::string invitation_text(const std::string& link);

}  // namespace snake
