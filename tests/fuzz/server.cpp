// Sequences of actions on a live server, in the simulator: by real clients, by a modified one, and by the host.
// The first piece holds the settings and each later one an action. Every replica must equal the server at every
// tick, and every round's recording must verify.
#include <fuzzer/FuzzedDataProvider.h>

#include "server/records/verify.hpp"
#include "shared/protocol/codec.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/records/recorded.hpp"
#include "tests/sim/scripted_client.hpp"

namespace snake {
namespace {

using Millis = std::chrono::milliseconds;

constexpr std::size_t most_actions = 40;
constexpr std::size_t most_clients = 4;
constexpr std::chrono::seconds longest_game{15};

enum class Action : std::uint8_t {
    wait,
    join,
    press,
    chat,
    pause,
    ask_scores,
    leave,
    restart_client,
    outage,
    new_address,
    puppet_joins,
    puppet_says,
    datagram,
    kick,
    mute,
    reconfigure,
    stall,
    open_party,
    join_party,
    choose,
    command,
    start_cup,
    hide,
    lineup,
    other_tab,
    drain,
};

ServerSettings settings_from(FuzzedDataProvider& data) {
    ServerSettings settings{.max_players = data.ConsumeIntegralInRange(1, 6)};
    settings.lag = {data.ConsumeIntegralInRange(0, 15), data.ConsumeIntegralInRange(0, 3),
                    std::chrono::seconds{data.ConsumeIntegralInRange(1, 5)}};
    settings.room.setup = {.mode = data.PickValueInArray(all_modes),
                           .width = 24,
                           .height = 20,
                           .seats = data.ConsumeIntegralInRange<std::uint16_t>(1, 4),
                           .round_length = std::chrono::seconds{data.ConsumeIntegralInRange(1, 12)}};
    settings.room.bots = data.ConsumeIntegralInRange(0, 4);
    settings.room.bot_strength = Strength::easy;
    settings.room.seed = 1;
    settings.room.wins = data.ConsumeIntegralInRange(0, 2);
    settings.room.min_players = data.ConsumeIntegralInRange<int>(1, settings.room.setup.seats);
    settings.room.setup.pickups = data.ConsumeBool();
    settings.room.rounds = settings.room.wins == 0 ? data.ConsumeIntegralInRange(0, 2) : 0;
    if (data.ConsumeBool()) settings.room.rotation = {{Mode::arena}, {Mode::survival, {}, 0}};
    return settings;
}

// The name comes last, since it takes the bytes that are left.
JoinPlan join_from(FuzzedDataProvider& data) {
    JoinPlan join{.room = data.PickValueInArray({"", "", "tron", "daily", "friends"}),
                  .spectate = data.ConsumeIntegralInRange(0, 7) == 7};
    join.name = data.ConsumeRandomLengthString(max_name_bytes);
    return join;
}

// Numbers may lie outside a party's limits, which the server must then bring them within.
PartyOptions options_from(FuzzedDataProvider& data) {
    return {.mode = data.PickValueInArray(all_modes),
            .map = data.PickValueInArray({"", "", "yard", "nowhere"}),
            .width = data.ConsumeIntegralInRange<std::uint16_t>(0, 40),
            .height = data.ConsumeIntegralInRange<std::uint16_t>(0, 40),
            .speed = data.PickValueInArray(all_speeds),
            .round_length = Ticks{data.ConsumeIntegral<std::uint8_t>()},
            .bots = data.ConsumeIntegralInRange<std::uint16_t>(0, 6),
            .teams = data.ConsumeIntegralInRange<std::uint8_t>(0, max_teams + 1),
            .wins = data.ConsumeIntegralInRange<std::uint8_t>(0, 2),
            .rounds = data.ConsumeIntegralInRange<std::uint8_t>(0, 3),
            .mixed = data.ConsumeBool(),
            .fitted = data.ConsumeBool(),
            .pickups = data.ConsumeBool()};
}

PartyCommand command_from(FuzzedDataProvider& data) {
    using Kind = PartyCommand::Action;
    return {Kind{data.ConsumeIntegralInRange<std::uint8_t>(0, static_cast<std::uint8_t>(last_of(Kind{})))},
            PlayerId{data.ConsumeIntegralInRange<std::uint32_t>(0, most_clients + 1)},
            data.ConsumeIntegralInRange<std::uint8_t>(0, max_teams)};
}

Lineup lineup_from(FuzzedDataProvider& data) {
    Lineup lineup;
    for (std::optional<LocalPlayer>& player : lineup.players) {
        if (data.ConsumeBool()) continue;
        player = {data.PickValueInArray({"Ann", "Bo", ""}),
                  ColourId{data.ConsumeIntegralInRange<std::uint8_t>(0, colour_count - 1)}};
    }
    return lineup;
}

void check_party(const RoomState& room) {
    const PartyState& party = room.party.value();
    insist(party.leader == PlayerId{} || room.find(party.leader) != nullptr, "a party's leader is in it");
    insist(party.options.mode != Mode::daily && party.options.teams != 1 && party.options.teams <= max_teams,
           "a party's options are within the limits");
}

class LiveGame {
public:
    LiveGame(const ServerSettings& settings, Services& services) : simulation_{1, settings, &services} {}

    void act(FuzzedDataProvider& data) {
        const auto action = static_cast<Action>(data.ConsumeBytes<std::uint8_t>(1).at(0));
        const auto who = data.ConsumeIntegral<std::uint8_t>();
        const Millis length{20 * data.ConsumeIntegral<std::uint8_t>()};
        if (!simulation_.players.empty()) {
            act_as_player(action, simulation_.players[who % simulation_.players.size()], length, data);
        }
        act_as_stranger(action, data);
        act_as_host(action, PlayerId{who % 8U}, data);
        if (action == Action::stall) simulation_.stall_server(length);
        if (simulation_.now() < end_) simulation_.run_for(action == Action::wait ? length : Millis{40});
        for (const SimPlayer& player : simulation_.players) {
            const std::optional<RoomState>& room = player.client.value().room();
            if (room && room->party) check_party(*room);
        }
    }

private:
    void act_as_player(Action action, SimPlayer& player, Duration length, FuzzedDataProvider& data) {
        Client& client = player.client.value();
        switch (action) {
            case Action::press: client.press(data.PickValueInArray(all_directions)); break;
            case Action::chat: client.say(data.ConsumeRemainingBytesAsString()); break;
            case Action::pause: client.set_paused(!client.paused()); break;
            case Action::ask_scores: client.ask_scores({data.PickValueInArray(all_modes), data.ConsumeBool()}); break;
            case Action::choose: client.choose(options_from(data)); break;
            case Action::command: client.command(command_from(data)); break;
            case Action::start_cup:
                client.choose(
                    PartyOptions{.mode = Mode::tron, .bots = 2, .rounds = 1, .fitted = true, .pickups = true});
                client.command({PartyCommand::Action::start});
                break;
            case Action::hide: client.set_hidden(data.ConsumeBool()); break;
            case Action::lineup: client.set_lineup(lineup_from(data)); break;
            case Action::other_tab:
                player.options.join.token = random_bytes<Token>();
                player.options.join.takes_over = data.ConsumeBool();
                player.start();
                break;
            case Action::leave: client.leave(); break;
            case Action::new_address: player.link.change_address(); break;
            case Action::outage:
                player.link.cut(data.PickValueInArray({Way::up, Way::down, Way::both}), now(), length);
                break;
            case Action::restart_client:
                player.kill();
                player.start();
                break;
            default: break;
        }
    }

    void act_as_stranger(Action action, FuzzedDataProvider& data) {
        if (action == Action::join || action == Action::open_party || action == Action::join_party) {
            if (simulation_.players.size() < most_clients) add_player(action, data);
        } else if (action == Action::puppet_joins && simulation_.now() < end_) {
            puppet_.emplace(simulation_, join_from(data));
        } else if (action == Action::puppet_says && puppet_) {
            say_if_well_formed(data.ConsumeRemainingBytes<std::uint8_t>());
        } else if (action == Action::datagram) {
            Bytes datagram = data.ConsumeRemainingBytes<std::uint8_t>();
            datagram.resize(datagram.size() % 2 == 0 ? short_query_bytes : full_query_bytes);
            stranger_->send_datagram(simulation_.network->route(clear_link_), datagram);
        }
    }

    // A screen of one or two people, one with the first player's key, or a program.
    void add_player(Action action, FuzzedDataProvider& data) {
        const NetworkConditions conditions{.delay = Millis{data.ConsumeIntegralInRange(0, 100)},
                                           .loss_per_mille = data.ConsumeIntegralInRange(0, 200),
                                           .tcp = data.ConsumeBool()};
        const auto kind = data.ConsumeIntegralInRange<std::uint8_t>(0, 3);
        std::optional<ScreenPlan> screen;
        if (kind < 3) screen = {.companions = std::vector<std::string>(kind % 2, "friend")};
        if (action == Action::open_party && screen) screen->new_party = options_from(data);
        JoinPlan join = join_from(data);
        for (const RoomReport& room : simulation_.server().rooms()) {
            if (room.party && action == Action::join_party) join.room = room.name;
        }
        SimPlayer& player = simulation_.add({.conditions = conditions,
                                             .join = join,
                                             .frames_per_second = 30,
                                             .strength = Strength::easy,
                                             .screen = screen});
        if (kind == 2) player.options.identity = simulation_.players.front().options.identity;
        player.start();
    }

    void say_if_well_formed(const Bytes& message) {
        try {
            ClientMessage decoded;
            decode(message, decoded);
            puppet_->send(decoded);
        } catch (const Malformed&) {
            return;
        }
    }

    void act_as_host(Action action, PlayerId player, FuzzedDataProvider& data) {
        Server& server = simulation_.server();
        if (action == Action::kick) server.dismiss(player, {NoticeCode::kicked});
        for (const PlayerReport& report : server.players()) {
            if (action == Action::mute && report.id == player) server.mutes()[report.identity] = report.name;
        }
        if (action == Action::reconfigure) server.reconfigure(settings_from(data));
        if (action == Action::drain) server.drain();
        std::size_t people = 0;
        for (const RoomReport& room : server.rooms()) people += static_cast<std::size_t>(room.people);
        insist(people == server.player_count() && people == server.players().size(), "each player is in one room");
    }

    [[nodiscard]] Time now() const { return simulation_.now(); }

    Simulation simulation_;
    Time end_ = now() + longest_game;
    SimulatedLink clear_link_{{}, 0};
    std::unique_ptr<Transport> stranger_ = simulation_.network->open(clear_link_, loopback_ip);
    std::optional<ScriptedClient> puppet_;
};

// The provider takes numbers from the end of a piece, and gives the least of its range once they have run out.
Bytes piece_of(Bytes text, const Bytes& numbers) {
    text.insert(text.end(), numbers.rbegin(), numbers.rend());
    return text;
}

// It is the first player's. A wait takes 1.2 s.
Bytes action_of(Action action, Bytes numbers = {}, Bytes text = {}) {
    text.insert(text.begin(), static_cast<std::uint8_t>(action));
    numbers.insert(numbers.begin(), {0, 60});
    return piece_of(std::move(text), numbers);
}

}  // namespace

void fuzz(const Pieces& pieces) {
    if (pieces.empty() || pieces.size() > most_actions) return;
    RecordingServices recorder;
    {
        FuzzedDataProvider settings{pieces.front().data(), pieces.front().size()};
        LiveGame game{settings_from(settings), recorder};
        for (const Bytes& piece : std::span{pieces}.subspan(1)) {
            FuzzedDataProvider data{piece.data(), piece.size()};
            if (!piece.empty()) game.act(data);
        }
    }
    for (const Bytes& file : recorder.files) insist(!verify(file).cut_short, "every round is recorded to its end");
}

std::vector<Pieces> seeds() {
    const Input input{
        .sequence = 99, .ack_tick = {9}, .turn_inputs = {TurnInput{{1, 0}, {5}, {{Step{3}, Direction::left}}}}};
    const Bytes wait = action_of(Action::wait);
    const auto settings = [](std::uint8_t mode, std::uint8_t cup_rounds) {
        return piece_of({}, {5, 15, 3, 1, mode, 3, 3, 2, 0, 0, cup_rounds, cup_rounds});
    };
    const auto player = [](Action action, std::uint8_t kind) { return action_of(action, {0, 0, 0, kind, 1}); };

    std::vector<Pieces> inputs;
    for (std::uint8_t action = 0; action <= static_cast<std::uint8_t>(Action::drain); ++action) {
        inputs.push_back({settings(action, 0), player(Action::join, 0), action_of(Action::puppet_joins), wait,
                          player(Action{action}, 1), action_of(Action::puppet_says, {}, encode(ClientMessage{input})),
                          action_of(Action::datagram, {}, write_query({}, 32)), wait});
    }

    // A leader and a guest of each kind, and then each command.
    for (std::uint8_t command = 0; command <= static_cast<std::uint8_t>(last_of(PartyCommand::Action{})); ++command) {
        inputs.push_back({settings(0, 0), player(Action::open_party, 0), wait,
                          player(Action::join_party, static_cast<std::uint8_t>(1 + (command % 3))), wait,
                          action_of(Action::command, {command, 2, 1}), action_of(Action::start_cup), wait});
    }

    // A cup with pickups, to its podium: in a listed room, in a party, and over lossy TCP.
    inputs.push_back({settings(0, 1), player(Action::join, 0)});
    inputs.push_back({settings(0, 0), player(Action::open_party, 0), wait, action_of(Action::start_cup)});
    inputs.push_back({settings(0, 1), action_of(Action::join, {60, 80, 1, 0, 1})});
    for (Pieces& cup : std::span{inputs}.last(3)) cup.insert(cup.end(), 11, wait);
    return inputs;
}

}  // namespace snake
