// Joins the parts: messages from the link feed the replica and the clock, which feed the prediction, which is sent.
#include "client/netcode/client.hpp"

#include <utility>

#include "client/netcode/client_session.hpp"
#include "client/netcode/clock_sync.hpp"
#include "client/netcode/prediction.hpp"
#include "client/netcode/replica.hpp"

namespace snake {

class Client::Logic {
public:
    Logic(JoinOptions options, TransportFactory open_transport, ClientListener& listener, Time now)
        : session{std::move(options), std::move(open_transport),
                  [this](Channel channel, const ServerMessage& message) { receive(channel, message); }, stats, now},
          prediction{stats},
          clock{now},
          listener_{&listener},
          now_{now} {}

    void advance(Time now) {
        stalled_ = now - now_ > Accumulator::longest_gap;
        now_ = now;
        session.poll(now);
        const int ticks = clock.advance(now);
        if (!session.ending()) {
            predict();
            if (ticks > 0 && welcome) send_input();
        }
        session.flush();
        if (state() != reported_state_) {
            reported_state_ = state();
            listener_->on_connection_state(reported_state_);
        }
    }

    bool press(Direction direction) {
        const World* world = replica.world();
        if (world == nullptr || paused) return false;
        const auto own = seat();
        if (own && world->seats[own->value].resting() && now_ >= next_wake_) {
            next_wake_ = now_ + std::chrono::milliseconds{250};
            session.send(Channel::reliable, Request::wake);
        }
        return prediction.press(direction);
    }

    [[nodiscard]] ConnectionState state() const {
        if (session.ending()) return ConnectionState::ended;
        if (!seen_world_) return ConnectionState::connecting;
        return session.lost() ? ConnectionState::lost : ConnectionState::connected;
    }

    [[nodiscard]] std::optional<SeatId> seat() const {
        const World* world = replica.world();
        if (!welcome || !welcome->seat || (world != nullptr && welcome->seat->value >= world->seats.size()))
            return std::nullopt;
        return welcome->seat;
    }

    NetworkStats stats;
    ClientSession session;
    Replica replica;
    Prediction prediction;
    ClockSync clock;
    std::optional<Welcome> welcome;
    bool resumed = false;
    bool paused = false;

private:
    void receive(Channel channel, const ServerMessage& message) {
        try {
            std::visit([&](const auto& kind) { take(kind); }, message);
            catch_up();
        } catch (const InvalidState&) {
            ++stats.desyncs;
            replica.discard_world();
            session.send(Channel::reliable, Request::keyframe);
        }
        const auto* update = std::get_if<Update>(&message);
        if (update != nullptr && channel == Channel::unreliable) measure(*update);
    }

    void take(const Update& update) { replica.store(update); }

    void take(const Keyframe& keyframe) {
        const bool first = replica.world() == nullptr;
        if (!replica.restore_from(keyframe)) return;
        if (first) clock.restart(keyframe.tick);
        seen_world_ = true;
        prediction.reconcile(*replica.world(), seat());
        listener_->on_keyframe(*replica.world());
    }

    void take(const Welcome& received) {
        const std::optional<SessionId> earlier = welcome ? welcome->session_id : session.options().earlier_session;
        resumed = earlier == received.session_id;
        welcome = {received.session_id, received.seat, clean_text(received.name, max_name_characters),
                   clean_text(received.room, max_room_characters),
                   clean_text(received.server_name, max_server_name_characters)};
        input().sequence = acknowledged_ = 0;
        take(Pause{false});
        if (resumed) {
            ++stats.resumes;
            prediction.note_resume();
        } else {
            replica = {};
            prediction = Prediction{stats};
            newest_update_ = {};
        }
        listener_->on_welcome(*welcome, session.options().known_key.value_or(PublicKey{}));
        if (resumed || !earlier) return;
        listener_->on_chat({.text = earlier->run == received.session_id.run
                                        ? "Your seat had expired, so you have joined afresh."
                                        : "The server has restarted, so you have joined afresh."});
    }

    void take(const Pause& pause) {
        if (std::exchange(paused, pause.paused) && !paused) clock.restart(replica.ack_tick());
    }

    void take(const Chat& chat) {
        listener_->on_chat({clean_text(chat.from, max_name_characters), clean_text(chat.text, max_chat_characters)});
    }

    void take(Scores scores) {
        for (ScoreRow& row : scores.rows) row.name = clean_text(row.name, max_name_characters);
        listener_->on_scores(scores);
    }

    static void take(const Refusal& /*the session has ended on it*/) {}

    void catch_up() {
        while (const Delta* delta = replica.step()) {
            ++stats.ticks;
            for (const Event& event : delta->events) {
                const auto* wait = std::get_if<event::Waited>(&event);
                if (wait != nullptr && wait->seat == seat()) ++stats.waits;
            }
            prediction.reconcile(*replica.world(), seat());
            listener_->on_tick(*replica.world(), *delta);
        }
    }

    void measure(const Update& update) {
        constexpr double weight = 1.0 / 64;
        const std::int64_t gap = (update.tick - newest_update_).count();
        if (gap > 0 && gap <= ticks_per_second)
            stats.loss += weight * (static_cast<double>(gap - 1) - (static_cast<double>(gap) * stats.loss));
        newest_update_ = std::max(newest_update_, update.tick);

        // The echo is the low byte of a sequence number. Unchanged, it is no news, however many have been sent since.
        const std::uint32_t behind = static_cast<std::uint8_t>(input().sequence - update.input_ack);
        const bool news = gap >= 0 && update.input_ack != static_cast<std::uint8_t>(acknowledged_);
        if (!news || behind >= input().sequence - acknowledged_) return;
        acknowledged_ = input().sequence - behind;
        session.acknowledged(replica.ack_tick() >= update.tick);
        const Time sent_at = sent_at_[update.input_ack];
        if (!paused) clock.observe(sent_at, update.tick);
        if (stalled_) return;  // the reply lay waiting for us

        // The server holds an input until its next tick, which is half a tick on average.
        const Duration sample = now_ - sent_at - (std::chrono::floor<Duration>(Ticks{1}) / 2);
        stats.round_trip +=
            (std::max(sample, Duration{0}) - stats.round_trip) / (stats.round_trip == Duration{0} ? 1 : 16);
        stats.lead = clock.margin() + ((stats.round_trip + Ticks{1}) / 2);
    }

    void predict() {
        const World* world = replica.world();
        if (world == nullptr) return;
        while (prediction.settle_next(*world, paused ? world->tick : clock.tick()))
            listener_->on_step(*prediction.snake());
    }

    void send_input() {
        Input& next_input = input();
        sent_at_[static_cast<std::uint8_t>(++next_input.sequence)] = now_;
        next_input.ack_tick = replica.ack_tick();
        next_input.ack_bits = replica.ack_bits();
        prediction.describe(next_input.turn_input);
        session.send(Channel::unreliable, input_);
    }

    Input& input() { return std::get<Input>(input_); }

    ClientListener* listener_;
    Time now_;
    Time next_wake_;
    bool stalled_ = false;
    bool seen_world_ = false;
    ConnectionState reported_state_ = ConnectionState::connecting;

    ClientMessage input_{Input{}};  // kept, so that its list of turns is allocated once
    std::uint32_t acknowledged_ = 0;
    std::array<Time, 256> sent_at_{};  // by the low byte of the sequence number
    Tick newest_update_;
};

Client::Client(JoinOptions options, TransportFactory open_transport, ClientListener& listener, Time now)
    : logic_{std::make_unique<Logic>(std::move(options), std::move(open_transport), listener, now)} {}

Client::~Client() = default;

void Client::advance(Time now) { logic_->advance(now); }
bool Client::press(Direction direction) { return logic_->press(direction); }
void Client::say(std::string_view text) {
    logic_->session.send(Channel::reliable, Say{clean_text(text, max_chat_characters)});
}
void Client::ask_scores(AskScores asked) { logic_->session.send(Channel::reliable, asked); }
void Client::set_paused(bool paused) { logic_->session.send(Channel::reliable, Pause{paused}); }
void Client::leave() { logic_->session.leave(); }

Time Client::next_tick_at() const { return logic_->clock.next_tick_at(); }
ConnectionState Client::state() const { return logic_->state(); }
const std::optional<Ending>& Client::ending() const { return logic_->session.ending(); }
const std::optional<Welcome>& Client::welcome() const { return logic_->welcome; }
bool Client::resumed() const { return logic_->resumed; }
bool Client::paused() const { return logic_->paused; }
NetworkStats Client::stats() const { return logic_->stats; }
const World* Client::world() const { return logic_->replica.world(); }
std::optional<SeatId> Client::seat() const { return logic_->seat(); }
const Prediction& Client::prediction() const { return logic_->prediction; }
FineTicks Client::own_time() const { return logic_->clock.time(); }

}  // namespace snake
