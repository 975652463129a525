#include "client/bot/swarm.hpp"

#include <deque>
#include <iostream>
#include <thread>
#include <utility>

#include "client/bot/json_lines.hpp"
#include "client/bot/pilot.hpp"

namespace snake {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Duration join_spacing = std::chrono::milliseconds{2};  // within what a server's handshakes keep up with
constexpr Duration pass_spacing = std::chrono::milliseconds{2};
constexpr Duration reader_patience = std::chrono::seconds{1};  // at the end, for the last lines to be read

class SwarmClient final : private ClientListener {
public:
    SwarmClient(JoinOptions options, const std::vector<Route>& routes, Pilot& pilot)
        : pilot_{&pilot}, client_{std::move(options), routes, *this, Clock::now()} {}

    Client& client() { return client_; }
    [[nodiscard]] bool seen_world() const { return seen_world_; }
    [[nodiscard]] int rounds_ended() const { return rounds_ended_; }

private:
    void on_keyframe(const World& world) override { report(world, {}); }
    void on_tick(const World& world, const Delta& delta) override { report(world, delta.events); }

    void report(const World& world, std::span<const Event> events) {
        seen_world_ = true;
        count_round(world, client_.result());
        pilot_->on_world(client_, events);
    }

    // A round counts once its result has come, which may be some ticks after its end.
    void count_round(const World& world, const std::optional<RoundResult>& result) {
        const std::optional<SeatId> seat = client_.seat();
        if (world.round.phase == Phase::playing) {
            in_round_ = !seat || world.seats[seat->value].played;
        } else if (result && std::exchange(in_round_, false)) {
            ++rounds_ended_;
        }
    }

    void on_step(Slot /*slot*/, const Snake& /*predicted*/) override { pilot_->on_step(client_); }
    void on_step_due(Slot /*slot*/) override { pilot_->on_step_due(client_); }

    void on_connection_state(ConnectionState state) override {
        const bool lost = state == ConnectionState::lost;
        if (lost != lost_ && state != ConnectionState::ended) pilot_->on_link(lost);
        lost_ = lost;
    }

    void on_notice(const Notice& notice) override { std::cerr << "snake-bot: " << in_english(notice) << '\n'; }

    Pilot* pilot_;
    bool seen_world_ = false;
    bool lost_ = false;
    bool in_round_ = false;
    int rounds_ended_ = 0;
    Client client_;
};

JoinOptions options_for(const SwarmOptions& swarm, std::size_t index) {
    const std::string number = swarm.count > 1 ? " " + std::to_string(index + 1) : "";
    const LocalPlayer player{clean_text(swarm.name, max_name_characters - number.size()) + number};
    return {swarm.identity ? *swarm.identity : KeyPair::generate(),
            {random_bytes<Token>(),
             swarm.spectate ? Role::spectator : Role::program,
             {{player}},
             swarm.room,
             swarm.password}};
}

// A server that stops is an ordinary end to a game, as is leaving; anything else that ends one, or prevents it, is a
// failure.
void note_ending(SwarmClient& member, SwarmResult& result) {
    const Client& client = member.client();
    const std::optional<Ending>& ending = client.ending();
    if (ending && ending->kind == Ending::Kind::left) return;
    if (member.seen_world() && (!ending || ending->reason() == Reason::shutting_down)) {
        if (ending) result.farewell = in_english(ending->why);
        return;
    }
    const char* unfinished = client.welcome() ? "The game's state had not arrived when the run ended."
                                              : "No server had answered when the run ended.";
    const std::string failure = ending ? in_english(ending->why) : unfinished;
    if (std::ranges::find(result.failures, failure) == result.failures.end()) result.failures.push_back(failure);
}

}  // namespace

SwarmResult run_swarm(const SwarmOptions& options, const std::atomic<bool>& stop) {
    LinesOut out;
    Faults faults{options.player.name,
                  [](const std::string& sentence) { std::cerr << "snake-bot: " + sentence + '\n'; }};
    const std::unique_ptr<Pilot> pilot = options.stdio ? make_stdio_pilot(out) : make_pilot(options.player, faults);
    std::deque<SwarmClient> members;
    std::vector<Time> due;  // apart from the members, so that a pass over thousands stays in the cache
    const Time start = Clock::now();
    std::size_t ended = 0;

    for (Time now = start; !stop && (!options.duration || now - start < *options.duration); now = Clock::now()) {
        while (std::ssize(members) < options.count && now - start >= std::ssize(members) * join_spacing) {
            members.emplace_back(options_for(options, members.size()), options.routes, *pilot);
            due.push_back(now);
        }

        // A swarm reads each socket once a tick. A lone client reads at every pass, as a window would every frame.
        // While its lines are not read the client stands still, which bounds them.
        for (std::size_t index = 0; index < members.size() && !out.behind(); ++index) {
            if (due[index] > now) continue;
            Client& client = members[index].client();
            pilot->poll(client);
            client.advance(Clock::now());
            if (options.rounds && members[index].rounds_ended() >= *options.rounds) client.leave();
            due[index] = options.count > 1 ? client.next_tick_at() : now;
            if (client.state() != ConnectionState::ended) continue;
            due[index] = Time::max();
            ++ended;
        }
        out.flush();
        if (std::cmp_equal(ended, options.count) || out.reader_gone()) break;
        std::this_thread::sleep_until(now + pass_spacing);
    }

    SwarmResult result;
    std::vector<NetworkStats> joined;
    for (SwarmClient& member : members) {
        if (member.client().welcome()) joined.push_back(member.client().stats());
        note_ending(member, result);
        member.client().leave();
        pilot->finish(member.client());
    }
    const bool built_in = std::holds_alternative<Strength>(options.player.kind);
    if (options.json) out.add(totals_line(joined, built_in ? nullptr : &faults));
    for (Time read_at = Clock::now(); out.behind() && Clock::now() - read_at < reader_patience;) {
        if (out.flush()) read_at = Clock::now();
        std::this_thread::sleep_for(pass_spacing);
    }
    return result;
}

}  // namespace snake
