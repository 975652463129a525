#include "client/view/board/skins.hpp"

#include "client/view/words/sentence.hpp"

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

std::optional<SeatId> seat_named(const World& world, std::string_view name) {
    const auto found =
        std::ranges::find_if(world.seats, [&](const Seat& one) { return one.taken && one.name == name; });
    if (found == world.seats.end()) return std::nullopt;
    return SeatId{static_cast<std::uint16_t>(found - world.seats.begin())};
}

std::string team_sign(std::size_t team) { return std::array{"▲ ", "● ", "■ ", "◆ "}[team % max_teams]; }

std::string team_sign(const World& world, const Seat& seat) {
    return world.setup.teams > 0 ? team_sign(seat.team) : "";
}

std::string tag_of(const Seat& seat) {
    return seat.away ? tr("{name} (away)", {{"name", isolate(seat.name)}}) : seat.name;
}

static_assert(lcd_palette.players.size() == colour_count && player_skins.size() == colour_count);

Outfit outfit_of(const Frame& frame, SeatId seat) {
    const std::vector<Seat>& seats = frame.world->seats;
    if (seat.value >= seats.size()) return {};
    const Seat& own = seats[seat.value];
    if (frame.world->setup.teams > 0) return {own.team, true};
    constexpr std::ptrdiff_t compared = 64;  // bounds the work in a room of a thousand
    const auto earlier = std::count_if(&own - (seat.value % compared), &own,
                                       [&](const Seat& one) { return one.taken && one.colour == own.colour; });
    return {static_cast<std::size_t>(own.colour) + (colour_count * static_cast<std::size_t>(earlier))};
}

Skin skin_of(Outfit outfit, const Palette& palette) {
    if (outfit.team) return {palette.teams[outfit.number % max_teams], team_skins[outfit.number % max_teams]};
    const std::size_t count = palette.players.size();
    return {palette.players[outfit.number % count], player_skins[(outfit.number + (outfit.number / count)) % count]};
}

Skin skin_of(const Frame& frame, SeatId seat, const Palette& palette) {
    const Outfit outfit = outfit_of(frame, seat);
    Skin skin = skin_of(outfit, palette);
    if (is_here(frame, seat)) skin.pattern = solid_skin;
    if (outfit.team && !frame.world->seats[seat.value].bot) {
        const auto own = static_cast<std::size_t>(frame.world->seats[seat.value].colour);
        // The first colours are also the teams', and a cap must not look like another team's.
        const bool like_rivals = own < frame.world->setup.teams && own != outfit.number;
        skin.cap = like_rivals ? palette.ink : palette.players[own];
    }
    return skin;
}

void draw_swatch(Canvas& canvas, Rect& row, const Skin& skin) {
    constexpr int length = 9;
    const int pitch = canvas.line_height() / 8;
    const Point corner = row.cut_left((length + 2) * pitch).centred({length * pitch, 3 * pitch}).corner();
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < length; ++x) {
            if (!skin.pattern.lit(x % skin.pattern.size().x, y)) continue;
            canvas.fill({corner.x + (x * pitch), corner.y + (y * pitch), pitch, pitch}, skin.colour);
        }
    }
}

}  // namespace snake::view
