#include "client/view/game/skins.hpp"

namespace snake::view {

std::vector<SeatId> seats_here(const Frame& frame) {
    std::vector<SeatId> seats;
    if (frame.own) seats.push_back(*frame.own);
    seats.insert(seats.end(), frame.companions.begin(), frame.companions.end());
    return seats;
}

bool is_here(const Frame& frame, std::optional<SeatId> seat) {
    return seat && (seat == frame.own || std::ranges::count(frame.companions, *seat) > 0);
}

Skin team_skin(std::size_t team, const Palette& palette) {
    return {palette.teams[team % max_teams], team_skins[team % max_teams]};
}

Skin skin_of(const Frame& frame, SeatId seat, const Palette& palette) {
    const World& world = *frame.world;
    if (world.setup.teams > 0 && seat.value < world.seats.size()) {
        const Skin team = team_skin(world.seats[seat.value].team, palette);
        return is_here(frame, seat) ? Skin{team.colour, solid_skin} : team;
    }
    if (seat == frame.own) return {palette.ink, solid_skin};
    const auto companion = std::ranges::find(frame.companions, seat);
    if (companion != frame.companions.end()) {
        return {palette.rivals[static_cast<std::size_t>(companion - frame.companions.begin())], solid_skin};
    }
    return {palette.rivals[seat.value % palette.rivals.size()], rival_skins[seat.value % rival_skins.size()]};
}

void draw_swatch(Canvas& canvas, Rect& row, const Skin& skin) {
    constexpr int length = 9;
    const int pitch = std::min(canvas.pitch(Type::medium), canvas.line_height() / 8);
    const Point corner = row.cut_left((length + 2) * pitch).centred({length * pitch, 3 * pitch}).corner();
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < length; ++x) {
            if (!skin.pattern.lit(x % skin.pattern.size().x, y)) continue;
            canvas.fill({corner.x + (x * pitch), corner.y + (y * pitch), pitch, pitch}, skin.colour);
        }
    }
}

}  // namespace snake::view
