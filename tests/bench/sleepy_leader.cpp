#include "tests/bench/sleepy_leader.hpp"

#include "shared/platform/websocket/client.hpp"

namespace snake {

using namespace std::chrono_literals;

SleepyLeader::SleepyLeader(Address server, const PartyOptions& options, std::uint64_t seed, Sums& sums, Time now)
    : rng_{seed},
      sums_{&sums},
      client_{{.identity = KeyPair::generate(),
               .join = {.token = random_bytes<Token>(), .lineup = {{LocalPlayer{"leader"}}}, .new_party = options}},
              {{.server = server, .open = [server] { return open_websocket(to_string(server.ip)); }, .tcp = true}},
              *this,
              now},
      sleeps_at_{now + (rng_.between(10, 60) * 1s)} {}

void SleepyLeader::advance(Time now) {
    if (now < wakes_at_) return;
    client_.set_hidden(false);
    const std::uint64_t desyncs = client_.stats().desyncs;
    client_.advance(now);
    (*sums_)["desyncs"] += client_.stats().desyncs - desyncs;
    if (const auto& ending = client_.ending())
        throw std::runtime_error{"a leader was sent away: " + in_english(ending->why)};

    const std::optional<RoomState>& state = client_.room();
    if (!state) return;
    const bool decided = state->cup && !state->champions.empty();
    if (!std::exchange(cup_decided_, decided) && decided) ++(*sums_)["cups"];
    if (now >= ready_at_) {
        client_.command({PartyCommand::Action::ready});
        ready_at_ = now + 5s;
    }
    sleep_when_due(now);
}

// Some sleeps outlast the seat, after which only the party's memory brings the leader back.
void SleepyLeader::sleep_when_due(Time now) {
    if (now < sleeps_at_) return;
    client_.set_hidden(true);
    client_.advance(now);
    wakes_at_ = now + (rng_.between(1, 45) * 1s);
    sleeps_at_ = wakes_at_ + (rng_.between(20, 90) * 1s);
    ++(*sums_)["sleeps"];
}

std::optional<std::string> SleepyLeader::room() const {
    const std::optional<Welcome>& welcome = client_.welcome();
    return welcome ? std::optional{welcome->room} : std::nullopt;
}

void SleepyLeader::on_tick(const World& /*world*/, const Delta& delta) {
    for (const Event& event : delta.events) {
        if (std::holds_alternative<event::PickupTaken>(event)) ++(*sums_)["pickups"];
    }
}

}  // namespace snake
