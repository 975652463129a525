// Released clients speak these very bytes. A failure here means that a change breaks them: mend the change, and never
// the fixture. A new message adds a line, which the failure prints.
#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "shared/game/apply.hpp"
#include "shared/protocol/cipher.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

std::string recorded_hex(const std::string& name) {
    for (const auto& entry : std::filesystem::directory_iterator{SNAKE_SOURCE_DIR "/tests/fixtures"}) {
        if (!entry.path().filename().string().starts_with("protocol-")) continue;
        std::ifstream file{entry.path()};
        for (std::string key, hex; file >> key >> hex;) {
            if (key == name) return hex;
        }
    }
    return {};
}

void check_bytes(const std::string& name, ByteView bytes) {
    CHECK_MESSAGE(to_hex(bytes) == recorded_hex(name), "now: ", name, " ", to_hex(bytes));
}

template <class T>
void check_message(const std::string& name, const T& value, std::uint16_t protocol = oldest_protocol) {
    const Bytes bytes = encode(value, protocol);
    check_bytes(name, bytes);
    T decoded{};
    decode(bytes, decoded, protocol);
    CHECK(encode(decoded, protocol) == bytes);
}

void check_client_3(const std::string& name, const ClientMessage& message) { check_message(name + "-3", message, 3); }
void check_server_3(const std::string& name, const ServerMessage& message) { check_message(name + "-3", message, 3); }

KeyPair fixed_keys(std::uint8_t fill) {
    SecretKey secret{};
    secret.fill(fill);
    return KeyPair::from_secret(secret);
}

// Between them, every kind of event.
std::vector<Delta> sample_deltas() {
    using namespace event;
    const SeatId one{0};
    const SeatId two{1};
    const Pace pace{.interval = 8};
    return {
        {.events = {RoundBegan{{{20, 20}}}, Joined{one, "Zoë"}, Joined{two, "bot Zig", true},
                    Spawned{one, {10, 10}, Direction::right, 5, pace, Ticks{1}, Ticks{900}},
                    Spawned{two, {10, 15}, Direction::up, 5, pace, Ticks{1}, Ticks{900}}, FoodAppeared{{10, 9}},
                    FoodAppeared{{30, 9}}, BugAppeared{{25, 5}, Ticks{240}}, PortalOpened{{2, 20}}}},
        {.turns = {{one, Direction::up}}, .events = {Ate{one, 5, {7, true}}, Waited{two}}},
        {.events = {Suspended{two}, Resumed{two, Ticks{45}, Ticks{800}}, PresenceChanged{one, true}, Woke{one}}},
        {.events = {BugVanished{{25, 5}}, PortalClosed{{2, 20}}, Died{two, Cause::ran_into, one, 10}, Left{two},
                    RoundEnded{one, Ticks{150}}}},
    };
}

}  // namespace

TEST_CASE("protocol 1: the query and its reply") {
    check_bytes("query", write_query({1, 300}, 16));
    const ServerInfo info{1, 300, 0xC00C1E, "Den", true, 3, 256, {{"arena", Mode::arena, 3, 16}}};
    check_bytes("reply", write_reply(info, full_query_bytes).value());
    CHECK(read_reply(write_reply(info, full_query_bytes).value()) == info);
}

TEST_CASE("protocol 1: the hellos, the keys that they give and a sealed packet each way") {
    const Hello client{1, fixed_keys(1).public_key, fixed_keys(2).public_key};
    const Hello server{1, fixed_keys(3).public_key, fixed_keys(4).public_key};
    check_message("hello", client);
    check_message("hello-reply", HelloReply{server});
    check_message("hello-refusal", HelloReply{Refusal{Reason::version, "No."}});
    Bytes packet;
    Cipher::agree(Side::client, fixed_keys(1), fixed_keys(2), server)->seal(Channel::reliable, Bytes{5, 0}, packet);
    check_bytes("sealed-up", packet);
    Cipher::agree(Side::server, fixed_keys(3), fixed_keys(4), client)->seal(Channel::unreliable, Bytes{5, 1}, packet);
    check_bytes("sealed-down", packet);
}

TEST_CASE("protocol 1: the client's messages") {
    check_message<ClientMessage>("input", Input{200, Tick{812}, 6, {{2, 1}, Step{14}, {{Step{15}, Direction::left}}}});
    check_message<ClientMessage>("join", Join{{1, 2, 3}, "Zoë", "arena", "secret", true});
    check_message<ClientMessage>("say", Say{"hi"});
    check_message<ClientMessage>("ask-pause", Pause{true});
    check_message<ClientMessage>("ask-scores", AskScores{Mode::daily, true});
    check_message<ClientMessage>("leave", Request::leave);
    check_message<ClientMessage>("wake", Request::wake);
    check_message<ClientMessage>("ask-keyframe", Request::keyframe);
}

TEST_CASE("protocol 1: the server's messages") {
    check_message<ServerMessage>("welcome", Welcome{{0xABCDEF, 7}, SeatId{3}, "Zoë", "arena", "Den"});
    check_message<ServerMessage>("refusal", Refusal{Reason::shutting_down, "Bye."});
    check_message<ServerMessage>("chat", Chat{"Zoë", "hi"});
    check_message<ServerMessage>("paused", Pause{true});
    check_message<ServerMessage>("scores", Scores{{Mode::tron, false}, {{"Zoë", 203, fixed_keys(1).public_key}}});
}

TEST_CASE("protocol 1: updates and keyframes, and so what each event does and how a world is hashed") {
    World world{Setup{.seats = 2}};
    for (const Delta& delta : sample_deltas()) {
        apply(world, delta);
        const std::string tick = std::to_string(world.tick.value);
        const Bytes bytes = encode(delta);
        check_message<ServerMessage>("update-" + tick, Update{world.tick, 200, hash_of(world), 1, bytes});
        check_message<ServerMessage>("keyframe-" + tick, keyframe_of(world));
    }
}

TEST_CASE("protocol 2: the last look") {
    const Input input{200, Tick{812}, 6, {{2, 1}, Step{15}, {{Step{15}, Direction::left}}}};
    check_message<ServerMessage>("last-look", LastLook{{2, 1}, Step{15}, Tick{811}});
    check_message<ClientMessage>("revised-input", RevisedInput{input, Tick{15}});
}

TEST_CASE("protocol 2: parties and matches") {
    const PartyOptions options{Mode::tron, "yard", 40, 30, Speed::fast, Ticks{1800}, 6, 2, 5};
    check_message<ClientMessage>("screen-join", ScreenJoin{{{1, 2, 3}, "Zoë", "", "secret"}, {{4, 5, 6}, 2, options}});
    check_message<ClientMessage>("party-options", options);
    check_message<ClientMessage>("party-command", PartyCommand{PartyCommand::Action::hand_over, 7, 1});

    const PartyState party{"BCDFGH", 7, options, {{"yard"}}, {{7, "Zoë", SeatId{3}, true, false, true}, {9, "Den"}}};
    check_message<ServerMessage>("room-state", RoomState{true, 2, 5, "Red team", {5, 4}, {{"Zoë", 5, 1, 8, 3}}, party});
    check_message<ServerMessage>("round-result",
                                 RoundResult{Tick{812}, "Red team", "Red team", {{SeatId{3}, "Zoë", 1, 41, 2, 5, 0}}});
}

TEST_CASE("protocol 2: the query, the hellos and the keys that they give") {
    check_bytes("query-2", write_query({2, 300}, 16));
    const ServerInfo info{2, 300, 0xC00C1E, "Den", false, 3, 256, {{"a & b", Mode::daily, 3, 1}}};
    check_bytes("reply-2", write_reply(info, full_query_bytes).value());
    const Hello client{2, fixed_keys(1).public_key, fixed_keys(2).public_key};
    const Hello server{2, fixed_keys(3).public_key, fixed_keys(4).public_key};
    check_message("hello-2", client);
    check_message("hello-reply-2", HelloReply{server});
    Bytes packet;
    Cipher::agree(Side::client, fixed_keys(1), fixed_keys(2), server)->seal(Channel::reliable, Bytes{5, 0}, packet);
    check_bytes("sealed-up-2", packet);
}

TEST_CASE("protocol 2: every action, every reason, and each message without its optional parts") {
    using enum PartyCommand::Action;
    int number = 0;
    for (const auto action : {ready, not_ready, team, start, lobby, mute, unmute, remove, hand_over}) {
        check_message<ClientMessage>("party-action-" + std::to_string(number++), PartyCommand{action, 300, 3});
    }
    number = 0;
    for (const Reason reason : {Reason::other, Reason::full, Reason::password, Reason::banned, Reason::version,
                                Reason::too_fast, Reason::kicked, Reason::shutting_down}) {
        check_message<ServerMessage>("reason-" + std::to_string(number++), Refusal{reason, "No."});
    }
    check_message<ClientMessage>("guest-join", ScreenJoin{{{1}, "Zoë", "party=BCDFGH", "", true}, {{4}, 1}});
    check_message<ClientMessage>("open-board",
                                 PartyOptions{Mode::arena, "", 52, 32, Speed::slow, Ticks{2700}, 4, 0, 0});
    check_message<ServerMessage>("spectator-welcome", Welcome{{0xABCDEF, 7}, {}, "Zoë", "party=BCDFGH", "Den"});
    check_message<ServerMessage>("listed-room-state", RoomState{false, 3, 2});
    check_message<ServerMessage>("drawn-result", RoundResult{Tick{812}, "", "", {{SeatId{3}, "Zoë", 1, 41, 2, 5}}});
    check_message<ServerMessage>("full-board", Scores{{Mode::arena, true}, std::vector<ScoreRow>(100, {"a", 1})});
}

TEST_CASE("protocol 2: teams in an update, a keyframe and the hash") {
    World world{Setup{.seats = 2, .teams = 2}};
    Delta delta = sample_deltas().front();
    delta.events.emplace_back(event::TeamChosen{SeatId{1}, 1});
    apply(world, delta);
    const Bytes bytes = encode(delta);
    check_message<ServerMessage>("team-update", Update{world.tick, 200, hash_of(world), 1, bytes});
    check_message<ServerMessage>("team-keyframe", keyframe_of(world));
}

TEST_CASE("protocol 3: the query, the hellos and the keys that they give") {
    check_bytes("query-3", write_query({3, 300}, 16));
    const ServerInfo info{3, 300, 0xC00C1E, "Den", false, 3, 256, {{"arena", Mode::arena, 3, 16}}};
    check_bytes("reply-3", write_reply(info, full_query_bytes).value());
    const Hello server{3, fixed_keys(3).public_key, fixed_keys(4).public_key};
    check_message("hello-reply-3", HelloReply{server});
    Bytes packet;
    Cipher::agree(Side::client, fixed_keys(1), fixed_keys(2), server)->seal(Channel::reliable, Bytes{5, 0}, packet);
    check_bytes("sealed-up-3", packet);
}

TEST_CASE("protocol 3: the client's messages") {
    const PartyOptions options{Mode::tron, "yard", 40, 30, Speed::fast, Ticks{1800}, 6, 2, 5, 7, true, false, true};
    check_client_3("enquiry", Join{{1, 2, 3}, "Zoë", "", "secret", false, true});
    check_client_3("screen-join", ScreenJoin{{{1, 2, 3}, "Zoë"}, {{4, 5, 6}, 2, options, ColourId{11}}});
    check_client_3("big-screen-join", ScreenJoin{{{1}, "TV", "party=BCDFGH", "", true}, {{4}, 1, {}, {}, true}});
    check_client_3("party-options", PartyOptions{.fitted = true, .gentle_bots = true});
    check_client_3("lock", PartyCommand{PartyCommand::Action::lock});
    check_client_3("unlock", PartyCommand{PartyCommand::Action::unlock});
    check_client_3("new-code", PartyCommand{PartyCommand::Action::new_code});
    check_client_3("visibility", Visibility{true});
    check_client_3("choose-colour", ChooseColour{ColourId{5}});
    check_client_3("pad-lead", PadLead{300});
    check_client_3("ask-replay", AskReplay{"round.snakereplay", 32'768});
    check_client_3("spare", Spare{fixed_keys(2).public_key});
}

TEST_CASE("protocol 3: the server's messages") {
    check_server_3(
        "welcome",
        Welcome{{0xABCDEF, 7}, SeatId{3}, "Zoë", "arena", "Den", "https://snake.example/", ChatMode::phrases});
    check_server_3("wrong-code", Refusal{Reason::code, "No."});
    check_server_3("bad-name", Refusal{Reason::name, "No."});
    check_server_3("scores",
                   Scores{{Mode::tron, false}, {{"Zoë", 203, fixed_keys(1).public_key, "round.snakereplay"}}});
    check_server_3("colours", Colours{{{SeatId{3}, ColourId{11}}}});
    for (int status = 0; status <= static_cast<int>(ReplayPart::Status::too_large); ++status) {
        check_server_3("replay-part-" + std::to_string(status),
                       ReplayPart{{"round.snakereplay", 300}, static_cast<ReplayPart::Status>(status), 303, {1, 2, 3}});
    }

    const Member pad{7, "Zoë", SeatId{3}, true, false, true, false, 300};
    const Member screen{.id = 9, .name = "TV", .big_screen = true};
    const PartyState party{"BCDFGH", 7, {.rounds = 2, .pickups = true}, {{"yard"}}, {pad, screen}, "Bo", true};
    const TallyRow row{"Zoë", 5, 1, 8, 3, 12, 4, 1, SeatId{3}, ColourId{11}, 1, {1, 2, 3, 4, 5, 6, 7, Ticks{800}}};
    const CupState cup{1, {{Mode::tron, "yard"}, {Mode::survival}}, {9, 12}};
    check_server_3("room-state", RoomState{false, 2, 0, "", {0, 1}, {row}, party, cup});
    check_server_3("round-result", RoundResult{Tick{812}, "Zoë", "", {{SeatId{3}, "Zoë", 1, 41, 2, 5, 0, 3}}});
}

TEST_CASE("protocol 3: each pickup in an update, a keyframe and the hash") {
    using namespace event;
    const SeatId one{0};
    const Cell ahead{11, 10};
    for (const PickupKind kind : all_pickup_kinds) {
        World world{Setup{.seats = 2, .pickups = true}};
        Delta first = sample_deltas().front();
        first.events.insert(first.events.end(),
                            {PickupAppeared{kind, ahead, Ticks{240}}, PickupAppeared{kind, {30, 12}, Ticks{240}},
                             PickupAppeared{kind, {31, 12}, Ticks{90}}});
        apply(world, first);
        const Delta delta{
            .events = {PickupTaken{one, kind, ahead, Ticks{120}}, PickupVanished{{31, 12}}, TrailCut{SeatId{1}, 3}}};
        apply(world, delta);
        Bytes bytes = encode(first);
        encode(delta, bytes);
        const std::string name{name_of(kind)};
        check_server_3(name + "-update", Update{world.tick, 200, hash_of(world), 3, bytes});
        check_server_3(name + "-keyframe", keyframe_of(world));
    }
}

}  // namespace snake
