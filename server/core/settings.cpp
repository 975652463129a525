#include "server/core/settings.hpp"

namespace snake {

RoomSettings as_played(RoomSettings wanted) {
    if (traits_of(wanted.setup.mode).solo()) {
        wanted.speed = Speed::normal;
        wanted.map.reset();
        wanted.min_players = 1;
        wanted.wins = 0;
        wanted.rounds = 0;
        wanted.rotation.clear();
        wanted.bots = 0;
        wanted.guards = false;
    }
    if (wanted.map && std::max(wanted.map->width, wanted.map->height) > traits_of(wanted.setup.mode).longest_side)
        wanted.map.reset();
    if (wanted.map) {
        wanted.setup.width = wanted.map->width;
        wanted.setup.height = wanted.map->height;
        wanted.setup.seats = static_cast<std::uint16_t>(std::min<int>(wanted.setup.seats, wanted.map->starts));
    }
    const bool timed = wanted.for_party && wanted.rounds > 0;  // in a party's cup, tron keeps the round length too
    wanted.setup = complete(wanted.setup, timed);
    wanted.ranked = wanted.ranked && !wanted.setup.pickups && !wanted.guards;
    wanted.min_players = std::min<int>(wanted.min_players, wanted.setup.seats);
    return wanted;
}

ChatRules chat_rules_of(const ServerSettings& settings) {
    ChatRules rules{settings.chat};
    for (std::size_t index = 0; index < set_phrases.size(); ++index) {
        if (!settings.blocked_words.found_in(set_phrases[index])) rules.phrases.push_back(static_cast<Phrase>(index));
    }
    return rules;
}

}  // namespace snake
