#include "client/netcode/request_queue.hpp"

namespace snake {
namespace {

bool supersedes(const ClientMessage& newer, const ClientMessage& older) {
    if (newer.index() != older.index() || std::holds_alternative<Say>(newer)) return false;
    if (const auto* saved = std::get_if<Saved>(&newer)) return saved->slot == std::get<Saved>(older).slot;
    if (std::holds_alternative<Request>(newer)) return newer == older;
    const auto* command = std::get_if<PartyCommand>(&newer);
    const auto* earlier = std::get_if<PartyCommand>(&older);
    return command == nullptr || (command->action == earlier->action && command->member == earlier->member);
}

}  // namespace

void RequestQueue::push(ClientMessage request) {
    if (!waiting_.empty() && supersedes(request, waiting_.back())) waiting_.pop_back();
    if (waiting_.size() >= most_waiting) waiting_.pop_front();
    waiting_.push_back(std::move(request));
}

std::optional<ClientMessage> RequestQueue::pop(Time now) {
    const auto next = std::ranges::find_if(waiting_, [&](const ClientMessage& request) {
        return !std::holds_alternative<Say>(request) || chat_.available(chat, now);
    });
    if (next == waiting_.end() || !requests_.available(requests, now)) return std::nullopt;
    const auto* pause = std::get_if<Pause>(&*next);
    if (pause != nullptr && pause->paused && !pauses_.spend(pauses, now)) return std::nullopt;
    if (std::holds_alternative<Say>(*next)) chat_.spend(chat, now);
    requests_.spend(requests, now);
    std::optional request{std::move(*next)};
    waiting_.erase(next);
    if (unacked_.size() == most_waiting) unacked_.pop_front();
    unacked_.push_back(*request);
    ++sent_;
    return request;
}

void RequestQueue::acknowledge(std::uint32_t handled) {
    while (unacked_.size() > sent_ - std::min(handled, sent_)) unacked_.pop_front();
}

void RequestQueue::resume(std::uint32_t handled) {
    acknowledge(handled);
    waiting_.insert(waiting_.begin(), unacked_.begin(), unacked_.end());
    restart(handled);
}

void RequestQueue::restart(std::uint32_t handled) {
    unacked_.clear();
    sent_ = handled;
}

bool RequestQueue::holds_lineup() const {
    const auto is_lineup = [](const ClientMessage& request) { return std::holds_alternative<Lineup>(request); };
    return std::ranges::any_of(waiting_, is_lineup) || std::ranges::any_of(unacked_, is_lineup);
}

}  // namespace snake
