// A match's table, for people or as JSON.
#pragma once

#include "client/bot/match.hpp"

namespace snake {

std::string table_text(const MatchTable& table);
std::string table_json(const MatchTable& table);

}  // namespace snake
