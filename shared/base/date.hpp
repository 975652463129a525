// Dates as files, boards and people see them.
#pragma once

#include <string>

#include "shared/base/time.hpp"

namespace snake {

// YYYY-MM-DD.
std::string format_day(Day day);

}  // namespace snake
