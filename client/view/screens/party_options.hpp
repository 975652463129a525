// A party's options as rows for its leader, and in words for everyone.
#pragma once

#include "client/view/ui/menu.hpp"
#include "shared/protocol/party.hpp"

namespace snake::view {

std::string description_of(Mode mode);

// As in "tron on pillars, fast, 4 snakes with bots, first to 3."
std::string summary_of(const PartyOptions& options);

// `choose` gets the options with one of them changed.
std::vector<Row> option_rows(const PartyOptions& options, const std::vector<OfferedMap>& maps,
                             const std::function<void(const PartyOptions&)>& choose);

}  // namespace snake::view
