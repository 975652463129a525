#include "server/core/settings.hpp"

namespace snake {

RoomSettings as_played(RoomSettings wanted) {
    if (traits_of(wanted.setup.mode).dated) {
        wanted.speed = Speed::normal;
        wanted.map.reset();
        wanted.min_players = 1;
        wanted.wins = 0;
        wanted.rounds = 0;
        wanted.rotation.clear();
        wanted.bots = 0;
    }
    if (wanted.map) {
        wanted.setup.width = wanted.map->width;
        wanted.setup.height = wanted.map->height;
        wanted.setup.seats = static_cast<std::uint16_t>(std::min<int>(wanted.setup.seats, wanted.map->starts));
    }
    wanted.setup = complete(wanted.setup, wanted.timed);
    wanted.ranked = wanted.ranked && !wanted.setup.pickups;
    wanted.min_players = std::min<int>(wanted.min_players, wanted.setup.seats);
    return wanted;
}

std::uint16_t protocol_for(const RoomSettings& settings) {
    const Setup setup = complete(settings.setup);
    if (setup.pickups) return cup_protocol;
    return setup.teams > 0 ? party_protocol : oldest_protocol;
}

}  // namespace snake
