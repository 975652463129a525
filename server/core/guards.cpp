#include "server/core/guards.hpp"

namespace snake {

// An automatic guard has one save in the first round. After that it has from none for the side that leads the match to
// the mode's most for the side that is last, by how far behind it is.
Guards guards_of(const RoomGame& game) {
    const RoomSettings& settings = game.settings();
    if (!settings.guards) return {};
    const Match& match = game.match();
    const auto standing = [&](const Player& player) {
        return settings.rounds > 0 ? match.side_of(player).points : match.side_of(player).wins;
    };
    std::uint32_t top = 0;
    std::uint32_t bottom = UINT32_MAX;
    for (const Player& player : game.roster()) {
        if (!player.seat) continue;
        top = std::max(top, standing(player));
        bottom = std::min(bottom, standing(player));
    }

    const std::uint32_t most = traits_of(settings.setup.mode).most_saves;
    const bool under_way = match.rounds_played() > 0 && game.world().round.number > 0 && top > bottom;
    Guards guards;
    for (const Player& player : game.roster()) {
        if (!player.seat || player.role != Role::player || player.wish.guard == GuardLevel::off) continue;
        std::uint32_t saves = settings.for_party ? 1 : 0;
        if (saves > 0 && under_way) saves = ((most * (top - standing(player))) + ((top - bottom) / 2)) / (top - bottom);
        if (player.wish.guard == GuardLevel::full) saves = most;
        if (saves > 0)
            guards.all.push_back(
                {*player.seat, static_cast<std::uint8_t>(saves), player.saved.life, player.saved.used});
    }
    return guards;
}

}  // namespace snake
