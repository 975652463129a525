// A room's one record of each person and bot. Sessions, seats, the party and the match all refer to these entries.
#pragma once

#include <list>
#include <map>

#include "shared/protocol/messages.hpp"

namespace snake {

inline constexpr std::uint32_t first_bot_id = 1U << 31U;  // so that people are numbered from 1 without gaps
constexpr bool is_bot(PlayerId id) { return static_cast<std::uint32_t>(id) >= first_bot_id; }

// A person is their key and their slot at the screen. A name is only shown.
struct Player : Member {
    PublicKey key{};  // of the screen
    Slot slot = 0;
    Token token{};       // of the latest session
    LocalPlayer wish{};  // as last asked for
    std::string folded_name{};
    Saved saved{};          // the latest report of their guard
    Time absent_since{};    // from then on hidden or away; later, the time of lapsing or leaving
    bool shut_out = false;  // removed, and so is anyone else with this key
    bool in_cup = false;
    bool has_played = false;

    [[nodiscard]] bool can_lead() const { return role == Role::player && slot == 0 && belongs(); }

    // What the leaderboard and the replays know them by.
    [[nodiscard]] PublicKey identity() const { return slot == 0 ? key : companion_identity(key, fold_text(wish.name)); }
};

class Roster {
public:
    // A party `keeps_places`: nobody else gets the name or the colour of someone who has lapsed.
    explicit Roster(bool keeps_places = false) : keeps_places_{keeps_places} {}

    // In order of first arrival.
    [[nodiscard]] auto begin() { return players_.begin(); }
    [[nodiscard]] auto end() { return players_.end(); }
    [[nodiscard]] auto begin() const { return players_.begin(); }
    [[nodiscard]] auto end() const { return players_.end(); }

    // Both are null if there is none.
    [[nodiscard]] Player* find(PlayerId id) const;
    [[nodiscard]] Player* find(PlayerId screen, Slot slot);

    // The first player of the screen that this Join comes back to, or null. The token decides first, and then the key.
    // A screen that is in view is never meant, so that two tabs side by side are two players.
    [[nodiscard]] const Player* recognise(const PublicKey& key, const Join& join) const;

    // An entry keeps its address until it has left. Past the limit, the least successful of those is forgotten.
    Player& add(Player player);
    Player& bot_for(SeatId seat);
    void forget(const Player& player);

    // Those who lapsed long ago, or before too many others, have now left. `spared` is the screen that may stay
    // longest. True if there were any.
    bool give_up_on_lapsed(Time now, PlayerId spared);

    // The name that was asked for, with " (2)" or the like if it is a bot's or in use.
    void name(Player& player);

    // The least used colour, and the wish if it is as good. A bot gives its colour up to a person.
    void paint(Player& player, std::optional<ColourId> wish);

private:
    [[nodiscard]] bool holds_place(const Player& player) const;

    bool keeps_places_;
    std::list<Player> players_;
    std::map<PlayerId, std::list<Player>::iterator> by_id_;
};

}  // namespace snake
