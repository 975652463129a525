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
    return settings;
}

Join join_from(FuzzedDataProvider& data) {
    return {.name = data.ConsumeRandomLengthString(max_name_bytes),
            .room = data.PickValueInArray({"", "", "tron", "daily", "friends"}),
            .spectate = data.ConsumeIntegralInRange(0, 7) == 0};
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
    }

private:
    void act_as_player(Action action, SimPlayer& player, Duration length, FuzzedDataProvider& data) {
        Client& client = player.client.value();
        switch (action) {
            case Action::press: client.press(data.PickValueInArray(all_directions)); break;
            case Action::chat: client.say(data.ConsumeRemainingBytesAsString()); break;
            case Action::pause: client.set_paused(!client.paused()); break;
            case Action::ask_scores: client.ask_scores({data.PickValueInArray(all_modes), data.ConsumeBool()}); break;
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
        if (action == Action::join && simulation_.players.size() < most_clients) {
            const NetworkConditions conditions{
                Millis{data.ConsumeIntegralInRange(0, 100)}, {}, data.ConsumeIntegralInRange(0, 200)};
            simulation_.add({.conditions = conditions,
                             .join = join_from(data),
                             .frames_per_second = 30,
                             .strength = Strength::easy});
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

    void say_if_well_formed(const Bytes& message) {
        try {
            puppet_->send(decode<ClientMessage>(message));
        } catch (const Malformed&) {
            return;
        }
    }

    void act_as_host(Action action, PlayerId player, FuzzedDataProvider& data) {
        Server& server = simulation_.server();
        if (action == Action::kick) server.dismiss(player, {Reason::kicked, "You were kicked."});
        if (action == Action::mute) server.mute(player, data.ConsumeBool());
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

Bytes action_of(Action action, Bytes details = {}) {
    details.insert(details.begin(), static_cast<std::uint8_t>(action));
    details.insert(details.end(), {60, 0});  // the provider takes numbers from the end: the length, and who
    return details;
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
    const Input input{.sequence = 99, .ack_tick = {9}, .turn_input = {{1, 0}, {5}, {{Step{3}, Direction::left}}}};
    const Bytes as_player{'a', 1, 0, 0, 0};
    std::vector<Pieces> inputs;
    for (std::uint8_t action = 0; action <= static_cast<std::uint8_t>(Action::drain); ++action) {
        inputs.push_back({{3, 2, 3, action, 2, 3, 15, 5},
                          action_of(Action::join, as_player),
                          action_of(Action::puppet_joins, {1, 0}),
                          action_of(Action::wait),
                          action_of(Action{action}, as_player),
                          action_of(Action::puppet_says, encode(ClientMessage{input})),
                          action_of(Action::datagram, write_query({}, 32)),
                          action_of(Action::wait),
                          action_of(Action::wait)});
    }
    return inputs;
}

}  // namespace snake
