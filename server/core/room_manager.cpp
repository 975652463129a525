#include "server/core/room_manager.hpp"

#include "server/core/party_settings.hpp"
#include "server/core/rotation.hpp"

namespace snake {
namespace {

std::string room_asked_for(const Applicant& applicant) { return clean_text(applicant.join->room, max_room_characters); }
bool names_party(const Applicant& applicant) { return fold_text(room_asked_for(applicant)).starts_with(party_prefix); }
bool opens_party(const Applicant& applicant) { return applicant.screen != nullptr && applicant.screen->new_party; }

}  // namespace

Refusal too_old_for(std::string_view room) {
    return {Reason::version, "The room " + quote(room) + " needs a newer version of the game. Update yours."};
}

Refusal no_room_left() { return {Reason::full, "The server is full: it cannot open another room."}; }

RoomSettings RoomManager::Choice::wanted() const {
    RoomSettings room = *settings;
    room.setup.mode = mode.value_or(room.setup.mode);
    return room;
}

bool RoomManager::Choice::describes(const Room& room) const {
    return !room.party && room.listed == listed &&
           (listed ? room.name == name : fold_text(room.name) == fold_text(name));
}

std::vector<RoomManager::Choice> RoomManager::listed() const {
    std::vector<Choice> rooms;
    rooms.reserve(settings_->rooms.size());
    for (const auto& [name, settings] : settings_->rooms) rooms.push_back({name, true, &settings});
    if (rooms.empty()) {
        for (const Mode mode : all_modes) rooms.push_back({std::string{name_of(mode)}, true, &settings_->room, mode});
    }

    // Players go to the room named after `room.mode` if there is one, so that setting it does what a host expects.
    if (const auto first = std::ranges::find(rooms, name_of(settings_->room.setup.mode), &Choice::name);
        first != rooms.end())
        std::rotate(rooms.begin(), first, first + 1);
    return rooms;
}

std::vector<std::string> RoomManager::listed_names() const {
    std::vector<std::string> names;
    for (Choice& choice : listed()) names.push_back(std::move(choice.name));
    return names;
}

RoomManager::Choice RoomManager::choice_for(const Applicant& applicant) const {
    const std::string name = room_asked_for(applicant);
    const std::vector<Choice> choices = listed();
    const auto choice = std::ranges::find_if(choices, [&](const Choice& room) {
        return name.empty() ? protocol_for(room.wanted()) <= applicant.protocol
                            : fold_text(room.name) == fold_text(name);
    });
    if (choice != choices.end()) return *choice;
    return name.empty() ? choices.front() : Choice{name, false, &settings_->room};
}

Room* RoomManager::party_asked_for(const Applicant& applicant) {
    if (settings_->one_party && !names_party(applicant) && !rooms_.empty()) return &rooms_.front();
    return party_with(party_code_in(room_asked_for(applicant)));
}

std::vector<Room*> RoomManager::rooms_asked_for(const Applicant& applicant) {
    if (Room* party = party_asked_for(applicant)) return {party};
    if (opens_party(applicant)) return {};
    const Choice choice = choice_for(applicant);
    std::vector<Room*> copies;
    for (Room& room : rooms_) {
        if (choice.describes(room)) copies.push_back(&room);
    }
    return copies;
}

std::optional<Refusal> RoomManager::lack_of_seats(const Room& room, const Applicant& applicant, int players, Time now) {
    const bool has_seats = applicant.join->spectate || room.free_seats(applicant.couch, now) >= players;
    if (has_seats && (!room.party || room.sessions.size() < max_party_members)) return std::nullopt;
    return Refusal{Reason::full, std::string{room.party ? "The party" : "The room"} + " is full: it has " +
                                     count_of(room.game.world().setup.seats, "seat") + "."};
}

std::variant<Room*, Refusal> RoomManager::room_for(const Applicant& applicant, Time now) {
    const auto enter = [&](Room& room, int players) -> std::variant<Room*, Refusal> {
        auto refusal = room.party ? room.party->refusal_for(applicant.identity, applicant.couch) : std::nullopt;
        if (!refusal) refusal = lack_of_seats(room, applicant, players, now);
        if (refusal) return *refusal;
        return &room;
    };
    for (Room& room : rooms_) {
        if (applicant.players() > 1 && room.has_couch(applicant.couch)) return enter(room, 1);
    }

    const std::string code = party_code_in(room_asked_for(applicant));
    const bool takes_the_one = settings_->one_party && !names_party(applicant);
    if (Room* room = party_asked_for(applicant)) {
        if (!room->party || !room->party->renewed() || room->party->code() == code)
            return enter(*room, applicant.players());
        return Refusal{Reason::code, "This party has a new code. Ask its leader for that, or for the new link."};
    }
    if (opens_party(applicant)) return open_party(*applicant.screen->new_party, now);
    if (takes_the_one) return open_party({}, now);
    if (!names_party(applicant)) return copy_for(applicant, now);
    return Refusal{Reason::code,
                   "No party has the code " + quote(code) + ". It may be mistyped, or the party may be over."};
}

// The fullest copy that has space, so that people meet.
std::variant<Room*, Refusal> RoomManager::copy_for(const Applicant& applicant, Time now) {
    Room* best = nullptr;
    for (Room* room : rooms_asked_for(applicant)) {
        if (lack_of_seats(*room, applicant, applicant.players(), now)) continue;
        if (best == nullptr || room->sessions.size() > best->sessions.size()) best = room;
    }
    if (best != nullptr) return best;

    const Choice choice = choice_for(applicant);
    if (!choice.listed && settings_->blocked_words.found_in(choice.name))
        return Refusal{Reason::other, "That room's name has a word that this server does not allow. Choose another."};
    RoomSettings settings = choice.wanted();
    if (protocol_for(settings) > applicant.protocol) return too_old_for(choice.name);
    if (!applicant.join->spectate && seats_of(settings) < applicant.players()) {
        return Refusal{Reason::full, "The room " + quote(choice.name) + " has only " +
                                         count_of(seats_of(settings), "seat") + ", and your screen has " +
                                         count_of(applicant.players(), "player") + "."};
    }
    return open(choice.name, choice.listed, std::move(settings), std::nullopt, now);
}

std::variant<Room*, Refusal> RoomManager::open_party(const PartyOptions& options, Time now) {
    if (!settings_->parties) return Refusal{Reason::other, "This server's host has turned parties off."};
    std::vector<OfferedMap> maps;
    for (const Map& map : maps_for_parties(*settings_)) maps.push_back({map.name});
    Party party{unused_code(), within_limits(options, *settings_), std::move(maps)};
    std::string name = std::string{party_prefix} + party.code();
    RoomSettings settings = settings_for(party.options(), *settings_);
    return open(std::move(name), false, std::move(settings), std::move(party), now);
}

// A party whose seats have all lapsed gives way, the longest deserted first.
std::variant<Room*, Refusal> RoomManager::open(std::string name, bool is_listed, RoomSettings settings,
                                               std::optional<Party> party, Time now) {
    while (std::ssize(rooms_) >= settings_->max_rooms) {
        const auto idlest = std::ranges::max_element(
            rooms_, {}, [&](const Room& room) { return std::pair{room.sessions.empty(), room.deserted_for(now)}; });
        if (idlest == rooms_.end() || !idlest->sessions.empty()) return no_room_left();
        rooms_.erase(idlest);
    }
    return &rooms_.emplace_back(std::move(name), is_listed, std::move(settings), std::move(party), now);
}

Room* RoomManager::party_with(std::string_view code) {
    const auto found =
        std::ranges::find_if(rooms_, [&](const Room& room) { return room.party && room.party->had_code(code); });
    return found != rooms_.end() ? &*found : nullptr;
}

std::string RoomManager::unused_code() {
    std::string code = random_party_code();
    while (party_with(code) != nullptr) code = random_party_code();
    return code;
}

void RoomManager::renew_code(Room& room) {
    room.party.value().renew_code(unused_code());
    room.name = std::string{party_prefix} + room.party->code();
}

void RoomManager::close_empty_rooms() {
    rooms_.remove_if(
        [](const Room& room) { return room.sessions.empty() && (!room.party || room.party->people().empty()); });
}

std::vector<ListedRoom> RoomManager::listing(std::uint16_t protocol) const {
    std::vector<ListedRoom> listing;
    if (settings_->one_party && !rooms_.empty()) {
        const Setup& setup = rooms_.front().game.settings().setup;
        return {{"party", setup.mode, static_cast<std::uint16_t>(rooms_.front().sessions.size()), setup.seats}};
    }
    for (const Choice& choice : listed()) {
        if (listing.size() == max_listed_rooms) break;
        const RoomSettings settings = choice.wanted();
        if (protocol_for(settings) > protocol) continue;
        std::size_t people = 0;
        for (const Room& room : rooms_) people += choice.describes(room) ? room.sessions.size() : 0;
        const Mode mode = stage_of_round(settings, 0, settings.bots).mode;
        listing.push_back({choice.name, mode, static_cast<std::uint16_t>(people), seats_of(settings)});
    }
    return listing;
}

}  // namespace snake
