#include "server/core/enquiries.hpp"

namespace snake {

void Enquiries::ask(const Caller& caller, AskScores asked) {
    Scores scores{asked, services_->top_scores(asked)};
    for (ScoreRow& row : scores.rows) {
        if (!settings_->public_replays) row.replay.clear();
        if (settings_->blocked_words.found_in(row.name))
            row.name = "player";  // it was saved before the word was listed
    }
    connections_->send(caller.peer, Channel::reliable, scores);
}

void Enquiries::ask(const Caller& caller, const AskReplay& asked, Time now) {
    const auto refuse = [&](ReplayPart::Status status) {
        connections_->send(caller.peer, Channel::reliable, ReplayPart{asked, status});
    };
    if (!settings_->public_replays) return refuse(ReplayPart::Status::withheld);
    if (fetches_.size() >= limits::replay_fetches ||
        !rates_[caller.address.ip.subscriber()].spend(limits::replay_parts, now))
        return refuse(ReplayPart::Status::busy);
    fetches_.push_back({caller, services_->read_replay(asked, rooms_->listed_names())});
}

void Enquiries::answer(Time now) {
    int sent = 0;
    for (auto fetch = fetches_.begin(); fetch != fetches_.end() && sent < limits::replay_parts_per_tick;) {
        if (fetch->part.wait_for(Duration{}) != std::future_status::ready) {
            ++fetch;
            continue;
        }
        if (connections_->still_there(fetch->caller))
            connections_->send(fetch->caller.peer, Channel::reliable, fetch->part.get());
        fetch = fetches_.erase(fetch);
        ++sent;
    }
    std::erase_if(rates_, [&](const auto& entry) { return entry.second.whole(now); });
}

}  // namespace snake
