// Messages from the session feed the replica and the clock sync. Those feed the prediction, whose input is sent back.
#include "client/netcode/client.hpp"

#include <utility>

namespace snake {

Client::Client(JoinOptions options, const std::vector<Route>& routes, ClientListener& listener, Time now)
    : listener_{&listener},
      session_{std::move(options), routes,
               [this](Channel channel, const ServerMessage& message) { receive(channel, message); }, stats_, now},
      clock_{now},
      now_{now} {}

void Client::advance(Time now) {
    const Duration elapsed = now - std::exchange(now_, now);
    slow_frame_ = elapsed > Accumulator::longest_gap;
    session_.poll(now, still());
    await_keyframe(elapsed);
    const int ticks = clock_.advance(now);
    if (!session_.ending()) {
        if (!hidden_) predict();
        send_requests();
        if (welcome_) send_input(Ticks{ticks});
        if (welcome_ && protocol() >= cup_protocol) report_lead();
    }
    session_.flush();
    if (state() != reported_state_) {
        reported_state_ = state();
        listener_->on_connection_state(reported_state_);
    }
}

bool Client::press(Direction direction) {
    const World* world = replica_.world();
    if (world == nullptr || paused_) return false;
    const auto own = seat();
    if (own && world->seats[own->value].resting()) request(Request::wake);
    const Snake* snake = own ? world->snake_of(*own) : nullptr;
    const bool person = session_.options().screen.has_value();
    const bool mirrored = person && snake != nullptr && has_effect(snake->effects, PickupKind::mirror, clock_.tick());
    return prediction_.press(mirrored ? opposite(direction) : direction);
}

void Client::set_hidden(bool hidden) {
    if (std::exchange(hidden_, hidden) != hidden) report_visibility();
}

void Client::report_visibility() {
    if (protocol() >= cup_protocol) request(Visibility{hidden_});
}

void Client::request(ClientMessage message) {
    if (!welcome_) return;
    requests_.push(std::move(message));
    send_requests();
}

// While the link is lost they wait for the next connection.
void Client::send_requests() {
    if (session_.lost()) return;
    while (const auto message = requests_.pop(now_)) session_.send(Channel::reliable, *message);
}

ConnectionState Client::state() const {
    if (session_.ending()) return ConnectionState::ended;
    if (!seen_world_) return ConnectionState::connecting;
    return session_.lost() ? ConnectionState::lost : ConnectionState::connected;
}

// In a lobby or a pause the server sends an update only to answer an input.
bool Client::still() const { return protocol() >= still_protocol && (paused_ || (room() && room()->waiting)); }

std::optional<SeatId> Client::seat() const {
    const World* world = replica_.world();
    if (!welcome_ || !welcome_->seat || (world != nullptr && welcome_->seat->value >= world->seats.size()))
        return std::nullopt;
    return welcome_->seat;
}

void Client::receive(Channel channel, const ServerMessage& message) {
    try {
        std::visit([&](const auto& kind) { handle(kind); }, message);
        catch_up();
    } catch (const InvalidState& error) {
        if (std::holds_alternative<Keyframe>(message) && world() == nullptr)
            return session_.leave(unreadable_message(error));
        ++stats_.desyncs;
        replica_.discard_world();
        keyframe_wait_ = keyframe_wait_.value_or(Duration{});
        session_.send(Channel::reliable, Request::keyframe);
    }
    const auto* update = std::get_if<Update>(&message);
    if (update != nullptr && channel == Channel::unreliable) measure(*update);
}

void Client::handle(const Keyframe& keyframe) {
    keyframe_wait_.reset();
    const bool first = replica_.world() == nullptr;
    if (!replica_.restore_from(keyframe)) return;
    if (first) clock_.restart(keyframe.tick);
    seen_world_ = true;
    prediction_.reconcile(*replica_.world(), seat());
    room_.follow(*replica_.world(), nullptr);
    listener_->on_keyframe(*replica_.world());
}

void Client::handle(const Welcome& received) {
    const std::optional<SessionId> earlier = welcome_ ? welcome_->session_id : session_.options().earlier_session;
    resumed_ = earlier == received.session_id;
    Welcome& welcome = welcome_.emplace(received);
    welcome.name = clean_text(received.name, max_name_characters);
    welcome.room = clean_text(received.room, max_room_characters);
    welcome.server_name = clean_text(received.server_name, max_server_name_characters);
    welcome.public_url = clean_text(received.public_url, max_link_bytes);
    input_.sequence = 0;
    pacer_ = {};
    keyframe_wait_ = keyframe_wait_.value_or(Duration{});
    handle(Pause{false});
    reported_lead_ = {};
    if (resumed_) {
        ++stats_.resumes;
        prediction_.note_resume();
    } else {
        replica_ = {};
        room_ = {};
        prediction_ = Prediction{stats_};
        newest_update_ = {};
        look_.reset();
        requests_.clear();
    }
    if (hidden_) report_visibility();
    listener_->on_welcome(*welcome_, session_.options().known_key.value_or(PublicKey{}));
    if (resumed_ || !earlier) return;
    listener_->on_chat({.text = earlier->run == received.session_id.run
                                    ? "Your seat had expired, so you have joined afresh."
                                    : "The server has restarted, so you have joined afresh."});
}

void Client::handle(const Pause& pause) {
    if (std::exchange(paused_, pause.paused) && !paused_) clock_.restart(replica_.ack_tick());
}

void Client::handle(const Chat& chat) {
    listener_->on_chat({clean_text(chat.from, max_name_characters), clean_text(chat.text, max_chat_characters)});
}

void Client::handle(Scores scores) {
    for (ScoreRow& row : scores.rows) row.name = clean_text(row.name, max_name_characters);
    listener_->on_scores(scores);
}

void Client::catch_up() {
    while (const Delta* delta = replica_.step()) {
        ++stats_.ticks;
        for (const Event& event : delta->events) {
            const auto* wait = std::get_if<event::Waited>(&event);
            if (wait != nullptr && wait->seat == seat()) ++stats_.waits;
        }
        prediction_.reconcile(*replica_.world(), seat());
        room_.follow(*replica_.world(), delta);
        listener_->on_tick(*replica_.world(), *delta);
    }
}

void Client::measure(const Update& update) {
    constexpr double weight = 1.0 / 64;
    constexpr FineTicks margin_of_stalls{2};  // which TCP reaches from about 3% loss
    const std::int64_t gap = (update.tick - newest_update_).count();
    const bool on_every_tick = !std::exchange(was_still_, still()) && !still();
    if (on_every_tick && gap > 0 && gap <= ticks_per_second)
        stats_.loss += weight * (static_cast<double>(gap - 1) - (static_cast<double>(gap) * stats_.loss));
    newest_update_ = std::max(newest_update_, update.tick);

    // The ack is 8 bits and wraps. Ignore a repeat of the last one, or after 256 inputs it would pass for a new ack.
    const std::uint32_t behind = static_cast<std::uint8_t>(input_.sequence - update.input_ack);
    const std::uint32_t acked_before = pacer_.acked();
    const bool news = gap >= 0 && update.input_ack != static_cast<std::uint8_t>(acked_before);
    if (!news || behind >= input_.sequence - acked_before) return;
    pacer_.acknowledge(input_.sequence - behind);
    session_.acknowledged(replica_.ack_tick() >= update.tick);
    const Time sent_at = sent_at_[update.input_ack];
    if (!paused_) clock_.observe(sent_at, update.tick);

    // After a lost update, nobody can tell at which tick the server first had the news.
    if (!paused_ && gap == 1)
        clock_.observe_delivery(sent_at_[static_cast<std::uint8_t>(acked_before + 1)], update.tick);
    if (clock_.margin() > margin_of_stalls) session_.note_stalls();
    if (slow_frame_) return;  // the sample would include our own delay in reading it

    // The server holds an input until its next tick, which is half a tick on average.
    const Duration sample = now_ - sent_at - (std::chrono::floor<Duration>(Ticks{1}) / 2);
    stats_.round_trip +=
        (std::max(sample, Duration{0}) - stats_.round_trip) / (stats_.round_trip == Duration{0} ? 1 : 16);
    stats_.lead = clock_.margin() + ((stats_.round_trip + Ticks{1}) / 2);
}

void Client::await_keyframe(Duration elapsed) {
    if (!keyframe_wait_ || session_.lost()) return;
    *keyframe_wait_ += std::min(elapsed, Accumulator::longest_gap);
    if (keyframe_wait_ < keyframe_timeout) return;
    session_.leave({.kind = Ending::Kind::failed,
                    .text = "The server let you in, but the game's state never arrived. The network may be too slow, "
                            "or be dropping large packets."});
}

void Client::answer_last_look(const World& world) {
    if (!look_ || world.tick < look_->tick) return;
    const LastLook look = *std::exchange(look_, std::nullopt);
    const bool open = prediction_.snake() != nullptr && look.epoch == prediction_.epoch() &&
                      look.step == next(world.snake_of(*seat())->steps) && prediction_.look() < look.tick;
    if (!open) return;
    ++stats_.last_looks;
    if (prediction_.answer_last_look(world, look, clock_.tick())) listener_->on_last_look(*prediction_.snake());
}

void Client::predict() {
    const World* world = replica_.world();
    if (world == nullptr) return;
    answer_last_look(*world);
    while (prediction_.step_due(*world, paused_ ? world->tick : clock_.tick())) {
        listener_->on_step_due();
        if (prediction_.wait_for_dodge(*world, clock_.tick())) return;
        prediction_.settle_step(world->board);
        listener_->on_step(*prediction_.snake());
    }
}

void Client::send_input(Ticks passed) {
    constexpr double heavy_loss = 0.03;  // at which a few spaced inputs could all be lost, and pass for an outage
    constexpr FineTicks wide_margin{3};  // as on lossy TCP, which notices a loss only when more segments follow it
    // To name a newer epoch would tell the server that the player has seen the suspension, and can go on.
    if (!hidden_) prediction_.describe(input_.turn_input);
    const std::optional<Tick> look = prediction_.look();
    const InputPacer::News news{input_.turn_input.epoch, input_.turn_input.settled, look};
    const bool troubled =
        stats_.loss > heavy_loss || clock_.margin() > wide_margin || replica_.ack_tick() < newest_update_;
    const Ticks in_play = troubled ? InputPacer::troubled_spacing : InputPacer::usual_spacing;
    if (!pacer_.should_send(input_.sequence + 1, news, passed, still() ? InputPacer::still_spacing : in_play)) return;

    ++stats_.inputs;
    sent_at_[static_cast<std::uint8_t>(++input_.sequence)] = now_;
    input_.ack_tick = replica_.ack_tick();
    input_.ack_bits = replica_.ack_bits();
    session_.send(Channel::unreliable, look ? ClientMessage{RevisedInput{input_, *look}} : ClientMessage{input_});
}

// Each report makes the server send the room's state to everyone, so they are few.
void Client::report_lead() {
    constexpr int noticeable_ms = 5;
    constexpr std::chrono::seconds interval{2};
    const auto lead = std::chrono::round<std::chrono::milliseconds>(stats_.lead).count();
    PadLead report;
    if (pad_) report.lead_ms = static_cast<std::uint16_t>(std::min<std::int64_t>(lead, longest_pad_lead_ms));
    const std::optional<std::uint16_t> last = reported_lead_.lead_ms;
    const bool news = pad_ && last ? std::abs(*report.lead_ms - *last) >= noticeable_ms : report != reported_lead_;
    if (!news || now_ < next_lead_report_) return;
    request(report);
    reported_lead_ = report;
    next_lead_report_ = now_ + interval;
}

}  // namespace snake
