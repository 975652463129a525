// A room: its game, the people in it, and the order of its evening. docs/architecture.md has a diagram of the phases.
#pragma once

#include <list>

#include "server/core/party.hpp"
#include "server/core/room_game.hpp"
#include "server/core/session.hpp"

namespace snake {

enum class RoomPhase : std::uint8_t {
    waiting,  // for players, or in a party's lobby
    playing,
    results,  // of a round
    podium,   // waiting, with the match's winner on show
};

class Room {
public:
    enum class Outcome : std::uint8_t { usual, round_ended, new_world };

    // What its members were last sent.
    struct Told {
        std::string summary;
        Tick hash_at;
        bool paused = false;
    };

    Room(std::string room_name, bool is_listed, RoomSettings settings, std::optional<Party> its_party, Time now);

    // Before the ticks of each advance: tells the seating and the party who is there.
    void note_presence(Time now);
    Outcome tick(TickContext& context);

    [[nodiscard]] RoomPhase phase() const { return phase_; }
    [[nodiscard]] bool stopped() const { return phase_ == RoomPhase::waiting || phase_ == RoomPhase::podium; }
    [[nodiscard]] bool between_rounds() const { return stopped() || round_begins_next(game.world()); }

    // Both take effect at the next tick. New settings keep the number of seats, and wait for the end of a round.
    void order(Order order) { order_ = order; }
    void reconfigure(RoomSettings settings);
    [[nodiscard]] const RoomSettings& settings() const { return settings_; }

    // The oldest protocol that can be shown the world of the next tick.
    [[nodiscard]] std::uint16_t protocol_needed() const;

    // Less those that are kept for players who are following another from a different couch.
    [[nodiscard]] int free_seats(const Couch& couch, Time now) const;
    [[nodiscard]] bool has_couch(const Couch& couch) const;
    [[nodiscard]] bool is_all_at(const Couch& couch) const;

    // Seats the player, unless they only watch. `expected` is the number of players at their couch.
    Session& add(Player player, bool spectates, SeatWishes wishes, int expected, Ip from, Time now);
    void set_colour(SeatId seat, ColourId colour);

    // Destroys the session. A party remembers someone who has lapsed, and forgets someone who has left.
    void remove(Session& session, std::optional<Time> lapsed_at);

    // How long it has had nobody connected.
    [[nodiscard]] Duration deserted_for(Time now) const { return now - visited_at_; }

    // None for a room that has only endless rounds.
    [[nodiscard]] std::optional<RoomState> state() const;

    // Whether `state` may have changed, and what to tell everyone, since the last call of each.
    bool take_change();
    std::vector<std::string> take_notices();

    std::string name;  // shared by its copies
    const bool listed;
    RoomGame game;
    std::optional<Party> party;
    std::list<Session> sessions;  // a list, so that pointers to them stay valid
    RateLimiter chat;
    Told told;

private:
    // Seats that are kept for a short while, since a couch's players join one by one.
    struct Reservation {
        Couch couch;
        int seats;
        Time until;
    };

    [[nodiscard]] std::optional<RoomPhase> next_phase() const;
    bool enter(RoomPhase next);
    [[nodiscard]] bool may_start() const;
    [[nodiscard]] bool has_too_few() const;
    [[nodiscard]] bool has_shared_screen() const;
    [[nodiscard]] int snakes_expected() const;
    [[nodiscard]] std::vector<ColourId> remembered_colours(const PlayerKey& but) const;

    RoomSettings settings_;  // of all its rounds; the game has those of the current one
    RoomPhase phase_ = RoomPhase::playing;
    Tick stopped_at_;
    std::optional<Order> order_;
    std::vector<Reservation> reservations_;
    Time visited_at_;
    Time noted_at_;
    std::string last_loss_;  // who last went missing, and how
    bool changed_ = false;
    bool shared_screen_ = false;  // as of the last whole second
    std::vector<std::string> notices_;
};

}  // namespace snake
