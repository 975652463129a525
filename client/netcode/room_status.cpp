#include "client/netcode/room_status.hpp"

namespace snake {
namespace {

void clean(std::string& text, std::size_t limit = max_name_characters) { text = clean_text(text, limit); }

RoundResult cleaned(RoundResult result) {
    clean(result.winner);
    clean(result.match_winner);
    for (Placing& placing : result.places) clean(placing.name);
    return result;
}

}  // namespace

void RoomStatus::set_state(RoomState state) {
    clean(state.match_winner);
    for (TallyRow& row : state.tally) clean(row.name);
    if (state.party) {
        clean(state.party->code);
        clean(state.party->absent_leader);
        clean(state.party->options.map, max_room_characters);
        for (OfferedMap& map : state.party->maps) clean(map.name, max_room_characters);
        for (Member& member : state.party->members) clean(member.name);
    }
    if (state.cup) {
        for (Stage& stage : state.cup->rounds) clean(stage.map, max_room_characters);
    }
    state_ = std::move(state);
}

void RoomStatus::update_colours(const Colours& changed) {
    for (const auto& [seat, colour] : changed.seats) {
        if (seat.value >= max_seats) continue;
        colours_.resize(std::max(colours_.size(), std::size_t{seat.value} + 1));
        colours_[seat.value] = colour;
    }
}

std::optional<ColourId> RoomStatus::colour_of(SeatId seat) const {
    return seat.value < colours_.size() ? colours_[seat.value] : std::nullopt;
}

void RoomStatus::set_result(RoundResult result) { sent_ = cleaned(std::move(result)); }

void RoomStatus::follow(const World& world, const Delta* delta) {
    if (delta != nullptr) kills_.follow(*delta, world);
    if (world.round.phase == Phase::playing || world.round.number == 0) return seen_.reset();
    if (seen_ && seen_->began_at == world.round.began_at) return;
    seen_ = cleaned(result_of(world, kills_));
}

std::optional<RoundResult> RoomStatus::result(std::uint16_t protocol) const {
    if (!seen_ || protocol < party_protocol) return seen_;
    if (!sent_ || sent_->began_at != seen_->began_at) return std::nullopt;

    // A large room's result is sent cut short, and the rest is what this client saw.
    RoundResult result = *sent_;
    for (const Placing& placing : seen_->places) {
        if (std::ranges::find(sent_->places, placing.seat, &Placing::seat) == sent_->places.end())
            result.places.push_back(placing);
    }
    return result;
}

}  // namespace snake
