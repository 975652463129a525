// A seeded evening in which screens join, sleep, hide, close, reload, lead and command at random. The six rules of
// coming back, as docs/architecture.md numbers them, are checked after every tick against a model that the test keeps
// itself.
#include "tests/core/evening.hpp"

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
    SimPlayer* player;
    std::size_t screen;
    std::optional<PlayerReport> last{};  // as of the last tick on which they had a session
    bool seated = false;
    Duration away_in_play{};
    std::uint32_t life = 0;
    std::uint32_t rounds_won = 0;
    bool was_absent = false;
};

struct Device {
    bool hidden = false;
    bool closed = false;
    Time awake_at{};
    Time changed_at{};
};

class RandomEvening {
public:
    static constexpr int people = 6;

    explicit RandomEvening(std::uint64_t seed) : rng_{seed}, sim_{seed, settings()} {
        open_screen({"Ann", "Bo"});
        sim_.on_server_tick = [this] { check(); };
    }

    // Returns the number of sessions that lapsed, and of ticks with a stand-in.
    std::pair<int, int> run(Duration length) {
        const std::vector<std::vector<std::string>> latecomers{{"Ann"}, {"Cy", "Di"}, {"Ed"}};
        for (const Time end = sim_.now() + length; sim_.now() < end;) {
            if (devices_.size() <= latecomers.size() && rng_.chance(40)) {
                open_screen(latecomers[devices_.size() - 1]);
            } else {
                act(static_cast<std::size_t>(rng_.below(static_cast<int>(devices_.size()))));
            }
            sim_.run_for(500ms + (1ms * rng_.below(rng_.chance(15) ? 25'000 : 3000)));
        }
        for (std::size_t screen = 0; screen < devices_.size(); ++screen) close(screen);
        sim_.run_for(limits::party_memory + (2 * slack));
        require(sim_.server().idle(), "3: the party is still open");
        return {lapses_, stand_in_ticks_};
    }

private:
    // With no place to spare.
    static ServerSettings settings() {
        ServerSettings chosen{.max_players = people};
        chosen.room.setup.seats = people;
        return chosen;
    }

    void open_screen(const std::vector<std::string>& names) {
        ScreenInfo screen = new_screen(static_cast<std::uint8_t>(names.size()));
        if (room_.empty()) screen.new_party = options(2);
        devices_.push_back({.changed_at = sim_.now()});
        for (const std::string& name : names) {
            SimPlayer& player = sim_.add({.conditions = {1ms * rng_.below(40)},
                                          .join = {.name = name, .room = room_},
                                          .frames_per_second = 30,
                                          .witnessed = false});
            player.options.screen = screen;
            player.start();
            sim_.run_until([&] { return player.client->welcome().has_value(); }, 5s);
            if (room_.empty()) room_ = player.client->welcome()->room;
            screen.new_party.reset();
            guests_.push_back({&player, devices_.size() - 1});
        }
    }

    PartyOptions options(std::uint8_t teams) {
        return {.mode = Mode::tron,
                .speed = Speed::fast,
                .bots = static_cast<std::uint16_t>(rng_.below(2) * 4),
                .teams = teams,
                .rounds = 5,
                .fitted = true};
    }

    void at_screen(std::size_t screen, auto&& visit) {
        devices_[screen].changed_at = sim_.now();
        for (Guest& guest : guests_) {
            if (guest.screen == screen) visit(*guest.player);
        }
    }

    void close(std::size_t screen) {
        devices_[screen].closed = true;
        at_screen(screen, [](SimPlayer& player) { player.kill(); });
    }

    // A reload keeps the tokens, and a link that is opened again does not. Both use the party's first code.
    void open(std::size_t screen, bool reload) {
        devices_[screen] = {};
        const ScreenSecret secret = new_screen().secret;
        at_screen(screen, [&](SimPlayer& player) {
            if (!reload) player.options.join.token = random_bytes<Token>();
            player.options.join.room = room_;
            player.options.screen = ScreenInfo{secret, player.options.screen.value().players};
            player.start();
        });
    }

    void act(std::size_t screen) {
        Device& device = devices_[screen];
        const int roll = rng_.below(100);
        if (device.awake_at + slack > sim_.now() || device.changed_at + slack > sim_.now()) return;
        if (device.closed) return open(screen, rng_.chance(50));
        if (roll < 10) {
            close(screen);
        } else if (roll < 16) {
            close(screen);
            open(screen, true);
        } else if (roll < 26) {
            const Duration length = 2s + (1s * rng_.below(70));
            device.awake_at = sim_.now() + length;
            at_screen(screen, [&](SimPlayer& player) { player.freeze(length); });
        } else if (roll < 36 || device.hidden) {
            device.hidden = !device.hidden;
            at_screen(screen, [&](SimPlayer& player) { player.client->set_hidden(device.hidden); });
        } else {
            command(*std::ranges::find(guests_, screen, &Guest::screen));
        }
    }

    void command(Guest& sender) {
        Client& client = sender.player->client.value();
        const int roll = rng_.below(100);
        if (roll < 15) return client.set_paused(rng_.chance(60));
        if (roll < 30) return client.command({Action::start});
        const Guest& other = guests_[static_cast<std::size_t>(rng_.below(static_cast<int>(guests_.size())))];
        const auto action = static_cast<Action>(rng_.below(static_cast<int>(last_of(Action{})) + 1));
        const bool everyone_came = guests_.size() == people;
        if (action == Action::remove || (action >= Action::lock && !everyone_came)) return;
        commanding_ = true;
        if (roll < 40) {
            client.choose(options(static_cast<std::uint8_t>(2 * rng_.below(2))));
        } else {
            client.command(
                {action, static_cast<std::uint32_t>(other.last.value().id), static_cast<std::uint8_t>(rng_.below(2))});
        }
        sim_.run_for(300ms);
        commanding_ = false;
        const PartyState& party = party_of(*sender.player);
        if (party.options.teams != teams_) {
            for (Guest& guest : guests_) guest.last.value().team.reset();
        }
        teams_ = party.options.teams;
        if (party.absent_leader.empty() && party.leader == static_cast<std::uint32_t>(other.last.value().id) &&
            action == Action::hand_over)
            leading_screen_ = other.screen;
    }

    [[nodiscard]] bool settled(const Guest& guest) const {
        const Device& device = devices_[guest.screen];
        return !device.closed && sim_.now() > std::max(device.changed_at, device.awake_at) + slack;
    }

    void check() {
        const std::vector<PlayerReport> reports = sim_.server().players();
        const World* world = reports.empty() ? nullptr : sim_.server().world_of(reports.front().id);
        const bool paused = world != nullptr && std::exchange(tick_, world->tick) == world->tick;
        bool anyone_present = false;
        bool led = false;
        for (Guest& guest : guests_) {
            const PublicKey& identity = guest.player->options.identity.public_key;
            require(std::ranges::count(reports, identity, &PlayerReport::identity) <= 1, "1: someone is there twice");
            require(!guest.player->client || !guest.player->client->ending(), "1: someone was turned away");
            const auto report = std::ranges::find(reports, identity, &PlayerReport::identity);
            if (report == reports.end()) {
                check_lapsed(guest);
                continue;
            }
            check_seated(guest, *report, *world, paused);
            const bool present = !report->away && !devices_[guest.screen].hidden;
            anyone_present = anyone_present || present;
            led = led || (present && report->leader);
            if (settled(guest)) check_screen(guest, *report, present);
        }
        if (led || !anyone_present) led_at_ = sim_.now();
        require(sim_.now() - led_at_ < limits::stand_in_after + slack, "4: nobody can start");
        if (std::ranges::any_of(reports, [](const PlayerReport& one) { return !one.away; })) visited_at_ = sim_.now();
        require(sim_.now() - visited_at_ > limits::party_memory - slack || sim_.server().rooms().size() == 1,
                "3: the party closed early");
    }

    void check_lapsed(Guest& guest) {
        require(!settled(guest), "5: a player of an open screen is missing");
        if (!std::exchange(guest.seated, false) || sim_.server().rooms().empty()) return;
        require(guest.away_in_play > seat_time - slack, "2: a seat lapsed early");
        ++lapses_;
    }

    void check_seated(Guest& guest, const PlayerReport& report, const World& world, bool paused) {
        if (const auto& last = guest.last) {
            require(!guest.seated || last->id == report.id, "1: a seat was not taken back");
            require(last->name == report.name && last->colour == report.colour, "2: a name or a colour changed");
            require(commanding_ || !last->team || last->team == report.team, "2: a team changed");
        }
        guest.away_in_play = report.away
                                 ? guest.away_in_play + (paused ? Duration{} : std::chrono::floor<Duration>(Ticks{1}))
                                 : Duration{};
        require(guest.away_in_play < seat_time + slack, "2: a seat did not lapse");

        const bool absent = report.away || (devices_[guest.screen].hidden && settled(guest));
        const auto seat =
            std::ranges::find_if(world.seats, [&](const Seat& one) { return one.taken && one.name == report.name; });
        const std::uint32_t life = seat != world.seats.end() && seat->snake ? seat->life : 0;
        require(!absent || !guest.was_absent || life == 0 || life == guest.life,
                "2: " + report.name + " got a snake while absent");
        guest.life = life;
        guest.was_absent = absent;
        guest.last = report;
        guest.seated = true;
    }

    // What this player is shown.
    void check_screen(const Guest& viewer, const PlayerReport& report, bool present) {
        const RoomState& state = room_of(*viewer.player);
        const std::vector<Member>& members = state.party.value().members;
        require(commanding_ || !present || viewer.screen != leading_screen_ || report.leader,
                "4: the leader does not lead");
        stand_in_ticks_ += state.party->absent_leader.empty() ? 0 : 1;
        const auto own = std::ranges::find(members, report.name, &Member::name);
        for (Guest& guest : guests_) {
            if (!guest.last) continue;
            const auto member = std::ranges::find(members, guest.last->name, &Member::name);
            if (guest.screen == viewer.screen)
                require(member != members.end() && member->ready == own->ready && member->muted == own->muted,
                        "5: a screen is split");
            const auto rows = std::ranges::count(state.tally, guest.last->name, &TallyRow::name);
            require(rows <= 1, "6: a row is split");
            if (&guest != &viewer) continue;
            const std::uint32_t won =
                rows == 0 ? 0 : std::ranges::find(state.tally, guest.last->name, &TallyRow::name)->rounds;
            require(won >= std::exchange(guest.rounds_won, won), "6: a row has lost its wins");
        }
    }

    Rng rng_;
    Simulation sim_;
    std::string room_;
    std::vector<Device> devices_;
    std::vector<Guest> guests_;
    std::size_t leading_screen_ = 0;
    std::uint8_t teams_ = 2;
    bool commanding_ = false;  // a command may be changing the teams or the leader
    Tick tick_;
    Time led_at_ = sim_.now();
    Time visited_at_ = sim_.now();
    int lapses_ = 0;
    int stand_in_ticks_ = 0;
};

}  // namespace

TEST_CASE("the rules of coming back hold at every tick of a random evening") {
    int lapses = 0;
    int stand_in_ticks = 0;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        const auto [lapsed, stood_in] = RandomEvening{seed}.run(6min);
        lapses += lapsed;
        stand_in_ticks += stood_in;
    }
    CHECK(lapses > 20);
    CHECK(stand_in_ticks > 1000);
}

}  // namespace snake
