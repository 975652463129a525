// Released clients speak these very bytes. A failure here means that a change breaks them: mend the change, and never
// the fixture. A new message adds a line, which the failure prints.
#include <doctest/doctest.h>

#include <fstream>
#include <map>

#include "shared/game/apply.hpp"
#include "shared/protocol/cipher.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

std::string recorded_hex(const std::string& name) {
    std::ifstream file{SNAKE_SOURCE_DIR "/tests/fixtures/protocol-1.txt"};
    for (std::string key, hex; file >> key >> hex;) {
        if (key == name) return hex;
    }
    return {};
}

void check_bytes(const std::string& name, ByteView bytes) {
    CHECK_MESSAGE(to_hex(bytes) == recorded_hex(name), "now: ", name, " ", to_hex(bytes));
}

template <class T>
void check_message(const std::string& name, const T& value) {
    const Bytes bytes = encode(value);
    check_bytes(name, bytes);
    CHECK(encode(decode<T>(bytes)) == bytes);
}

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

}  // namespace snake
