// Parties of six real clients who play long mixed cups, and keep account of what they are shown.
#pragma once

#include <list>
#include <map>
#include <set>

#include "client/bot/autopilot.hpp"

namespace snake {

using NamedScores = std::multiset<std::pair<std::string, std::uint32_t>>;

class Crowd {
public:
    static constexpr int party_size = 6;

    // Half of each party has WebSocket alone. Returns once all are playing. Like `play`, it throws if anyone is sent
    // away, disagrees with the server, or is shown fewer points or rounds than before.
    void add_parties(Address link, int count);

    void play(Duration length);
    void play_until(const std::function<bool()>& done);

    // From now on a phone is locked for up to 45 s every second or so.
    void let_phones_sleep() { sleepy_ = true; }

    // Runs the action, and plays until everyone who was at that server is in a round again in a new session. Returns
    // the longest that anyone waited, from the action and from their own last tick.
    struct Waits {
        int players = 0;
        Duration since_action{};
        Duration since_last_tick{};
    };
    Waits await_return(const std::string& server, const std::function<void()>& action);

    [[nodiscard]] int players() const { return static_cast<int>(players_.size()); }
    [[nodiscard]] int sleeps() const { return sleeps_; }

    // Those above 0, of every round whose result someone was sent.
    [[nodiscard]] NamedScores scores() const;

private:
    struct Player final : ClientListener {
        Player(Autopilot& its_pilot, JoinOptions options, const std::vector<Route>& routes);
        void on_step_due(Slot slot) override;
        void on_tick(const World& world, const Delta& delta) override;

        Autopilot* pilot;
        Client client;
        Time due;
        Time ticked_at;  // in a round
        Duration longest_gap{};
        std::pair<int, std::uint32_t> progress;  // rounds and points
    };

    Player& add(Address link, const std::string& room);
    void advance(Player& player, Time now);

    Autopilot pilot_{Strength::easy, 1};
    Rng rng_{1};
    std::list<Player> players_;
    std::map<std::pair<std::string, std::uint32_t>, RoundResult> results_;  // by party and round
    bool sleepy_ = false;
    int sleeps_ = 0;
};

}  // namespace snake
