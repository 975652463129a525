// A player's whole side of the game without a window. The window and snake-bot both drive this.
// To change room, leave and make another Client.
#pragma once

#include <memory>

#include "client/netcode/options.hpp"
#include "shared/net/transport.hpp"

namespace snake {

class Prediction;

// Called from within Client::advance, in the order things happen. Text from the server is already cleaned.
class ClientListener {
public:
    virtual ~ClientListener() = default;

    // On joining and on each resume. `server_key` is proven by now, and worth remembering.
    virtual void on_welcome(const Welcome& /*welcome*/, const PublicKey& /*server_key*/) {}
    virtual void on_keyframe(const World& /*world*/) {}
    virtual void on_tick(const World& /*world*/, const Delta& /*delta*/) {}

    // The predicted snake has taken a step. A key pressed now, even from within this call, steers the next one.
    virtual void on_step(const Snake& /*predicted*/) {}
    virtual void on_connection_state(ConnectionState /*state*/) {}

    // Also carries the client's own notices, such as that the seat had expired.
    virtual void on_chat(const Chat& /*chat*/) {}
    virtual void on_scores(const Scores& /*scores*/) {}
};

class Client {
public:
    // Starts connecting. Nothing here ever blocks.
    Client(JoinOptions options, TransportFactory open_transport, ClientListener& listener, Time now);
    ~Client();

    // Call it every frame, or at `next_tick_at`.
    void advance(Time now);
    [[nodiscard]] Time next_tick_at() const;

    // Returns false for a key that changes nothing: a reversal, a repeat, or one too many.
    bool press(Direction direction);
    void say(std::string_view text);
    void ask_scores(AskScores asked);

    // The server grants it only to a player who is the only person in the room.
    void set_paused(bool paused);

    // Gives the seat up. A client destroyed without this leaves it held.
    void leave();

    [[nodiscard]] ConnectionState state() const;
    [[nodiscard]] const std::optional<Ending>& ending() const;
    [[nodiscard]] const std::optional<Welcome>& welcome() const;
    [[nodiscard]] bool resumed() const;  // the newest Welcome was to the seat that this client had
    [[nodiscard]] bool paused() const;
    [[nodiscard]] NetworkStats stats() const;

    // The newest confirmed world. Null until the first keyframe, and briefly after a delta that made no sense.
    [[nodiscard]] const World* world() const;

    // None for a spectator.
    [[nodiscard]] std::optional<SeatId> seat() const;
    [[nodiscard]] const Prediction& prediction() const;

    // The player's own tick, ahead of the server's, with its fraction.
    [[nodiscard]] FineTicks own_time() const;

private:
    class Logic;
    std::unique_ptr<Logic> logic_;
};

}  // namespace snake
