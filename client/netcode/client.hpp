// A screen's whole side of the game without a window: one connection and one replica, with a prediction for each of up
// to four players. The window and snake-bot both drive this.
// To change room, leave and make another Client.
#pragma once

#include "client/netcode/client_session.hpp"
#include "client/netcode/clock_sync.hpp"
#include "client/netcode/frame.hpp"
#include "client/netcode/input_pacer.hpp"
#include "client/netcode/prediction.hpp"
#include "client/netcode/replica.hpp"
#include "client/netcode/request_queue.hpp"
#include "client/netcode/room_status.hpp"

namespace snake {

// Called from within Client::advance, in the order things happen. Text from the server is already cleaned.
class ClientListener {
public:
    virtual ~ClientListener() = default;

    // On joining and on each resume. `server_key` is proven by now, and worth remembering.
    virtual void on_welcome(const Welcome& /*welcome*/, const PublicKey& /*server_key*/) {}
    virtual void on_keyframe(const World& /*world*/) {}
    virtual void on_tick(const World& /*world*/, const Delta& /*delta*/) {}

    // The predicted snake has taken a step. A key pressed now, even from within this call, steers the next one.
    virtual void on_step(Slot /*slot*/, const Snake& /*predicted*/) {}
    // The next step is about to be settled: the last moment for a key, from within this call. In a last look it
    // may be called again, if the step is still dangerous.
    virtual void on_step_due(Slot /*slot*/) {}

    // A last look has taken the prediction back to this step, and the next may be steered again.
    virtual void on_last_look(Slot slot, const Snake& predicted) { on_step(slot, predicted); }

    virtual void on_connection_state(ConnectionState /*state*/) {}

    virtual void on_chat(const Chat& /*chat*/) {}

    // The server's, and the client's own, such as that the seat had expired.
    virtual void on_notice(const Notice& /*notice*/) {}
    virtual void on_scores(const Scores& /*scores*/) {}
};

class Client {
public:
    // Starts connecting. Nothing here ever blocks.
    Client(JoinOptions options, const std::vector<Route>& routes, ClientListener& listener, Time now);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() = default;

    // Call it every frame, or at `next_tick_at`.
    void advance(Time now);
    [[nodiscard]] Time next_tick_at() const { return clock_.next_tick_at(); }

    // Returns false for a key that changes nothing: a reversal, a repeat, or one too many.
    // Under `mirror` a person's key steers the opposite way, and a program's does not.
    bool press(Direction direction, Slot slot = 0);

    // For a program that answers each step: sets the direction of the next, in place of any keys that wait.
    void steer(Direction direction) { predictions_[0].steer(direction); }

    void say(std::string_view text) { request(Say{clean_text(text, max_chat_characters)}); }
    void say(Phrase phrase) { request(Say{.phrase = phrase}); }
    void ask_scores(AskScores asked) { request(asked); }

    // In a party. The server answers with a Notice when it will not obey.
    void command(const PartyCommand& command) { request(command); }
    void choose(const PartyOptions& options) { request(options); }

    // Renames, recolours, adds or drops players at this screen. Once the server has answered, `lineup` is who it has
    // seated: without any that it had no space for, and with any that were at a screen to which this client came back.
    void set_lineup(Lineup lineup);
    [[nodiscard]] const Lineup& lineup() const { return session_.options().join.lineup; }

    // For a phone used as a pad. It then reports its lead, so that the big screen can draw its snake that much sooner.
    void steer_by_big_screen(bool does) { pad_ = does; }

    // The server grants it to a party's leader, and to a screen that holds everyone in the room.
    void set_paused(bool paused) { request(Pause{paused}); }

    // While nobody can see the game, the client stays connected and settles no step. Its snake waits, and is then
    // suspended as under lag. The server gives it no new one, and does not wait for the player.
    void set_hidden(bool hidden);

    // Gives the seat up. A client destroyed without this leaves it reserved.
    void leave() { session_.leave({}); }

    [[nodiscard]] ConnectionState state() const;
    [[nodiscard]] const std::optional<Ending>& ending() const { return session_.ending(); }
    // Its seats and its rules of chat are kept up to date.
    [[nodiscard]] const std::optional<Welcome>& welcome() const { return welcome_; }
    [[nodiscard]] Role role() const { return session_.options().join.role; }
    [[nodiscard]] bool answered() const { return session_.answered(); }
    [[nodiscard]] bool moving() const { return session_.moving(); }
    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] NetworkStats stats() const { return stats_; }

    // True if the newest Welcome was to the session that this client already had.
    [[nodiscard]] bool resumed() const { return resumed_; }

    // The newest confirmed world. Null until the first keyframe, and briefly after a desync.
    [[nodiscard]] const World* world() const { return replica_.world(); }

    // The server sends few updates for ticks without news. This many such ticks are taken to have passed since `world`.
    [[nodiscard]] Ticks silence() const { return silence_; }

    // See RoomStatus.
    [[nodiscard]] const std::optional<RoomState>& room() const { return room_.state(); }
    [[nodiscard]] std::optional<RoundResult> result() const { return room_.result(); }

    // Null for an empty slot, and until the first Welcome.
    [[nodiscard]] const SeatedPlayer* player(Slot slot = 0) const;
    [[nodiscard]] bool is_here(PlayerId id) const;

    // None for those too, and for a spectator.
    [[nodiscard]] std::optional<SeatId> seat(Slot slot = 0) const;

    // The saves of a seat's guard, which turns its snake from a crash: those of each life, and those left in this one.
    [[nodiscard]] Saves saves_of(SeatId seat) const;

    [[nodiscard]] const Prediction& prediction(Slot slot = 0) const { return predictions_[slot]; }

    // The player's own tick, ahead of the server's, with its fraction.
    [[nodiscard]] FineTicks own_time() const { return clock_.time(); }

private:
    void receive(Channel channel, const ServerMessage& message);
    void handle(const Update& update) { replica_.store(update); }
    void handle(const Keyframe& keyframe);
    void handle(const Welcome& received);
    void handle(const Pause& pause);
    void handle(Seats seats);
    void handle(const Chat& chat);
    void handle(const Notice& notice) { listener_->on_notice(cleaned(notice)); }
    void handle(const ChatRules& rules) { welcome_->chat = rules; }
    void handle(Scores scores);
    void handle(const LastLook& look) { looks_[look.slot % max_screen_players] = look; }
    void handle(const Guards& guards) { guards_ = guards; }
    void handle(const RoomState& state) { room_.set_state(state); }
    void handle(const RoundResult& result) { room_.set_result(result); }
    static void handle(const Refusal& /*the session has ended on it*/) {}
    static void handle(const ReplayPart& /*only an Enquiry asks for one*/) {}

    [[nodiscard]] bool still() const;
    [[nodiscard]] bool lossy() const;
    void request(ClientMessage message);
    void send_requests();
    void reconcile();
    void catch_up();
    void measure(const Update& update);
    void take_input_ack(const Update& update, bool none_lost);
    void count_silence(Duration frame);
    void await_keyframe(Duration elapsed);
    void answer_last_look(const World& world, Slot slot);
    void predict(Slot slot);
    void guard(const World& world, Slot slot);
    void send_input(Ticks passed);
    void report_lead();

    ClientListener* listener_;
    NetworkStats stats_;
    ClientSession session_;
    RequestQueue requests_;
    Replica replica_;
    RoomStatus room_;
    std::vector<Prediction> predictions_{max_screen_players, Prediction{stats_}};
    ClockSync clock_;

    std::optional<Welcome> welcome_;
    bool resumed_ = false;
    bool paused_ = false;
    bool hidden_ = false;
    bool seen_world_ = false;
    std::optional<Duration> keyframe_wait_;  // so far, while one is due
    ConnectionState reported_state_ = ConnectionState::connecting;
    Time now_;
    bool slow_frame_ = false;

    Input input_;
    InputPacer pacer_;
    std::array<Time, 256> sent_at_{};  // of inputs, by the low byte of the sequence number
    Tick newest_update_;
    std::uint8_t update_sequence_ = 0;  // of that update
    Time heard_at_;                     // when the world last changed
    Ticks silence_{};

    BySlot<LastLook> looks_;  // until the replica has reached their ticks
    Guards guards_;
    std::array<Saved, max_screen_players> saved_{};  // the latest of each guard here, which the server may not have yet

    bool pad_ = false;
    PadLead reported_lead_;
    Time next_lead_report_;
};

}  // namespace snake
