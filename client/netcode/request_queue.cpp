#include "client/netcode/request_queue.hpp"

namespace snake {
namespace {

bool supersedes(const ClientMessage& newer, const ClientMessage& older) {
    if (newer.index() != older.index() || std::holds_alternative<Say>(newer)) return false;
    if (std::holds_alternative<Request>(newer)) return newer == older;
    const auto* command = std::get_if<PartyCommand>(&newer);
    const auto* earlier = std::get_if<PartyCommand>(&older);
    return command == nullptr || (command->action == earlier->action && command->member == earlier->member);
}

}  // namespace

void RequestQueue::push(ClientMessage request) {
    if (!waiting_.empty() && supersedes(request, waiting_.back())) waiting_.pop_back();
    if (waiting_.size() == most_waiting) waiting_.pop_front();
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
    return request;
}

}  // namespace snake
