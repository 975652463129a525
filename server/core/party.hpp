// A party's people: who belongs, who leads, who is ready, and what each may command. It knows no connection and no
// world.
#pragma once

#include <set>
#include <utility>

#include "server/core/limits.hpp"
#include "server/core/player.hpp"

namespace snake {

// What a leader can have a room do at its next tick.
enum class Order : std::uint8_t { start, lobby };

// The answer to a command: an objection, or what is left to do outside the party.
struct Ruling {
    std::string objection{};  // a sentence for the sender
    std::optional<Order> order{};
    std::optional<std::pair<SeatId, std::uint8_t>> team{};
    std::vector<PlayerId> removed{};
    bool new_code = false;
    bool new_options = false;
};

class Party {
public:
    // It stays for `limits::party_memory` after its session has lapsed.
    struct Person {
        Player player;
        bool ready = false;
        bool muted = false;
        std::optional<std::uint16_t> pad_lead_ms{};
        std::optional<Time> absent_since{};  // away or hidden
        std::optional<Time> lapsed_at{};
        SeatWishes kept{};  // as of then
    };

    Party(std::string code, PartyOptions options, std::vector<OfferedMap> maps);

    [[nodiscard]] const std::string& code() const { return codes_.back(); }
    [[nodiscard]] bool had_code(std::string_view code) const;
    [[nodiscard]] bool renewed() const { return codes_.size() > 1; }
    void renew_code(std::string code);

    [[nodiscard]] const PartyOptions& options() const { return options_; }

    // In order of first arrival.
    [[nodiscard]] const std::vector<Person>& people() const { return people_; }

    [[nodiscard]] bool has_removed(const PublicKey& identity) const { return removed_.contains(identity); }

    // For someone whom the party does not know.
    [[nodiscard]] std::optional<Refusal> refusal_for(const PublicKey& identity, const Couch& couch) const;

    // On joining, on resuming, and on coming back after a lapse.
    void arrive(const Player& player);
    void set_present(const PlayerKey& key, bool present, Time now);
    void set_pad_lead(const PlayerKey& key, std::optional<std::uint16_t> lead_ms);
    void lapse(const PlayerKey& key, SeatWishes kept, Time now);
    void forget(const PlayerKey& key);

    // Once a tick: forgets those whose time is up, and settles who leads.
    void advance(Time now);

    Ruling obey(const Player& sender, const PartyCommand& command, bool in_lobby, Time now);

    // The options must be within their limits.
    Ruling choose(const Player& sender, const PartyOptions& options, bool in_lobby);

    // For a client that is too old for them. False if they were off.
    bool drop_pickups();
    void unready_all();

    // True at the couch of the stand-in if there is one, and otherwise at the leader's.
    [[nodiscard]] bool in_charge(const Player& player) const;

    // False if nobody is there to take charge, and the leader has been gone too long to wait for.
    [[nodiscard]] bool led() const { return stand_in_ || (leader_ && !leader_missed_); }
    [[nodiscard]] bool everyone_ready() const;
    [[nodiscard]] bool muted(const PlayerKey& key) const;
    [[nodiscard]] PartyState state() const;

    // Whether `state` may have changed, and what to tell everyone, since the last call of each.
    bool take_change() { return std::exchange(changed_, false); }
    std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

private:
    [[nodiscard]] const Person* find(const std::optional<PlayerKey>& key) const;
    Person& at(const PlayerKey& key);
    [[nodiscard]] const Person* boss() const { return find(stand_in_ ? stand_in_ : leader_); }
    [[nodiscard]] bool missed(const Person& person, Time now) const;
    [[nodiscard]] const Person* successor() const;
    void settle_leader(Time now);

    Ruling steer_match(const PartyCommand& command, bool in_lobby, Time now);
    [[nodiscard]] Ruling move_to_team(const Person& member, std::uint8_t team, bool in_lobby) const;
    Ruling set_locked(bool locked);
    Ruling set_muted(const Player& sender, const Player& member, bool muted);
    Ruling remove(const Player& sender, const Player& member);
    Ruling hand_over(const Person& member);
    [[nodiscard]] bool is_spared(const PublicKey& identity, const Player& sender) const;

    std::vector<std::string> codes_;  // the current one last
    PartyOptions options_;
    std::vector<OfferedMap> maps_;
    std::vector<Person> people_;

    std::optional<PlayerKey> leader_;
    std::optional<PlayerKey> stand_in_;
    bool leader_missed_ = false;
    bool has_had_leader_ = false;

    bool locked_ = false;
    std::set<PublicKey> muted_;  // these three meet newcomers, so that another name lifts nothing
    std::set<PublicKey> removed_;
    std::set<Couch> removed_couches_;
    RateLimiter interruptions_;

    bool changed_ = true;
    std::vector<std::string> notices_;
};

}  // namespace snake
