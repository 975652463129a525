#include "server/core/roster.hpp"

#include <fmt/format.h>

#include "server/core/limits.hpp"

namespace snake {
namespace {

constexpr std::array<std::string_view, 16> bot_words{"Zig",  "Nibble", "Coil", "Pixel", "Hiss", "Byte", "Loop", "Fang",
                                                     "Blip", "Noodle", "Zag",  "Scan",  "Dot",  "Wisp", "Tick", "Sly"};

std::string bot_name(SeatId seat) {
    const std::string_view word = bot_words[seat.value % bot_words.size()];
    const std::size_t series = seat.value / bot_words.size();
    return series == 0 ? fmt::format("bot {}", word) : fmt::format("bot {} {}", word, series + 1);
}

bool could_be_a_bot(const std::string& folded) {
    if (!folded.starts_with("bot ")) return false;
    const std::string unnumbered = folded.substr(0, folded.find_last_not_of("0123456789 ") + 1);
    return std::ranges::any_of(bot_words,
                               [&](std::string_view word) { return unnumbered == "bot " + fold_text(word); });
}

}  // namespace

Player* Roster::find(PlayerId id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? &*found->second : nullptr;
}

Player* Roster::find(PlayerId screen, Slot slot) {
    const auto found =
        std::ranges::find_if(players_, [&](const Player& one) { return one.screen == screen && one.slot == slot; });
    return found != players_.end() ? &*found : nullptr;
}

const Player* Roster::recognise(const PublicKey& key, const Join& join) const {
    const std::string asked = clean_text(join.lineup.players[0].value_or(LocalPlayer{}).name, max_name_characters);

    // Of several tabs with one key: the one with this token, one that still belongs, one of this name, the last to go.
    const auto likeness = [&](const Player& one) {
        return std::tuple{one.token == join.token, one.belongs(), one.wish.name == asked, one.absent_since};
    };
    const Player* best = nullptr;
    for (const Player& one : players_) {
        if (one.key != key || one.slot != 0 || one.role != join.role || one.presence == Presence::removed) continue;
        if (one.presence == Presence::present && !join.takes_over) continue;
        if (best == nullptr || likeness(one) > likeness(*best)) best = &one;
    }
    return best;
}

Player& Roster::add(Player player) {
    if (players_.size() >= limits::roster_entries) {
        const Player& least = *std::ranges::min_element(players_, {}, [](const Player& one) {
            return std::tuple{one.presence != Presence::left, one.muted, one.in_cup, one.totals};
        });
        if (least.presence == Presence::left) forget(least);
    }
    const auto entry = players_.insert(players_.end(), std::move(player));
    by_id_.emplace(entry->id, entry);
    return *entry;
}

Player& Roster::bot_for(SeatId seat) {
    const PlayerId id{first_bot_id + seat.value};
    Player* known = find(id);
    return known != nullptr ? *known : add({{.id = id, .screen = id, .role = Role::bot, .name = bot_name(seat)}});
}

void Roster::forget(const Player& player) { players_.erase(by_id_.extract(player.id).mapped()); }

bool Roster::give_up_on_lapsed(Time now, PlayerId spared) {
    std::vector<Player*> lapsed;
    for (Player& one : players_) {
        if (one.presence == Presence::lapsed) lapsed.push_back(&one);
    }
    std::ranges::sort(lapsed, std::greater{},
                      [&](const Player* one) { return std::pair{one->screen == spared, one->absent_since}; });
    for (std::size_t index = 0; index < lapsed.size(); ++index) {
        if (index >= limits::lapsed_people || now - lapsed[index]->absent_since >= limits::party_memory)
            lapsed[index]->presence = Presence::left;
    }
    return std::ranges::any_of(lapsed, [](const Player* one) { return one->presence == Presence::left; });
}

bool Roster::holds_place(const Player& player) const {
    if (player.role == Role::bot) return player.seat.has_value();
    return player.presence <= (keeps_places_ ? Presence::lapsed : Presence::away) || player.in_cup;
}

void Roster::name(Player& player) {
    const auto in_use = [&](const Player& other) {
        return &other != &player && other.folded_name == player.folded_name && holds_place(other);
    };
    const std::string plain = player.wish.name.empty() ? "player" : player.wish.name;
    player.name = plain;
    for (int number = 2;; ++number) {
        player.folded_name = fold_text(player.name);
        if (!could_be_a_bot(player.folded_name) && std::ranges::none_of(players_, in_use)) return;
        const std::string suffix = fmt::format(" ({})", number);
        player.name = clean_text(plain, max_name_characters - suffix.size()) + suffix;
    }
}

// A person minds only other people's colours.
void Roster::paint(Player& player, std::optional<ColourId> wish) {
    struct Use {
        int people = 0;
        int all = 0;
        Player* bot = nullptr;
    };
    std::array<Use, colour_count> uses{};
    for (Player& other : players_) {
        if (&other == &player || !takes_seat(other.role) || !holds_place(other)) continue;
        Use& use = uses[static_cast<std::size_t>(other.colour)];
        ++use.all;
        if (other.role != Role::bot) ++use.people;
        if (other.role == Role::bot && use.bot == nullptr) use.bot = &other;
    }
    const bool person = player.role != Role::bot;
    const auto colour_of = [&](const Use& use) { return static_cast<ColourId>(&use - uses.data()); };
    const Use& best = *std::ranges::min_element(uses, {}, [&](const Use& use) {
        return std::tuple{person ? use.people : use.all, colour_of(use) != wish, use.all, use.people};
    });
    player.colour = colour_of(best);
    if (person && best.bot != nullptr) paint(*best.bot, best.bot->colour);
}

}  // namespace snake
