// The catalogues of client/languages, which are built into the program.
#pragma once

#include <memory>

#include "client/view/words/catalogue.hpp"

namespace snake::view {

// Of the first of these tags or locales that the game has, if need be from another region: "es_MX.UTF-8" finds "es".
// Null is English.
std::shared_ptr<const Catalogue> built_in_catalogue(const std::vector<std::string>& wishes);

}  // namespace snake::view
