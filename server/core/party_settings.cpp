#include "server/core/party_settings.hpp"

#include <cctype>

#include "server/core/rotation.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {
namespace {

std::uint16_t party_seats(const ServerSettings& server) {
    return std::min<std::uint16_t>(server.room.setup.seats, max_party_seats);
}

}  // namespace

std::string random_party_code() {
    constexpr std::string_view letters = "BCDFGHJKLMNPQRSTVWXZ";
    std::string code(party_code_length, ' ');
    for (char& letter : code) letter = letters[random_number() % letters.size()];
    return code;
}

std::string party_code_in(std::string_view room) {
    std::string code = fold_text(room);
    if (code.starts_with(party_prefix)) code.erase(0, party_prefix.size());
    std::erase(code, ' ');
    for (char& letter : code) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return code;
}

std::vector<Map> maps_for_parties(const ServerSettings& server) {
    std::vector<Map> maps;
    const auto offer = [&](Map map) {
        map.name = clean_text(map.name, max_room_characters);
        const bool fits = map.starts >= party_seats(server) && std::max(map.width, map.height) <= max_party_side;
        if (fits && !map.name.empty() && maps.size() < max_offered_maps && map_named(maps, map.name) == nullptr)
            maps.push_back(std::move(map));
    };
    const auto offer_those_of = [&](const RoomSettings& room) {
        if (room.map) offer(*room.map);
        for (const RotationEntry& entry : room.rotation) {
            if (entry.map) offer(*entry.map);
        }
    };
    offer_those_of(server.room);
    for (const auto& [name, room] : server.rooms) offer_those_of(room);
    for (const Map& map : built_in_maps()) offer(map);  // last, so that a host's own wins a name that both have
    return maps;
}

PartyOptions within_limits(PartyOptions wanted, const ServerSettings& server) {
    if (traits_of(wanted.mode).solo()) wanted.mode = Mode::arena;
    const std::vector<Map> maps = maps_for_parties(server);
    const Map* map = map_named(maps, wanted.map);
    wanted.map = map != nullptr ? map->name : "";
    wanted.width = std::clamp<std::uint16_t>(wanted.width, min_side, max_party_side);
    wanted.height = std::clamp<std::uint16_t>(wanted.height, min_side, max_party_side);
    wanted.round_length = std::clamp(wanted.round_length, shortest_party_round, longest_party_round);
    wanted.bots = std::min(wanted.bots, party_seats(server));
    wanted.teams = wanted.teams < 2 ? std::uint8_t{0} : std::min<std::uint8_t>(wanted.teams, max_teams);
    if (wanted.together) wanted.teams = 2;
    wanted.rounds = std::min<std::uint8_t>(wanted.rounds, max_rounds);
    wanted.wins = wanted.rounds > 0 ? std::uint8_t{0} : std::min<std::uint8_t>(wanted.wins, max_wins);
    return wanted;
}

RoomSettings settings_for(const PartyOptions& options, const ServerSettings& server) {
    const auto is_left_out = [&](Mode mode) { return options.left_out_modes.contains(mode); };
    RoomSettings room = server.room;
    room.setup.mode = options.mode;
    room.setup.width = options.width;
    room.setup.height = options.height;
    room.setup.seats = party_seats(server);
    room.setup.round_length = options.round_length;
    room.setup.teams = options.teams;
    room.bots = options.bots;
    room.speed = options.speed;
    room.map.reset();
    const std::vector<Map> maps = maps_for_parties(server);
    if (const Map* map = map_named(maps, options.map)) room.map = *map;
    room.rotation.clear();
    if (options.mixed) room.drawn_from = group_modes();
    if (!std::ranges::all_of(room.drawn_from, is_left_out)) std::erase_if(room.drawn_from, is_left_out);
    room.left_out_pickups = options.left_out_pickups;
    room.together = options.together;
    room.guards = options.guards;
    room.fitted = options.fitted;
    room.setup.pickups = options.pickups;
    if (options.gentle_bots) room.bot_strength = Strength::gentle;
    room.min_players = 1;
    room.wins = options.wins;
    room.rounds = options.rounds;
    room.for_party = true;
    room.ranked = false;
    room.ends_without_people = true;
    return room;
}

}  // namespace snake
