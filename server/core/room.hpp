// A room: its game, the people in it, and the phase that it is in. docs/architecture.md has a diagram of the phases.
#pragma once

#include <list>

#include "server/core/party.hpp"
#include "server/core/room_game.hpp"
#include "server/core/rotation.hpp"
#include "server/core/session.hpp"

namespace snake {

enum class RoomPhase : std::uint8_t {
    waiting,  // for players, or in a party's lobby
    playing,
    results,     // of a round
    podium,      // waiting, with the match's winner on show
    regrouping,  // a party was brought back in mid-match, and waits for its people
};

class Room {
public:
    // What its members were last sent.
    struct Told {
        Guards guards;
        Tick hash_at;
        bool paused = false;
    };

    Room(std::string room_name, bool is_listed, RoomSettings settings, std::optional<PartyState> its_party, Time now);

    // Before the ticks of each advance: brings the roster's presence and the party's leader up to date.
    void note_presence(Time now);
    bool tick(TickContext& context);  // true if it ended a round

    [[nodiscard]] bool stopped() const { return phase_ == RoomPhase::waiting || phase_ == RoomPhase::podium; }
    [[nodiscard]] bool between_rounds() const {
        return game.world().round.number == 0 || round_begins_next(game.world());
    }

    // Both take effect at the next tick. New settings keep the number of seats, and wait for the end of a round.
    void order(Order order) { order_ = order; }
    void reconfigure(RoomSettings settings);

    [[nodiscard]] Roster& roster() { return game.roster(); }
    [[nodiscard]] const Roster& roster() const { return game.roster(); }

    // Those who have a session, spectators included.
    [[nodiscard]] int people() const { return people_; }

    // Why the room has no space for so many more, if it has none.
    [[nodiscard]] std::optional<Notice> lack_of_seats(Role role, int players) const;

    // Takes an entry of the roster in, with a seat unless they only watch. One who is `known` keeps their colour.
    void seat(Player& player, const LocalPlayer& wish, bool known);
    void restyle(Player& player, const LocalPlayer& wish);
    void set_pad_lead(Player& player, std::optional<std::uint16_t> lead_ms);
    void unseat(Player& player, Presence fate, Time now);

    // For a party. Restore only into a room that has just opened. Whoever had a session is then away.
    [[nodiscard]] SavedParty saved() const;
    void restore(const SavedParty& saved, Time now);

    // How long it has had nobody connected.
    [[nodiscard]] Duration deserted_for(Time now) const { return now - visited_at_; }

    // False for a room that has only endless rounds. Such a room has no state to tell.
    [[nodiscard]] bool has_standings() const;
    [[nodiscard]] RoomState state() const;

    // Whether `state` may have changed, and what to tell everyone, since the last call of each.
    [[nodiscard]] bool changed() const { return changed_ || game.paused() != told.paused; }
    bool take_change() { return std::exchange(changed_, false); }
    std::vector<Notice> take_news();
    void note_change() { changed_ = true; }

    std::string name;  // shared by its copies
    const bool listed;
    RoomGame game;
    std::optional<Party> party;
    std::list<Session> sessions;  // a list, so that pointers to them stay valid
    RateLimiter chat;
    Told told;

private:
    [[nodiscard]] std::optional<RoomPhase> next_phase() const;
    bool enter(RoomPhase next);
    void draw_rounds();
    [[nodiscard]] bool may_start() const;
    [[nodiscard]] bool has_too_few() const;
    [[nodiscard]] bool has_shared_screen() const;
    [[nodiscard]] int snakes_expected() const;

    RoomSettings settings_;  // of all its rounds; the game has those of the current one
    RoundDraw draw_{settings_.seed.value_or(random_number())};
    RoomPhase phase_ = RoomPhase::playing;
    Tick stopped_at_;         // or while regrouping, the last tick on which nobody was back
    bool pause_due_ = false;  // it was saved in a pause, which goes on once its round has begun again
    std::optional<Order> order_;
    int people_ = 0;
    Time visited_at_;
    Time noted_at_;
    Time next_sweep_;
    std::optional<Notice> last_loss_;  // who last went missing, and how
    bool changed_ = false;
    bool shared_screen_ = false;  // as of the last whole second
    std::vector<Notice> news_;
};

}  // namespace snake
