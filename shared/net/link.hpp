// The end of a link: #room=ROOM or #party=CODE with &name=NAME and &screen or &pad, #replay=NAME with &follow=ID,
// #daily, or #race=NAME. Chat and mail programs add punctuation and tracking parameters to it, and escape its signs.
// Only names of rooms and people can hold such signs, so those are read exactly, and all else is read through the
// damage.
#pragma once

#include "shared/base/sentence.hpp"
#include "shared/net/address.hpp"

namespace snake {

// A party's room is named by this and its code, as in its link. So Join::room asks for a party as for any room.
inline constexpr std::string_view party_prefix = "party=";
inline constexpr std::size_t party_code_length = 6;

inline constexpr std::string_view daily_fragment = "#daily";

inline constexpr const char* damaged_link_text = N_("This link looks damaged: its party code cannot be read.");

// Removes the text up to the first of `ends`, and returns it.
std::string_view take_until(std::string_view& text, std::string_view ends);

// The link with its # back, if that has been escaped.
std::string with_plain_hash(std::string_view link);

// Reads what follows the first # into `server`, skipping the parts that this version does not know. Throws
// std::invalid_argument with a sentence.
void read_fragment(std::string_view link, ServerAddress& server);

// As in "#room=our%20den". Empty for no room, but "#screen" for a big screen.
std::string fragment_for(std::string_view room, LinkView view = LinkView::board);

// `follow` is a player's `short_identity`, or empty.
std::string fragment_for_replay(std::string_view name, std::string_view follow = {});
std::string fragment_for_race(std::string_view name);

}  // namespace snake
