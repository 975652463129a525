#include "client/netcode/room_status.hpp"

namespace snake {
namespace {

void clean(std::string& text, std::size_t limit = max_name_characters) { text = clean_text(text, limit); }

RoundResult cleaned(RoundResult result) {
    for (Champion& champion : result.champions) clean(champion.name);
    for (Placing& placing : result.places) clean(placing.name);
    return result;
}

}  // namespace

void RoomStatus::set_state(RoomState state) {
    for (Champion& champion : state.champions) clean(champion.name);
    for (Member& member : state.roster) {
        clean(member.name);
        if (member.played_for >= state.teams.size()) member.played_for.reset();
    }
    if (state.party) {
        clean(state.party->code);
        clean(state.party->options.map, max_room_characters);
        for (OfferedMap& map : state.party->maps) clean(map.name, max_room_characters);
    }
    if (state.cup) {
        for (Stage& stage : state.cup->rounds) clean(stage.map, max_room_characters);
    }
    state_ = std::move(state);
}

void RoomStatus::set_result(RoundResult result) { sent_ = cleaned(std::move(result)); }

void RoomStatus::follow(const World& world) {
    if (world.round.phase == Phase::playing || world.round.number == 0) return seen_.reset();
    if (seen_ && seen_->began_at == world.round.began_at) return;
    seen_ = cleaned(result_of(world));
}

std::optional<RoundResult> RoomStatus::result() const {
    if (!seen_ || !sent_ || sent_->began_at != seen_->began_at) return std::nullopt;

    // A large room's result is sent cut short, and the rest is what this client saw.
    RoundResult result = *sent_;
    for (const Placing& placing : seen_->places) {
        if (std::ranges::find(sent_->places, placing.seat, &Placing::seat) == sent_->places.end())
            result.places.push_back(placing);
    }
    return result;
}

}  // namespace snake
