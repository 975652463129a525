#include "server/core/party.hpp"

#include <cctype>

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
    for (const Map& map : built_in_maps()) offer(map);
    if (server.room.map) offer(*server.room.map);
    for (const auto& [name, room] : server.rooms) {
        if (room.map) offer(*room.map);
    }
    return maps;
}

PartyOptions within_limits(PartyOptions wanted, const Party& party, const ServerSettings& server) {
    if (traits_of(wanted.mode).dated) wanted.mode = Mode::arena;
    const Map* map = map_named(party.maps, wanted.map);
    wanted.map = map != nullptr ? map->name : "";
    wanted.width = std::clamp<std::uint16_t>(wanted.width, min_side, max_party_side);
    wanted.height = std::clamp<std::uint16_t>(wanted.height, min_side, max_party_side);
    wanted.round_length = std::clamp(wanted.round_length, shortest_party_round, longest_party_round);
    wanted.bots = std::min(wanted.bots, party_seats(server));
    wanted.teams = wanted.teams < 2 ? std::uint8_t{0} : std::min<std::uint8_t>(wanted.teams, max_teams);
    wanted.wins = std::min<std::uint8_t>(wanted.wins, max_wins);
    return wanted;
}

RoomSettings settings_for(const Party& party, const ServerSettings& server) {
    const PartyOptions& options = party.options;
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
    if (const Map* map = map_named(party.maps, options.map)) room.map = *map;
    room.min_players = 1;
    room.wins = options.wins;
    room.ranked = false;
    room.ends_without_people = true;
    return room;
}

}  // namespace snake
