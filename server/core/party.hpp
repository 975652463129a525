// What makes a room a party: its code, who leads, who is ready, and what each may command. It knows no connection and
// no world.
#pragma once

#include <utility>

#include "server/core/limits.hpp"
#include "server/core/saved_party.hpp"

namespace snake {

// What a leader can have a room do at its next tick.
enum class Order : std::uint8_t { start, lobby };

// The answer to a command: an objection, or what is left to do outside the party.
struct Ruling {
    std::optional<Notice> objection{};
    std::optional<Order> order{};
    std::optional<std::pair<SeatId, std::uint8_t>> team{};
    std::vector<PlayerId> removed{};  // screens, whose sessions must end
    bool new_code = false;
    bool new_options = false;
};

class Party {
public:
    Party(Roster& roster, PartyState state) : roster_{&roster}, state_{std::move(state)} {}

    [[nodiscard]] const PartyState& state() const { return state_; }
    [[nodiscard]] bool had_code(std::string_view code) const { return std::ranges::count(codes_, code) > 0; }
    [[nodiscard]] const std::vector<std::string>& codes() const { return codes_; }
    void renew_code(std::string code);

    // These two cover the codes, the options, the leader and the lock. The room sees to the rest.
    [[nodiscard]] SavedParty saved() const;
    void restore(const SavedParty& saved);

    // For someone who does not belong, and came with this code.
    [[nodiscard]] std::optional<Notice> refusal_for(const PublicKey& key, std::string_view code) const;

    // For a player who is new or back: they take after the rest of their screen, and a mute follows its key.
    void receive(Player& player) const;

    // Once a tick: settles who leads.
    void advance(Time now);

    Ruling obey(const Player& sender, const PartyCommand& command, bool in_lobby, Time now);

    // The options must be within their limits.
    Ruling choose(const Player& sender, const PartyOptions& options, bool in_lobby);
    void unready_all();

    [[nodiscard]] bool in_charge(const Player& player) const { return player.screen == state_.in_charge(); }

    // False if nobody is there to take charge, and the leader has been gone too long to wait for.
    [[nodiscard]] bool led(Time now) const;

    // None if there is no person whom a start could wait for.
    [[nodiscard]] std::optional<bool> everyone_ready() const;

    // What to tell everyone, since the last call.
    std::vector<Notice> take_news() { return std::exchange(news_, {}); }

private:
    [[nodiscard]] const Player* successor() const;
    void put_in_charge(PlayerId& post, const Player& player, Notice news);
    void settle_stand_in(const Player& leader, Time now);
    void set_ready(PlayerId screen, bool ready);

    Ruling steer_match(const PartyCommand& command, bool in_lobby, Time now);
    [[nodiscard]] Ruling move_to_team(const Player& member, std::uint8_t team, bool in_lobby) const;
    Ruling set_locked(bool locked);
    Ruling remove(const Player& member);
    Ruling hand_over(const Player& member);
    [[nodiscard]] bool is_spared(const PublicKey& key) const;
    [[nodiscard]] std::vector<Player*> sanctioned_with(const Player& member) const;

    Roster* roster_;
    PartyState state_;
    std::vector<std::string> codes_{state_.code};  // the current one last; its own people may come back by any
    bool has_had_leader_ = false;
    RateLimiter interruptions_;
    std::vector<Notice> news_;
};

}  // namespace snake
