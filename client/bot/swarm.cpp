#include "client/bot/swarm.hpp"

#include <deque>
#include <iostream>
#include <thread>
#include <utility>

#include "client/bot/autopilot.hpp"
#include "client/bot/keys_in.hpp"
#include "client/netcode/prediction.hpp"
#include "shared/platform/enet/enet_transport.hpp"

namespace snake {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Duration join_spacing = std::chrono::milliseconds{2};  // within what a server's handshakes keep up with
constexpr Duration pass_spacing = std::chrono::milliseconds{2};

class Member final : private ClientListener {
public:
    // Without an autopilot it writes JSON lines instead.
    Member(JoinOptions options, Autopilot* autopilot)
        : autopilot_{autopilot}, client_{std::move(options), EnetTransport::open, *this, Clock::now()} {}

    Client& client() { return client_; }

private:
    void on_keyframe(const World& world) override { report(world); }
    void on_tick(const World& world, const Delta& /*delta*/) override { report(world); }

    void report(const World& world) {
        if (autopilot_ == nullptr) {
            write(tick_line(world, client_.seat()));
        } else if (is_resting(client_)) {
            client_.press(Direction::up);
        }
    }

    void on_step(const Snake& predicted) override {
        if (autopilot_ == nullptr) {
            write(step_line(client_.prediction().epoch().life, predicted));
        } else if (const auto key = autopilot_->key_for(client_)) {
            client_.press(*key);
        }
    }

    void on_connection_state(ConnectionState state) override {
        const bool lost = state == ConnectionState::lost;
        if (autopilot_ == nullptr && lost != lost_ && state != ConnectionState::ended) write(link_line(lost));
        lost_ = lost;
    }

    void on_chat(const Chat& chat) override {
        if (chat.from.empty()) std::cerr << "snake-bot: " << chat.text << '\n';
    }

    static void write(const std::string& line) { std::cout << line << '\n' << std::flush; }

    Autopilot* autopilot_;
    bool lost_ = false;
    Client client_;
};

JoinOptions options_for(const SwarmOptions& swarm, std::size_t index) {
    JoinOptions options{.server = swarm.server, .identity = KeyPair::generate(), .join = swarm.join};
    options.join.token = random_bytes<Token>();
    if (swarm.count > 1) {
        const std::string number = " " + std::to_string(index + 1);
        options.join.name = clean_text(options.join.name, max_name_characters - number.size()) + number;
    }
    return options;
}

void add_up(Client& client, SwarmResult& result) {
    const NetworkStats stats = client.stats();
    for (const auto count :
         {&NetworkStats::ticks, &NetworkStats::turns, &NetworkStats::turns_exact, &NetworkStats::turns_replayed,
          &NetworkStats::resumes, &NetworkStats::desyncs, &NetworkStats::waits}) {
        result.totals.link.*count += stats.*count;
    }
    if (client.welcome()) ++result.totals.joined;

    // A server that stops is an ordinary end to a game; anything else that ends one, or prevents it, is a failure.
    const std::optional<Ending>& ending = client.ending();
    if (client.welcome() && (!ending || ending->reason == Reason::shutting_down)) {
        if (ending) result.farewell = ending->text;
        return;
    }
    const std::string failure = ending ? ending->text : "No server had answered when the run ended.";
    if (std::ranges::find(result.failures, failure) == result.failures.end()) result.failures.push_back(failure);
}

}  // namespace

SwarmResult run_swarm(const SwarmOptions& options, const std::atomic<bool>& stop) {
    Autopilot autopilot{options.strength, random_number()};
    KeysIn keys;
    std::deque<Member> members;
    std::vector<Time> due;  // apart from the members, so that a pass over thousands stays in the cache
    const Time start = Clock::now();
    std::size_t ended = 0;

    for (Time now = start; !stop && (!options.duration || now - start < *options.duration); now = Clock::now()) {
        while (std::ssize(members) < options.count && now - start >= std::ssize(members) * join_spacing) {
            members.emplace_back(options_for(options, members.size()), options.stdio ? nullptr : &autopilot);
            due.push_back(now);
        }
        if (options.stdio) {
            for (const Direction key : keys.read()) members.front().client().press(key);
        }

        // A swarm reads each socket once a tick. A lone client reads at every pass, as a window would every frame.
        for (std::size_t index = 0; index < members.size(); ++index) {
            if (due[index] > now) continue;
            Client& client = members[index].client();
            client.advance(Clock::now());
            due[index] = options.count > 1 ? client.next_tick_at() : now;
            if (client.state() != ConnectionState::ended) continue;
            due[index] = Time::max();
            ++ended;
        }
        if (std::cmp_equal(ended, options.count) || !std::cout) break;
        std::this_thread::sleep_until(now + pass_spacing);
    }

    SwarmResult result;
    for (Member& member : members) {
        add_up(member.client(), result);
        member.client().leave();
    }
    return result;
}

}  // namespace snake
