// A simulated player: the real client on a link of its own, steered by the bot. It keeps its own record of what its
// screen showed and what the server did, so that nothing is taken on the client's word. The bot steers its
// companions too, and they have no such record.
#pragma once

#include <map>

#include "client/bot/autopilot.hpp"
#include "client/netcode/interpolation_buffer.hpp"
#include "server/core/report.hpp"
#include "tests/sim/join_plan.hpp"
#include "tests/sim/motion.hpp"
#include "tests/sim/network.hpp"
#include "tests/sim/simulated_person.hpp"

namespace snake {

// An invariant does not hold.
struct Violation : std::logic_error {
    using std::logic_error::logic_error;
};

struct PlayerPlan {
    NetworkConditions conditions{};
    JoinPlan join{.name = "player"};
    int frames_per_second = 60;
    int drift_per_million = 0;                            // of its clock
    std::optional<Strength> strength = Strength::normal;  // none for a player that the test steers
    bool restless = false;                                // it also turns for no reason, where that looks safe
    bool drawn = false;                                   // it builds each frame, and watches the motion
    bool person = false;                                  // it is steered by a SimulatedPerson, from its frames
    bool witnessed = true;                                // each of its ticks and turns is checked against the server's
    bool compared_whole = false;         // field by field with the server's world, and not only by hash
    std::optional<Ip> ip{};              // otherwise one of its own
    int miss_percent = 0;                // of its turns, whose key is never pressed
    std::optional<ScreenPlan> screen{};  // without one it counts as a program
    Duration reaction_time = SimulatedPerson::reaction_time;  // of a person
};

struct TurnTally {
    std::uint64_t turns = 0;  // on the screen or by the server, at steps that the server took
    std::uint64_t exact = 0;
    std::uint64_t ticks = 0;       // lived
    std::uint64_t held_ticks = 0;  // waiting, suspended or counting down after that

    TurnTally& operator+=(const TurnTally& other);
};

class SimPlayer final : private ClientListener {
public:
    SimPlayer(Network& network, const PlayerPlan& plan, std::uint64_t seed, Ip ip);

    // As SIGKILL does: nothing is sent. `start` makes a new client from `options`.
    void kill();
    void start();
    void freeze(Duration length) { next_frame_ += length; }

    [[nodiscard]] Time next_frame() const { return client ? next_frame_ : Time::max(); }
    void run_frame();

    // After each of the server's ticks.
    void witness(const World& truth, std::optional<SeatId> seat);

    // Only what happened at this interval or a shorter one.
    [[nodiscard]] TurnTally tally(int slowest_interval = 255) const;

    SimulatedLink link;
    JoinOptions options;
    std::vector<Route> routes;
    std::optional<Client> client;
    std::optional<PlayerId> id;
    std::string home;  // the name of the server that gave it
    std::vector<Chat> chat;
    std::vector<Notice> notices;
    std::vector<Scores> scores;
    std::uint64_t ticks_compared = 0;
    std::uint64_t ticks_not_compared = 0;    // after the first that was, when the test learnt which player this is
    std::uint64_t deaths_on_free_cells = 0;  // by a rival, on a cell that was shown free when the step was settled
    MotionWatch motion;
    const Frame* frame = nullptr;
    bool steered;  // by the bot

private:
    struct StepRecord {
        Cell head;
        bool turned;
        int interval;
    };
    struct Truth {
        std::uint64_t hash;
        std::optional<World> whole;
    };
    using StepLog = std::map<std::pair<std::uint32_t, Step>, StepRecord>;  // by life and step

    void on_welcome(const Welcome& welcome, const PublicKey& server_key) override;
    void on_keyframe(const World& world) override;
    void on_tick(const World& world, const Delta& delta) override;
    void on_step(Slot slot, const Snake& predicted) override;
    void on_step_due(Slot slot) override;
    void on_last_look(Slot slot, const Snake& predicted) override;
    void on_chat(const Chat& line_of_chat) override { chat.push_back(line_of_chat); }
    void on_notice(const Notice& notice) override { notices.push_back(notice); }
    void on_scores(const Scores& table) override { scores.push_back(table); }
    void steer(Direction wanted);
    void fidget(const Snake& predicted);
    void compare(const World& replica);
    [[nodiscard]] Time local_time() const;

    Network* network_;
    PlayerPlan plan_;
    Ip ip_;
    Time born_;
    Time next_frame_;
    Autopilot autopilot_;
    std::optional<SimulatedPerson> person_;
    std::array<bool, 64> shown_free_{};  // by step
    Step confirmed_steps_;
    int saves_left_ = 0;  // before the step that is being settled
    Rng whim_;
    InterpolationBuffer interpolation_;

    std::map<Tick, Truth> truths_;
    StepLog shown_turns_;
    StepLog true_steps_;
    std::optional<Snake> last_truth_;
    std::map<int, TurnTally> ticks_by_interval_;
    TurnTally earlier_seats_;
};

}  // namespace snake
