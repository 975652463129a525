#include "tests/bench/crowd.hpp"

#include <thread>

#include <fmt/core.h>

#include "shared/platform/routes.hpp"

namespace snake {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

Crowd::Player::Player(Autopilot& its_pilot, JoinOptions options, const std::vector<Route>& routes)
    : pilot{&its_pilot}, client{std::move(options), routes, *this, steady_clock::now()} {}

void Crowd::Player::on_step_due(Slot /*slot*/) {
    if (const std::optional<Direction> key = pilot->key_for(client)) client.press(*key);
}

void Crowd::Player::on_tick(const World& world, const Delta& /*delta*/) {
    if (is_resting(client)) client.press(Direction::up);
    if (world.round.number == 0) return;
    const Time now = steady_clock::now();
    longest_gap = std::max(longest_gap, now - std::exchange(ticked_at, now));
}

// With no room, it opens a party.
Crowd::Player& Crowd::add(Address link, const std::string& room) {
    static int count = 0;
    Join join{random_bytes<Token>(), Role::player, {{LocalPlayer{fmt::format("p{}", ++count)}}}, room};
    if (room.empty()) {
        join.new_party = mixed_cup();
        join.new_party->rounds = max_rounds;
        join.new_party->round_length = shortest_party_round;
        join.new_party->teams = count % 4 == 0 ? 2 : 0;
    }
    const Via via = count % 2 == 0 ? Via::websocket : Via::any;
    return players_.emplace_back(pilot_, JoinOptions{KeyPair::generate(), join},
                                 find_routes({to_string(link.ip), link.port, via}));
}

void Crowd::add_parties(Address link, int count) {
    std::vector<Player*> leaders(static_cast<std::size_t>(count));
    for (Player*& leader : leaders) {
        leader = &add(link, "");
        play(20ms);
    }
    for (const Player* leader : leaders) {
        play_until([&] { return leader->client.welcome().has_value(); });
        for (int guest = 1; guest < party_size; ++guest) add(link, leader->client.welcome().value().room);
        play(50ms);
    }
    for (Player* leader : leaders) {
        play_until([&] { return leader->client.room() && leader->client.room()->roster.size() >= party_size; });
        leader->client.command({PartyCommand::Action::start});
        play_until([&] { return leader->client.room() && !leader->client.room()->waiting; });
    }
    play_until(
        [&] { return std::ranges::none_of(players_, [](const Player& one) { return one.ticked_at == Time{}; }); });
}

void Crowd::advance(Player& player, Time now) {
    Client& client = player.client;
    client.advance(now);
    player.due = client.next_tick_at();
    const std::string& name = client.lineup().players[0].value().name;
    if (client.ending()) throw std::runtime_error{name + " was sent away: " + in_english(client.ending()->why)};
    if (client.stats().desyncs > 0) throw std::runtime_error{name + " disagrees with the server"};

    const std::optional<RoomState>& room = client.room();
    const Member* own = room && room->cup && !room->waiting ? room->find(client.player()->id) : nullptr;
    if (own == nullptr) return;
    const std::pair<int, std::uint32_t> progress{room->cup->played, own->score.points};
    if (progress.first < player.progress.first || progress.second < player.progress.second)
        throw std::runtime_error{name + " has lost a round or points"};
    player.progress = progress;
    if (const std::optional<RoundResult> result = client.result())
        results_.try_emplace({room->party.value().code, client.world()->round.number}, *result);
    if (sleepy_ && rng_.below(10'000) == 0) {
        player.due += 1s * rng_.between(1, 45);
        ++sleeps_;
    }
}

void Crowd::play_until(const std::function<bool()>& done) {
    for (const Time deadline = steady_clock::now() + 2min; !done(); std::this_thread::sleep_for(3ms)) {
        if (steady_clock::now() > deadline) {
            const auto is_out = [](const Player& one) { return one.client.state() != ConnectionState::connected; };
            throw std::runtime_error{fmt::format("what was awaited did not happen; {} of {} players are not connected",
                                                 std::ranges::count_if(players_, is_out), players_.size())};
        }
        for (Player& player : players_) {
            if (const Time now = steady_clock::now(); player.due <= now) advance(player, now);
        }
    }
}

void Crowd::play(Duration length) {
    play_until([end = steady_clock::now() + length] { return steady_clock::now() >= end; });
}

Crowd::Waits Crowd::await_return(const std::string& server, const std::function<void()>& action) {
    std::map<Player*, SessionId> awaited;
    for (Player& player : players_) {
        player.longest_gap = {};
        const Welcome& welcome = player.client.welcome().value();
        if (welcome.home.name == server) awaited[&player] = welcome.session_id;
    }
    Waits waits{static_cast<int>(awaited.size())};
    action();
    const Time start = steady_clock::now();
    play_until([&] {
        std::erase_if(awaited, [&](const auto& entry) {
            const Client& client = entry.first->client;
            if (client.welcome()->session_id == entry.second || client.world() == nullptr ||
                client.world()->round.phase != Phase::playing)
                return false;
            waits.since_action = steady_clock::now() - start;
            waits.since_last_tick = std::max(
                {waits.since_last_tick, entry.first->longest_gap, steady_clock::now() - entry.first->ticked_at});
            return true;
        });
        return awaited.empty();
    });
    return waits;
}

NamedScores Crowd::scores() const {
    NamedScores all;
    for (const auto& [round, result] : results_) {
        for (const Placing& placing : result.places) {
            if (placing.score > 0 && !placing.left && !placing.name.starts_with("bot "))
                all.emplace(placing.name, placing.score);
        }
    }
    return all;
}

}  // namespace snake
