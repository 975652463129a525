#include "client/view/screens/announcer.hpp"

#include "client/view/endings/podium.hpp"
#include "client/view/hud/feed.hpp"
#include "client/view/words/sentence.hpp"
#include "shared/base/text.hpp"

namespace snake::view {

void Announcer::update() {
    const World& world = *stay_->frame().world;
    const Round& round = world.round;
    tell_events();
    if (stay_->party() != nullptr) tell_arrivals();
    if (!std::exchange(lost_, stay_->lost()) && lost_) device_->announce(stay_->why_lost());

    if (round.number == 0) {
        begun_ = ended_ = std::nullopt;
    } else if (round.phase == Phase::playing) {
        if (std::exchange(begun_, round.began_at) != round.began_at)
            device_->announce(joined({round_name(stay_->room(), world), goal_of(world.setup.mode)}, ". "));
    } else if (const auto result = stay_->client().result()) {
        if (std::exchange(ended_, result->began_at) != result->began_at) tell_result(*result);
    }
    if (!std::exchange(waiting_, stay_->waiting()) && waiting_ && !stay_->room()->champions.empty())
        device_->announce(Podium{*stay_->room(), {}}.verdict());
}

void Announcer::tell_events() const {
    const Frame& frame = stay_->frame();
    const bool tells_joins = stay_->party() == nullptr && frame.snakes.size() <= Feed::crowd;
    for (const Event& event : frame.events) {
        if (const auto* death = std::get_if<event::Died>(&event); death != nullptr && is_here(frame, death->seat))
            device_->announce(obituary(*frame.world, *death, sole_player(frame)));
        const auto* comer = std::get_if<event::Joined>(&event);
        if (comer != nullptr && tells_joins && !comer->bot && !is_here(frame, comer->seat))
            device_->announce(tr("{name} joined", {{"name", isolate(comer->name)}}));
    }
}

// By the roster, which has spectators too, and which a new match does not fill again as it does the seats.
void Announcer::tell_arrivals() {
    PlayerId newest = newest_.value_or(PlayerId{});
    for (const Member& member : stay_->room()->roster) {
        if (newest_ && member.id > *newest_ && member.belongs())
            device_->announce(tr("{name} joined", {{"name", isolate(member.name)}}));
        if (member.belongs()) newest = std::max(newest, member.id);
    }
    newest_ = newest;
}

void Announcer::tell_result(const RoundResult& result) const {
    if (traits_of(stay_->frame().world->setup.mode).solo()) {
        device_->announce(tr("GAME OVER"));
    } else if (const Placing* winner = result.winner()) {
        device_->announce(tr("{name} wins the round", {{"name", side_name(winner->name, winner->team)}}));
    } else {
        device_->announce(tr("DRAW"));
    }
    for (const Placing& one : result.places) {
        if (one.left || !is_here(stay_->frame(), one.seat)) continue;
        device_->announce(tr("{name}: place {place}, score {score}",
                             {{"name", isolate(one.name)}, {"place", one.place}, {"score", one.score}}));
    }
}

}  // namespace snake::view
