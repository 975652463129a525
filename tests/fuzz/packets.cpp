// Packets both ways. The first piece goes to every decoder. All pieces are then sealed and sent to a real client
// as a server's messages, so its keyframes are restored, its deltas applied, and the result predicted and drawn.
#include "client/netcode/interpolation_buffer.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/game/bot_game.hpp"
#include "tests/sim/scripted_server.hpp"

namespace snake {
namespace {

template <class Message>
void try_decoder(const Bytes& bytes) {
    try {
        insist(encode(decode<Message>(bytes)) == bytes, "a value has only one encoding");
    } catch (const Malformed&) {
        return;
    }
}

struct Viewer final : ClientListener {
    void on_keyframe(const World& world) override { interpolation.on_keyframe(world); }
    void on_tick(const World& /*world*/, const Delta& delta) override { interpolation.on_tick(delta); }

    InterpolationBuffer interpolation;
};

void play_to_client(std::span<const Bytes> script) {
    constexpr std::size_t spare_frames = 12;  // for the handshake, and for the picture to catch up
    Viewer viewer;
    Time now = Time{} + std::chrono::hours{1};
    Client client{
        {.identity = fixed_keys()}, {{.open = [&] { return std::make_unique<ScriptedServer>(script); }}}, viewer, now};
    for (std::size_t frames = script.size() + spare_frames; frames > 0; --frames) {
        now += std::chrono::milliseconds{35};
        client.advance(now);
        client.press(all_directions[frames / 3 % 4], static_cast<Slot>(frames % 2));
        if (client.world() != nullptr) viewer.interpolation.frame(client, now);
        if (const auto result = client.result())
            insist(winner_name(*result) == clean_text(winner_name(*result), max_name_characters),
                   "a winner's name is cleaned");
    }
}

// What a server sends to a player who joins after `skipped` ticks.
Pieces session_of(Mode mode, int skipped, std::uint8_t teams = 0) {
    Setup setup{.mode = mode, .width = 20, .height = 20, .seats = 3, .bug_percent = 100, .portal_percent = 100};
    setup.teams = teams;
    BotGame game{setup, 7};
    for (int tick = 0; tick < skipped; ++tick) game.tick();
    game.mischief_percent = 30;
    Pieces pieces{encode(ServerMessage{Welcome{.seats = {{SeatedPlayer{PlayerId{1}, SeatId{0}, "Zoë"},
                                                          SeatedPlayer{PlayerId{2}, SeatId{1}, "Bo"}}}}}),
                  encode(ServerMessage{keyframe_of(game.world)})};
    for (std::uint8_t input_ack = 1; input_ack < 10; ++input_ack) {
        Bytes deltas;
        for (int tick = 0; tick < 4; ++tick) encode(game.tick(), deltas);
        const auto hash = input_ack == 9 ? std::optional{hash_of(game.world)} : std::nullopt;
        pieces.push_back(encode(ServerMessage{Update{game.world.tick, input_ack, hash, 0b1111, deltas}}));
    }
    return pieces;
}

}  // namespace

void fuzz(const Pieces& pieces) {
    if (pieces.empty()) return;
    const Bytes& first = pieces.front();
    read_query(first);
    read_reply(first);
    try_decoder<Hello>(first);
    try_decoder<HelloReply>(first);
    try_decoder<ClientMessage>(first);
    try_decoder<ServerMessage>(first);
    if (pieces.size() > 1) play_to_client(pieces);
}

std::vector<Pieces> seeds() {
    const Input input{.sequence = 1, .turn_inputs = {TurnInput{.turns = {{Step{3}, Direction::left}}}}};
    std::vector<Pieces> inputs{
        {write_query({}, short_query_bytes)},
        {write_reply({.name = "Zoë's", .rooms = {{"arena"}}}, full_query_bytes).value()},
        {encode(Hello{})},
        {encode(HelloReply{HelloRefusal{Reason::full, "It is full."}})},
        {encode(ClientMessage{input})},
        {encode(ClientMessage{Join{.lineup = {{LocalPlayer{"蛇"}}}, .room = "friends"}})},
        {encode(ServerMessage{Welcome{}}), encode(ServerMessage{Chat{PlayerId{1}, "Zoë", {"Привет"}}}),
         encode(ServerMessage{Pause{true}}), encode(ServerMessage{Scores{.rows = {{"Łukasz", 5}}}})},
        {encode(ClientMessage{Join{.new_party = PartyOptions{.map = "yard"}}})},
        {encode(ClientMessage{PartyOptions{.teams = 2}})},
        {encode(ClientMessage{PartyCommand{PartyCommand::Action::team, PlayerId{1}, 1}})},
    };
    const PartyState party{.code = "ABCDEF", .maps = {{"yard"}}, .leader = PlayerId{1}};
    for (const ServerMessage& message :
         {ServerMessage{RoomState{.teams = {{1}, {0}}, .roster = {{.name = "Zoë", .seat = SeatId{0}}}, .party = party}},
          ServerMessage{RoundResult{.drawn = false, .places = {{.name = "Zoë"}}}}, ServerMessage{LastLook{}},
          ServerMessage{RoomState{.cup = CupState{1, {{Mode::tron, "yard"}}}}},
          ServerMessage{Notice{NoticeCode::leads, "Zoë"}}, ServerMessage{Seats{}}}) {
        inputs.push_back({encode(message)});
        inputs.emplace_back(session_of(Mode::tron, 200, 2)).push_back(encode(message));
    }
    for (const Mode mode : all_modes) {
        for (const int skipped : {1, 40, 700}) inputs.push_back(session_of(mode, skipped));
    }
    return inputs;
}

}  // namespace snake
