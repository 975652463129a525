#include "server/core/room_manager.hpp"

#include "server/core/party_settings.hpp"
#include "server/core/rotation.hpp"

namespace snake {
namespace {

std::string room_asked_for(const Join& join) { return clean_text(join.room, max_room_characters); }

}  // namespace

bool names_party(const Join& join) { return fold_text(room_asked_for(join)).starts_with(party_prefix); }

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

RoomManager::Choice RoomManager::choice_for(const Join& join) const {
    const std::string name = room_asked_for(join);
    const std::vector<Choice> choices = listed();
    const auto choice =
        std::ranges::find(choices, fold_text(name), [](const Choice& room) { return fold_text(room.name); });
    if (choice != choices.end()) return *choice;
    return name.empty() ? choices.front() : Choice{name, false, &settings_->room};
}

Room* RoomManager::party_asked_for(const Join& join) {
    if (settings_->one_party && !names_party(join) && !rooms_.empty()) return &rooms_.front();
    return party_with(party_code_in(room_asked_for(join)));
}

std::vector<Room*> RoomManager::rooms_asked_for(const Applicant& applicant) {
    if (Room* party = party_asked_for(*applicant.join)) return {party};
    if (applicant.join->new_party) return {};
    const Choice choice = choice_for(*applicant.join);
    std::vector<Room*> copies;
    for (Room& room : rooms_) {
        if (choice.describes(room)) copies.push_back(&room);
    }
    return copies;
}

std::optional<std::string> RoomManager::key_to_look_up(const Join& join) {
    if (party_asked_for(join) != nullptr) return std::nullopt;
    if (join.new_party) return unused_code();
    const std::string key = party_code_in(room_asked_for(join));
    if (names_party(join)) return key.size() == party_code_length ? std::optional{key} : std::nullopt;
    const Choice choice = choice_for(join);
    const bool here = choice.listed || std::ranges::any_of(rooms_, std::bind_front(&Choice::describes, choice));
    return here ? std::nullopt : std::optional{key};
}

RoomChoice RoomManager::room_for(const Applicant& applicant, Time now) {
    const Join& join = *applicant.join;
    const std::string code = party_code_in(room_asked_for(join));
    if (Room* room = party_asked_for(*applicant.join)) {
        const Player* known = applicant.in(*room);
        const bool stranger = room->party && (known == nullptr || !known->belongs());
        auto refusal = stranger ? room->party->refusal_for(applicant.identity, code) : std::nullopt;
        if (!refusal) refusal = room->lack_of_seats(join.role, applicant.players());
        return refusal ? RoomChoice{*refusal} : RoomChoice{room};
    }
    if (join.new_party) return open_party(*join.new_party, applicant.free_code, now);
    if (names_party(join)) return Notice{NoticeCode::no_such_party, code};
    return settings_->one_party ? open_party({}, "", now) : copy_for(applicant, now);
}

// Of the copies that have space, one that remembers the applicant's wins, and then the fullest, so that people meet.
RoomChoice RoomManager::copy_for(const Applicant& applicant, Time now) {
    const auto pull = [&](const Room& room) {
        return std::pair{room.has_standings() && applicant.in(room) != nullptr, room.people()};
    };
    Room* best = nullptr;
    for (Room* room : rooms_asked_for(applicant)) {
        if (room->lack_of_seats(applicant.join->role, applicant.players())) continue;
        if (best == nullptr || pull(*room) > pull(*best)) best = room;
    }
    if (best != nullptr) return best;

    const Choice choice = choice_for(*applicant.join);
    if (!choice.listed && settings_->blocked_words.found_in(choice.name)) return Notice{NoticeCode::room_name_blocked};
    RoomSettings settings = choice.wanted();
    if (seats_of(settings) < applicant.players()) return counted(NoticeCode::room_full, seats_of(settings));
    return open(choice.name, choice.listed, std::move(settings), std::nullopt, now);
}

RoomChoice RoomManager::open_party(const PartyOptions& options, std::string code, Time now) {
    if (!settings_->parties) return Notice{NoticeCode::parties_off};
    PartyState party{code.empty() ? unused_code() : std::move(code), within_limits(options, *settings_)};
    for (const Map& map : maps_for_parties(*settings_)) party.maps.push_back({map.name});
    std::string name = std::string{party_prefix} + party.code;
    RoomSettings settings = settings_for(party.options, *settings_);
    return open(std::move(name), false, std::move(settings), std::move(party), now);
}

// A party whose seats have all lapsed gives way, the longest deserted first.
RoomChoice RoomManager::open(std::string name, bool is_listed, RoomSettings settings, std::optional<PartyState> party,
                             Time now) {
    while (std::ssize(rooms_) >= settings_->max_rooms) {
        const auto idlest = std::ranges::max_element(
            rooms_, {}, [&](const Room& room) { return std::pair{room.sessions.empty(), room.deserted_for(now)}; });
        if (idlest == rooms_.end() || !idlest->sessions.empty()) return Notice{NoticeCode::no_room_left};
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
    room.name = std::string{party_prefix} + room.party->state().code;
    room.note_change();
}

void RoomManager::close_empty_rooms() {
    rooms_.remove_if([](const Room& room) {
        return room.sessions.empty() && (!room.party || std::ranges::none_of(room.roster(), &Player::belongs));
    });
}

std::vector<ListedRoom> RoomManager::listing() const {
    std::vector<ListedRoom> listing;
    if (settings_->one_party && !rooms_.empty()) {
        const Setup& setup = rooms_.front().game.settings().setup;
        return {{"party", setup.mode, static_cast<std::uint16_t>(rooms_.front().people()), setup.seats}};
    }
    for (const Choice& choice : listed()) {
        if (listing.size() == max_listed_rooms) break;
        const RoomSettings settings = choice.wanted();
        int people = 0;
        for (const Room& room : rooms_) people += choice.describes(room) ? room.people() : 0;
        const Mode mode = stage_of_round(settings, 0, settings.bots).mode;
        listing.push_back({choice.name, mode, static_cast<std::uint16_t>(people), seats_of(settings)});
    }
    return listing;
}

}  // namespace snake
