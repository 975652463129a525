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

std::variant<Room*, Refusal> RoomManager::room_for(std::string_view wanted, bool spectate, std::uint16_t protocol) {
    const std::string name = clean_text(wanted, max_room_characters);
    const std::string folded = fold_text(name);
    const auto choices = listed();
    const auto choice = std::ranges::find_if(choices, [&](const auto& room) {
        return name.empty() ? room.second.protocol <= protocol : fold_text(room.first) == folded;
    });
    const bool is_listed = choice != choices.end();
    if (!is_listed && name.empty()) return too_old_for(choices.front().first);

    // The fullest copy that has space, so that people meet.
    Room* best = nullptr;
    for (Room& room : rooms_) {
        if (room.listed != is_listed || (!spectate && !room.game.has_seat())) continue;
        if (is_listed ? room.name != choice->first : fold_text(room.name) != folded) continue;
        if (best == nullptr || room.sessions.size() > best->sessions.size()) best = &room;
    }
    const std::string& shown = is_listed ? choice->first : name;
    const RoomSettings& settings = best != nullptr ? best->game.settings()
                                   : is_listed     ? choice->second
                                                   : settings_->room;
    if (settings.protocol > protocol) return too_old_for(shown);
    if (best != nullptr) return best;
    if (std::ssize(rooms_) >= settings_->max_rooms) {
        return Refusal{Reason::full, "The server is full: it cannot open another room."};
    }
    return &rooms_.emplace_back(Room{shown, is_listed, RoomGame{shown, settings}});
}

void RoomManager::close_empty_rooms() {
    rooms_.remove_if([](const Room& room) { return room.sessions.empty(); });
}

std::vector<ListedRoom> RoomManager::listing(std::uint16_t protocol) const {
    std::vector<ListedRoom> listing;
    for (const auto& [name, settings] : listed()) {
        if (listing.size() == max_listed_rooms) break;
        if (settings.protocol > protocol) continue;
        std::size_t people = 0;
        for (const Room& room : rooms_) {
            if (room.listed && room.name == name) people += room.sessions.size();
        }
        listing.push_back(
            {name, settings.setup.mode, static_cast<std::uint16_t>(people), complete(settings.setup).seats});
    }
    return listing;
}

}  // namespace snake
