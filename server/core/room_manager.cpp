#include "server/core/room_manager.hpp"

namespace snake {

std::vector<std::pair<std::string, RoomSettings>> RoomManager::listed() const {
    std::vector<std::pair<std::string, RoomSettings>> rooms{settings_->rooms.begin(), settings_->rooms.end()};
    if (rooms.empty()) {
        for (const Mode mode : all_modes) rooms.emplace_back(name_of(mode), settings_->room).second.setup.mode = mode;
    }

    // Players go to the room named after `room.mode` if there is one, so that setting it does what a host expects.
    const auto is_default = [&](const auto& room) { return room.first == name_of(settings_->room.setup.mode); };
    if (const auto first = std::ranges::find_if(rooms, is_default); first != rooms.end()) {
        std::rotate(rooms.begin(), first, first + 1);
    }
    return rooms;
}

Refusal too_old_for(std::string_view room) {
    return {Reason::version, "The room " + quote(room) + " needs a newer version of the game. Update yours."};
}

std::variant<Room*, Refusal> RoomManager::room_for(const Join& join, const ScreenInfo* screen, std::uint16_t protocol,
                                                   Time now) {
    const int players = screen != nullptr ? std::clamp<int>(screen->players, 1, max_screen_players) : 1;
    const int seats = join.spectate ? 0 : players;
    const auto enter = [&](Room& room, bool has_seats) -> std::variant<Room*, Refusal> {
        if (protocol_for(room.game.settings()) > protocol) return too_old_for(room.name);
        if (has_seats && (!room.party || room.sessions.size() < max_party_members)) return &room;
        return Refusal{Reason::full, std::string{room.party ? "The party" : "The room"} + " is full: it has " +
                                         count_of(room.game.world().setup.seats, "seat") + "."};
    };

    for (Room& room : rooms_) {
        const auto same_screen = [&](const Session& session) { return session.screen == screen->secret; };
        if (players > 1 && std::ranges::any_of(room.sessions, same_screen))
            return enter(room, join.spectate || room.game.free_seats() > 0);
    }

    const std::string name = clean_text(join.room, max_room_characters);
    const bool names_party = fold_text(name).starts_with(party_prefix);
    const bool takes_the_one = settings_->one_party && !names_party;
    Room* party = takes_the_one && !rooms_.empty() ? &rooms_.front() : party_with(party_code_in(name));
    if (party != nullptr) return enter(*party, seats == 0 || free_seats(*party, now) >= seats);
    if (screen != nullptr && screen->new_party) return open_party(*screen->new_party);
    if (takes_the_one) return open_party({});
    if (!names_party) return copy_of(name, seats, protocol, now);
    return Refusal{Reason::other, "No party has the code " + quote(party_code_in(name)) +
                                      ". It may be mistyped, or the party may be over."};
}

std::variant<Room*, Refusal> RoomManager::copy_of(const std::string& name, int seats, std::uint16_t protocol,
                                                  Time now) {
    const std::string folded = fold_text(name);
    const auto choices = listed();
    const auto choice = std::ranges::find_if(choices, [&](const auto& room) {
        return name.empty() ? protocol_for(room.second) <= protocol : fold_text(room.first) == folded;
    });
    const bool is_listed = choice != choices.end();
    if (!is_listed && name.empty()) return too_old_for(choices.front().first);

    // The fullest copy that has space, so that people meet.
    Room* best = nullptr;
    for (Room& room : rooms_) {
        if (room.listed != is_listed || (is_listed ? room.name != choice->first : fold_text(room.name) != folded))
            continue;
        if (seats > 0 && free_seats(room, now) < seats) continue;
        if (best == nullptr || room.sessions.size() > best->sessions.size()) best = &room;
    }
    const std::string& shown = is_listed ? choice->first : name;
    const RoomSettings settings =
        best != nullptr ? best->game.settings() : as_played(is_listed ? choice->second : settings_->room);
    if (protocol_for(settings) > protocol) return too_old_for(shown);
    if (best != nullptr) return best;
    if (settings.setup.seats < seats) {
        return Refusal{Reason::full, "The room " + quote(shown) + " has only " +
                                         count_of(settings.setup.seats, "seat") + ", and your screen has " +
                                         count_of(seats, "player") + "."};
    }
    return open({shown, is_listed, RoomGame{shown, settings}});
}

std::variant<Room*, Refusal> RoomManager::open_party(const PartyOptions& options) {
    if (!settings_->parties) return Refusal{Reason::other, "This server's host has turned parties off."};
    Party party{.code = random_party_code(), .maps = maps_for_parties(*settings_)};
    while (party_with(party.code) != nullptr) party.code = random_party_code();
    party.options = within_limits(options, party, *settings_);
    const std::string name = std::string{party_prefix} + party.code;
    RoomGame game{name, settings_for(party, *settings_)};
    game.wait();
    return open({name, false, std::move(game), std::move(party)});
}

std::variant<Room*, Refusal> RoomManager::open(Room room) {
    if (std::ssize(rooms_) >= settings_->max_rooms)
        return Refusal{Reason::full, "The server is full: it cannot open another room."};
    return &rooms_.emplace_back(std::move(room));
}

Room* RoomManager::party_with(std::string_view code) {
    const auto found =
        std::ranges::find_if(rooms_, [&](const Room& room) { return room.party && room.party->code == code; });
    return found != rooms_.end() ? &*found : nullptr;
}

void RoomManager::close_empty_rooms() {
    rooms_.remove_if([](const Room& room) { return room.sessions.empty(); });
}

std::vector<ListedRoom> RoomManager::listing(std::uint16_t protocol) const {
    std::vector<ListedRoom> listing;
    if (settings_->one_party && !rooms_.empty()) {
        const Setup& setup = rooms_.front().game.settings().setup;
        return {{"party", setup.mode, static_cast<std::uint16_t>(rooms_.front().sessions.size()), setup.seats}};
    }
    for (const auto& [name, settings] : listed()) {
        if (listing.size() == max_listed_rooms) break;
        if (protocol_for(settings) > protocol) continue;
        std::size_t people = 0;
        for (const Room& room : rooms_) {
            if (room.listed && room.name == name) people += room.sessions.size();
        }
        listing.push_back(
            {name, settings.setup.mode, static_cast<std::uint16_t>(people), as_played(settings).setup.seats});
    }
    return listing;
}

}  // namespace snake
