// A seeded evening in which screens join, sleep, hide, close, reload, rename, quit, lead and command at random,
// and servers crash. The rules of coming back, as docs/architecture.md numbers them, are checked after every tick
// against a model that the test keeps itself.
#include "tests/core/evening.hpp"

#include <set>

#include "tests/sim/simulated_store.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Action = PartyCommand::Action;

constexpr Duration seat_time = LagSettings{}.seat_time;
constexpr Duration slack = 2s;  // for the link, and for the server to notice

void require(bool holds, const std::string& rule) {
    if (!holds) throw Violation{"rule " + rule};
}

// What the test knows of one person.
struct Guest {
    std::string name;
    PlayerId id{};
    std::optional<Member> last{};  // as of the last tick
    Duration away_in_play{};
    std::uint32_t life = 0;
    Step steps{};
    Ticks played{};  // since the snake last stopped
};

struct Device {
    SimPlayer* tab;
    std::vector<Guest> guests;  // by slot
    bool hidden = false;
    bool closed = false;
    bool removed = false;
    Time changed_at{};  // or when it will wake
    Time ready_at{};
};

class RandomEvening {
public:
    static constexpr int people = 6;

    RandomEvening(std::uint64_t seed, std::map<std::string, int>& seen)
        : seen_{&seen}, rng_{seed}, in_fleet_{seed % 2 == 1}, sim_{seed, settings()} {
        start_server();
        open_screen({"Ann", "Bo"});
        room_ = sim_.server().room_of(leader_ = devices_.front().guests.front().id);
        sim_.on_server_tick = [this] { check(); };
    }

    void run(Duration length) {
        const std::vector<std::vector<std::string>> latecomers{{"Ann"}, {"Cy", "Di"}, {"Ed"}};
        for (const Time end = sim_.now() + length; sim_.now() < end;) {
            if (devices_.size() <= latecomers.size() && rng_.chance(40)) {
                open_screen(latecomers[devices_.size() - 1]);
            } else if (rng_.chance(2)) {
                lose_server();
            } else {
                act(any_device());
            }
            sim_.run_for(500ms + (1ms * rng_.below(rng_.chance(10) ? 25'000 : 3000)));
        }
        for (Device& device : devices_) close(device);
        sim_.run_for(limits::party_memory + (2 * slack));
        require(sim_.server().idle(), "3: the party is still open");
    }

private:
    // With no place to spare.
    static ServerSettings settings() {
        ServerSettings chosen{.max_players = people};
        chosen.room.setup.seats = people;
        return chosen;
    }

    void start_server() {
        const std::string name = in_fleet_ ? "server-" + std::to_string(hosts_.size()) : "";
        sim_.start_server(0, hosts_.emplace_back(store_, sim_.network->now, name));
    }

    // By a crash or a signal. The party must come back whole, and the other rules then hold as before.
    void lose_server() {
        if (std::ranges::none_of(devices_, [&](const Device& one) { return settled(one) && !one.hidden; })) return;
        const std::vector<Player> before{room_->roster().begin(), room_->roster().end()};
        const PartyState party = room_->party->state();
        const int played = room_->game.match().rounds_played();
        const std::function<void()> checks = std::exchange(sim_.on_server_tick, {});
        if (rng_.chance(50)) sim_.server().shut_down();
        start_server();
        sim_.run_until([&] { return sim_.server().player_count() > 0; }, 15s);
        room_ = sim_.server().room_of(sim_.server().players().front().id);

        std::map<PlayerId, PlayerId> ids;
        for (const Player& old : before) {
            if (old.role == Role::bot) continue;
            const auto same = [&](const Player& one) { return one.key == old.key && one.slot == old.slot; };
            const auto now = std::ranges::find_if(room_->roster(), same);
            require(now != room_->roster().end(), "9: someone was forgotten");
            const auto kept = [](const Player& one) {
                return std::tuple{one.seat, one.colour, one.team, one.score, one.totals, one.muted, one.shut_out};
            };
            require(kept(*now) == kept(old) || old.presence == Presence::lapsed, "9: someone has changed");
            ids[old.id] = now->id;
        }
        const PartyState& back = room_->party->state();
        require(back.code == party.code && back.leader == ids[party.leader] && back.options == party.options &&
                    back.locked == party.locked && room_->game.match().rounds_played() == played,
                "9: the party has changed");
        leader_ = ids[leader_];
        for (Device& device : devices_) {
            device.changed_at = std::max(device.changed_at, sim_.now() + slack);
            for (Guest& guest : device.guests)
                guest = {guest.name, ids[guest.id], *room_->roster().find(ids[guest.id])};
        }
        in_cup_.clear();
        took_part_.clear();
        waiting_ = room_->stopped();
        led_at_ = visited_at_ = sim_.now();
        sim_.on_server_tick = checks;
        sim_.run_for(2 * slack);
        note(in_fleet_ ? "moves to another server" : "restarts");
    }

    Device& any_device() { return devices_[static_cast<std::size_t>(rng_.below(static_cast<int>(devices_.size())))]; }
    void note(const std::string& what) { ++(*seen_)[what]; }

    SimPlayer& new_tab(const std::string& name, const ScreenPlan& screen) {
        return sim_.add({.conditions = {1ms * rng_.below(40)},
                         .join = {.name = name, .room = link_},
                         .frames_per_second = 30,
                         .witnessed = false,
                         .screen = screen});
    }

    void open_screen(const std::vector<std::string>& names) {
        ScreenPlan screen{.companions = {names.begin() + 1, names.end()}};
        if (link_.empty()) screen.new_party = options(2);
        SimPlayer& tab = new_tab(names.front(), screen);
        sim_.run_until([&] { return tab.client->welcome().has_value(); }, 5s);
        if (link_.empty()) link_ = tab.client->welcome()->room;
        Device& device = devices_.emplace_back(Device{.tab = &tab, .changed_at = sim_.now()});
        for (Slot slot = 0; std::cmp_less(slot, names.size()); ++slot)
            device.guests.push_back({names[slot], tab.client->player(slot)->id});
    }

    PartyOptions options(std::uint8_t teams) {
        return {.mode = rng_.chance(70) ? Mode::tron : Mode::arena,
                .speed = Speed::fast,
                .round_length = shortest_party_round,
                .bots = static_cast<std::uint16_t>(rng_.below(2) * 4),
                .teams = teams,
                .rounds = static_cast<std::uint8_t>(rng_.between(1, 3)),
                .fitted = true};
    }

    void close(Device& device) {
        device.closed = true;
        device.changed_at = sim_.now();
        device.tab->kill();
    }

    // A reload keeps the token. A link that is opened anew does not, and names only the first player unless they had
    // quit.
    void open(Device& device, bool reload, bool names_all = false) {
        device.hidden = device.closed = false;
        device.changed_at = sim_.now();
        Join& join = device.tab->options.join;
        join = {reload ? join.token : random_bytes<Token>(), Role::player, {}, names_all ? room_->name : link_};
        for (Slot slot = 0; std::cmp_less(slot, names_all ? device.guests.size() : 1); ++slot)
            join.lineup.players[slot] = {device.guests[slot].name};
        device.tab->start();
    }

    void act(Device& device) {
        const int roll = rng_.below(100);
        if (device.removed || device.changed_at + slack > sim_.now()) return;
        if (device.closed) return open(device, rng_.chance(50));
        if (roll < 8) return close(device);
        if (roll < 13) {
            close(device);
            open(device, true);
        } else if (roll < 21) {
            const Duration length = 2s + (1s * rng_.below(70));
            device.changed_at = sim_.now() + length;
            device.tab->freeze(length);
        } else if (device.hidden && roll < 50) {
            open_second_tab(device);
        } else if (roll < 33 || device.hidden) {
            device.hidden = !device.hidden;
            device.changed_at = sim_.now();
            device.tab->client->set_hidden(device.hidden);
        } else if (roll < 38) {
            const auto slot = static_cast<Slot>(rng_.below(static_cast<int>(device.guests.size())));
            rename(*device.tab, new_name(device, slot), slot);
        } else if (roll < 46) {
            go_and_come_back(device, roll < 43);
        } else if (roll < 52) {
            speak_as_link_drops(device);
        } else {
            command(device);
        }
    }

    std::string new_name(Device& device, Slot slot) {
        device.changed_at = sim_.now();
        return device.guests[slot].name = "name " + std::to_string(rng_.below(1000));
    }

    void open_second_tab(Device& device) {
        SimPlayer& first = *std::exchange(device.tab, &new_tab("", {}));
        device.tab->options.identity = first.options.identity;
        open(device, false);
        sim_.run_for(slack);
        require(first.client->ending() && refusal_of(first) == NoticeCode::taken_over, "1: a hidden tab was not told");
        first.kill();
        note("take-overs");
    }

    // By quitting, or by being kicked while asleep. Someone must stay, or the party would close.
    void go_and_come_back(Device& device, bool quits) {
        if (room_->party->state().locked || room_->sessions.size() < 2 || !other_than(device)) return;
        const Notice kick{.code = NoticeCode::kicked, .host_reason = "bedtime"};
        device.closed = true;
        if (quits) {
            device.tab->client->leave();
        } else {
            device.tab->freeze(8s);
            sim_.run_for(6s);
            sim_.server().dismiss(device.guests.front().id, kick);
        }
        leader_ = leader_ == device.guests.front().id ? PlayerId{} : leader_;
        sim_.run_for(quits ? 1s : 5s);
        require(quits || device.tab->client->ending().value().why == kick, "7: a sleeper was not told of the kick");
        new_name(device, 0);
        open(device, false, true);
        sim_.run_for(slack);
        note(quits ? "quits" : "kicks");
    }

    Device* other_than(const Device& device) {
        const auto found =
            std::ranges::find_if(devices_, [&](const Device& one) { return &one != &device && settled(one); });
        return found != devices_.end() ? &*found : nullptr;
    }

    void speak_as_link_drops(Device& device) {
        const Device* listener = other_than(device);
        if (listener == nullptr || device.guests.front().last.value().muted) return;
        const std::size_t heard = listener->tab->chat.size();
        device.tab->link.cut(rng_.chance(50) ? Way::up : Way::down, sim_.now(), 1500ms);
        device.tab->client->say("hello");
        device.changed_at = sim_.now() + 3s;
        sim_.run_for(1s);
        device.tab->link.change_address();
        sim_.run_for(4s);
        require(listener->tab->chat.size() == heard + 1, "8: a request was lost or doubled");
        note("requests across a resume");
    }

    void command(Device& device) {
        Client& client = device.tab->client.value();
        const int roll = rng_.below(100);
        if (roll < 8) return client.set_paused(rng_.chance(40));
        Device& other = any_device();
        const PlayerId member = other.guests.back().id;
        auto action = static_cast<Action>(rng_.below(static_cast<int>(last_of(Action{})) + 1));
        if (roll < 50 || (action == Action::lobby && rng_.chance(70)))
            action = roll < 25 && room_->stopped() ? Action::start : Action::ready;
        const bool everyone_came = devices_.size() == 4;
        if (action >= Action::remove &&
            (!everyone_came || (action == Action::remove && std::ranges::count(devices_, true, &Device::removed) > 0)))
            return;
        if (action == Action::ready) device.ready_at = sim_.now();
        if (action == Action::start) started_at_ = sim_.now();
        const PartyState before = room_->party->state();
        const bool obeyed =
            before.in_charge() == device.guests.front().id && before.stand_in == PlayerId{} && &other != &device;
        commanding_ = true;
        if (roll > 90) {
            client.choose(options(static_cast<std::uint8_t>(2 * rng_.below(2))));
        } else {
            client.command({action, member, static_cast<std::uint8_t>(rng_.below(2))});
        }
        sim_.run_for(300ms);
        if (roll <= 90 && action == Action::hand_over) leader_ = room_->party->state().leader;
        if (roll <= 90 && action == Action::remove && obeyed) {
            other.removed = true;
            note("removals");
        }
        commanding_ = false;
    }

    [[nodiscard]] bool settled(const Device& device) const {
        return !device.closed && !device.removed && sim_.now() > device.changed_at + slack;
    }

    void check() {
        if (sim_.server().rooms().empty())
            return require(sim_.now() - visited_at_ > limits::party_memory - slack, "3: the party closed early");
        const RoomState state = room_->state();
        const World& world = room_->game.world();
        const bool paused = std::exchange(tick_, world.tick) == world.tick;
        for (Device& device : devices_) {
            for (Guest& guest : device.guests) {
                const Player* player = room_->roster().find(guest.id);
                require(player != nullptr, "6: someone was forgotten");
                if (device.removed) require(state.find(guest.id) == nullptr, "6: someone removed is listed");
                if (player->presence == Presence::removed) continue;
                check_person(guest, *player, paused);
                check_snake(device, guest, *player, world);
                require(!player->belongs() || state.find(guest.id) != nullptr, "2: someone who belongs is not listed");
                guest.last = *player;
            }
            if (settled(device) && !commanding_) check_screen(device, state);
        }
        check_leadership(state);
        check_results(state, world);
    }

    void check_person(Guest& guest, const Player& player, bool paused) {
        const auto same = [&](const Player& one) { return one.key == player.key && one.slot == player.slot; };
        require(std::ranges::count_if(room_->roster(), same) == 1, "1: someone is there twice");
        if (player.presence <= Presence::hidden) visited_at_ = sim_.now();
        const Duration passed = paused ? Duration{} : std::chrono::floor<Duration>(Ticks{1});
        if (player.presence == Presence::lapsed && guest.last.value().presence != Presence::lapsed) {
            require(guest.away_in_play > seat_time - slack || sim_.now() - visited_at_ > seat_time,
                    "2: a seat lapsed early");
            note("lapses");
        }
        guest.away_in_play = player.presence == Presence::away ? guest.away_in_play + passed : Duration{};
        require(guest.away_in_play < seat_time + slack, "2: a seat did not lapse");
        if (!guest.last) return;
        const Member& last = *guest.last;
        require(!last.belongs() || player.colour == last.colour, "2: a colour changed");
        require(commanding_ || !last.team || player.team == last.team, "2: a team changed");
        require(player.totals >= last.totals, "6: a row has lost its wins");
        const bool restarted = room_->game.match().rounds_played() == 0;
        const std::uint32_t gain = player.score.placed ? player.score.gained : 0;
        const bool paid = player.score.points == last.score.points || player.score.points == last.score.points + gain;
        require(restarted || !std::exchange(in_cup_[guest.id], player.in_cup) || paid,
                "6: points changed outside a result");
    }

    void check_snake(const Device& device, Guest& guest, const Player& player, const World& world) {
        const Snake* snake =
            player.seat && !room_->game.seating().at(*player.seat).arriving ? world.snake_of(*player.seat) : nullptr;
        const std::uint32_t life = snake != nullptr ? world.seats[player.seat->value].life : 0;
        const bool absent =
            player.presence != Presence::present && guest.last && guest.last->presence != Presence::present;
        require(!absent || life == 0 || life == guest.life, "2: " + player.name + " got a snake while absent");
        if (std::exchange(guest.life, life) != life) guest.played = 1h;  // a new life has all its suspensions
        if (snake == nullptr || world.round.phase != Phase::playing) return;
        took_part_.insert(player.id);
        const bool stepped = std::exchange(guest.steps, snake->steps) < snake->steps;
        if (stepped && device.hidden && settled(device))
            require(guest.played < 3s, "2: a hidden player's snake ran on");
        if (stepped && !device.hidden) guest.played += Ticks{interval_of(*snake)};
        if (snake->state == SnakeState::suspended) guest.played = {};
    }

    // What this screen is shown.
    void check_screen(const Device& device, const RoomState& state) {
        const Client& client = device.tab->client.value();
        require(!client.ending(), "1: someone was turned away");
        require(!was_told(*device.tab, "afresh"), "7: someone who was kept was told otherwise");
        const Member& first = member_of(*device.tab, device.guests.front().id);
        for (Slot slot = 0; std::cmp_less(slot, device.guests.size()); ++slot) {
            const Guest& guest = device.guests[slot];
            require(client.player(slot) != nullptr && client.player(slot)->id == guest.id,
                    "5: a player of an open screen is missing");
            const Member& shown = member_of(*device.tab, guest.id);
            require(shown.ready == first.ready && shown.muted == first.muted, "5: a screen is split");
            require(shown.name.starts_with(guest.name) || was_told(*device.tab, "has muted you"),
                    "1: a new name does not show");
        }
        require(device.hidden || device.guests.front().id != leader_ || state.party->in_charge() == leader_,
                "4: the leader does not lead");
    }

    void check_leadership(const RoomState& state) {
        const auto is_present = [](const Member& one) { return one.belongs() && one.presence == Presence::present; };
        const PlayerId boss = state.party->in_charge();
        if (std::exchange(boss_, boss) != boss) boss_since_ = sim_.now();
        if (state.party->stand_in != PlayerId{}) note("ticks with a stand-in");
        if (std::ranges::none_of(state.roster, is_present) || is_present(*state.find(boss))) led_at_ = sim_.now();
        require(sim_.now() - led_at_ < limits::stand_in_after + slack, "4: nobody can start");

        if (!std::exchange(waiting_, state.waiting) || state.waiting) return;
        const Device& leading =
            *std::ranges::find(devices_, boss, [](const Device& one) { return one.guests.front().id; });
        require(sim_.now() - started_at_ < slack || leading.ready_at > boss_since_ - slack,
                "4: a match started by itself");
    }

    void check_results(const RoomState& state, const World& world) {
        std::set<std::pair<PlayerId, std::optional<std::uint8_t>>> firsts;
        for (const Member& one : state.roster) {
            if (one.place == 1) firsts.emplace(one.played_for ? PlayerId{} : one.id, one.played_for);
        }
        require(state.champions.empty() || state.champions.size() == firsts.size(), "6: equals do not share the cup");
        for (const Champion& one : state.champions)
            require(firsts.contains({one.player, one.team}), "6: a champion is not first");

        const std::optional<RoundResult>& result = room_->game.result();
        if (world.round.spawns == 0) took_part_.clear();
        if (!result || took_part_.empty()) return;
        for (const PlayerId id : std::exchange(took_part_, {})) {
            const Presence presence = room_->roster().find(id)->presence;
            const auto placing = std::ranges::find(result->places, id, &Placing::player);
            if (presence == Presence::removed) continue;
            require(placing != result->places.end(), "6: someone who had a snake is not placed");
            require(!placing->left || placing->place == result->places.back().place, "6: a leaver is not last");
            if (placing->left) note("leavers placed");
        }
        if (result->champions.empty() ||
            std::ranges::none_of(world.seats, [](const Seat& one) { return one.played && !one.bot; }))
            return;
        const std::string champions = quote(names_of(result->champions));
        const auto says = [&](const std::string& words) {
            return hosts_.back().logged_rounds.back().find(words) != std::string::npos;
        };
        require(says("goes to " + champions) || says(champions + " wins and takes"), "6: the log names another");
        note("cups");
    }

    std::map<std::string, int>* seen_;
    Rng rng_;
    bool in_fleet_;
    SimulatedStore store_;
    std::deque<SimulatedHost> hosts_;
    Simulation sim_;
    const Room* room_ = nullptr;  // while it is open
    std::string link_;            // the party's first
    std::deque<Device> devices_;
    std::map<PlayerId, bool> in_cup_;
    std::set<PlayerId> took_part_;  // in this round
    PlayerId leader_{};             // none once the test has lost track of it
    PlayerId boss_{};
    bool waiting_ = true;
    bool commanding_ = false;  // a command may be changing the teams, the leader or who belongs
    Tick tick_;
    Time boss_since_;
    Time started_at_;
    Time led_at_ = sim_.now();
    Time visited_at_ = sim_.now();
};

}  // namespace

TEST_CASE("the rules of coming back hold at every tick of a random evening") {
    std::map<std::string, int> seen;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        RandomEvening{seed, seen}.run(10min);
    }
    for (const char* what : {"lapses", "take-overs", "quits", "kicks", "removals", "requests across a resume",
                             "leavers placed", "cups", "restarts", "moves to another server", "ticks with a stand-in"})
        CHECK_MESSAGE(seen[what] >= 2, std::string{what});
}

}  // namespace snake
