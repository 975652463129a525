#include "tests/sim/simulated_store.hpp"

#include <utility>

#include "shared/protocol/codec.hpp"

namespace snake {

void SimulatedHost::save(const std::string& key, SavedRoom room) {
    write(key, [this, key, state = write_saved_room(room)] { store_->rows[key].state = state; });
}

void SimulatedHost::release(const std::string& key) {
    write(key, [this, key] { store_->rows[key].holder.reset(); });
    std::erase(held_, key);
}

void SimulatedHost::erase(const std::string& key) {
    write(key, [this, key] { store_->rows.erase(key); });
    std::erase(held_, key);
}

void SimulatedHost::write(const std::string& key, std::function<void()> change) {
    unwritten_.emplace_back(key, std::move(change));
    flush();
}

void SimulatedHost::flush() {
    if (!reachable()) return;
    for (const auto& [key, change] : std::exchange(unwritten_, {})) {
        if (store_->rows.contains(key) && store_->rows[key].holder == lease_) change();
    }
}

RoomStore::Answer SimulatedHost::answer(const std::string& key, const std::optional<std::string>& tried) {
    if (!reachable()) return {key, Answer::Kind::unreachable};
    auto& [holder, state] = store_->rows[key];
    if (holder && holder != lease_ && !home().name.empty() &&
        (*now_ < std::max(holder->end, store_->up_since + lease) ||
         tried.value_or(holder->server.name) != holder->server.name))
        return {key, Answer::Kind::elsewhere, {}, holder->server};
    try {
        Answer taken{key, Answer::Kind::taken, read_saved_room(state)};
        holder = lease_;
        held_.push_back(key);
        return taken;
    } catch (const Malformed&) {
        return {key, Answer::Kind::unreadable};
    }
}

// A server that runs calls this on every tick, which stands for the renewal of its lease.
std::vector<RoomStore::Answer> SimulatedHost::answers() {
    std::vector<Answer> all;
    flush();
    if (reachable()) {
        lease_->end = *now_ + lease;
        std::erase_if(held_, [&](const std::string& key) {
            const bool lost = !store_->rows.contains(key) || store_->rows[key].holder != lease_;
            if (lost) all.push_back({key, Answer::Kind::lost});
            return lost;
        });
    }
    for (const auto& [key, tried] : std::exchange(takes_, {})) all.push_back(answer(key, tried));
    return all;
}

}  // namespace snake
