// Messages from the session feed the replica and the clock sync. Those feed the prediction, whose input is sent back.
#include "client/netcode/client.hpp"

#include <bit>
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
    count_silence(elapsed);
    const int ticks = clock_.advance(now);
    if (!session_.ending()) {
        for (Slot slot = 0; slot < max_screen_players && !hidden_; ++slot) predict(slot);
        send_requests();
        if (welcome_) send_input(Ticks{ticks});
        if (welcome_) report_lead();
    }
    session_.flush();
    if (state() != reported_state_) {
        reported_state_ = state();
        listener_->on_connection_state(reported_state_);
    }
}

bool Client::press(Direction direction, Slot slot) {
    const World* world = replica_.world();
    if (world == nullptr || paused_) return false;
    const auto own = seat(slot);
    if (own && world->seats[own->value].resting()) request(Request::wake);
    const Snake* snake = own ? world->snake_of(*own) : nullptr;
    const bool person = role() == Role::player;
    const bool mirrored = person && snake != nullptr && has_effect(snake->effects, PickupKind::mirror, clock_.tick());
    return predictions_[slot].press(mirrored ? opposite(direction) : direction);
}

void Client::set_hidden(bool hidden) {
    if (std::exchange(hidden_, hidden) != hidden) request(Visibility{hidden});
}

// Before the first Welcome the Join may already be on its way, so a request must follow it.
void Client::set_lineup(Lineup lineup) {
    session_.set_lineup(std::move(lineup));
    requests_.push(this->lineup());
    send_requests();
}

void Client::request(ClientMessage message) {
    if (!welcome_) return;
    requests_.push(std::move(message));
    send_requests();
}

// While the link is lost, requests wait for the next connection.
void Client::send_requests() {
    if (!welcome_ || session_.lost()) return;
    while (const auto message = requests_.pop(now_)) session_.send(Channel::reliable, *message);
}

ConnectionState Client::state() const {
    if (session_.ending()) return ConnectionState::ended;
    if (!seen_world_) return ConnectionState::connecting;
    return session_.lost() ? ConnectionState::lost : ConnectionState::connected;
}

// In a lobby or a pause the server sends little but the answers to inputs.
bool Client::still() const { return paused_ || (room() && room()->waiting); }

const SeatedPlayer* Client::player(Slot slot) const {
    return welcome_ && welcome_->seats.players[slot] ? &*welcome_->seats.players[slot] : nullptr;
}

bool Client::is_here(PlayerId id) const {
    return welcome_ &&
           std::ranges::any_of(welcome_->seats.players, [&](const auto& one) { return one && one->id == id; });
}

std::optional<SeatId> Client::seat(Slot slot) const {
    const World* world = replica_.world();
    const std::optional<SeatId> seat = player(slot) != nullptr ? player(slot)->seat : std::nullopt;
    return seat && world != nullptr && seat->value >= world->seats.size() ? std::nullopt : seat;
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
        request(Request::keyframe);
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
    reconcile();
    listener_->on_keyframe(*replica_.world());
}

void Client::handle(const Welcome& received) {
    const std::optional<SessionId> earlier = welcome_ ? welcome_->session_id : session_.options().earlier_session;
    resumed_ = earlier == received.session_id;
    Welcome& welcome = welcome_.emplace(received);
    welcome.room = clean_text(received.room, max_room_characters);
    welcome.server_name = clean_text(received.server_name, max_server_name_characters);
    welcome.public_url = clean_text(received.public_url, max_link_bytes);
    input_.sequence = 0;
    pacer_ = {};
    keyframe_wait_ = keyframe_wait_.value_or(Duration{});
    handle(Pause{false});
    handle(Guards{});
    reported_lead_ = {};
    if (resumed_) {
        ++stats_.resumes;
        for (Prediction& prediction : predictions_) prediction.note_resume();
        requests_.resume(received.seats.requests);
    } else {
        replica_ = {};
        room_ = {};
        predictions_.assign(max_screen_players, Prediction{stats_});
        newest_update_ = {};
        looks_ = {};
        saved_ = {};
        requests_.restart(received.seats.requests);
    }
    handle(received.seats);
    if (hidden_) request(Visibility{true});
    listener_->on_welcome(*welcome_, session_.options().known_key.value_or(PublicKey{}));
    if (resumed_ || !earlier || received.remembered) return;
    const bool same_run = earlier->run == received.session_id.run;
    listener_->on_notice({same_run ? NoticeCode::seat_expired : NoticeCode::server_restarted});
}

void Client::handle(Seats seats) {
    requests_.acknowledge(seats.requests);
    Lineup seated;
    if (!seats.players[0]) seats.players[0].emplace();  // so that `player()` is never null after a Welcome
    for (Slot slot = 0; slot < max_screen_players; ++slot) {
        std::optional<SeatedPlayer>& one = seats.players[slot];
        if (!one || one->seat != seat(slot)) {
            predictions_[slot] = Prediction{stats_};
            saved_[slot] = {};
        }
        if (!one) continue;
        one->name = clean_text(one->name, max_name_characters);
        one->wish.name = clean_text(one->wish.name, max_name_characters);
        seated.players[slot] = lineup().players[slot].value_or(one->wish);
    }
    welcome_->seats = std::move(seats);
    if (!requests_.holds_lineup()) session_.set_lineup(std::move(seated));
}

void Client::handle(const Pause& pause) {
    if (std::exchange(paused_, pause.paused) && !paused_) clock_.restart(replica_.ack_tick());
}

void Client::handle(const Chat& chat) {
    listener_->on_chat({chat.from,
                        clean_text(chat.name, max_name_characters),
                        {clean_text(chat.said.text, max_chat_characters), chat.said.phrase}});
}

void Client::handle(Scores scores) {
    for (ScoreRow& row : scores.rows) row.name = clean_text(row.name, max_name_characters);
    listener_->on_scores(scores);
}

void Client::reconcile() {
    const World& world = *replica_.world();
    for (Slot slot = 0; slot < max_screen_players; ++slot) {
        if (const auto own = seat(slot)) predictions_[slot].reconcile(world, *own);
    }
    room_.follow(world);
    heard_at_ = now_;
}

void Client::catch_up() {
    while (const Delta* delta = replica_.step()) {
        ++stats_.ticks;
        for (const Event& event : delta->events) {
            const auto* wait = std::get_if<event::Waited>(&event);
            if (wait != nullptr && wait->seat == seat()) ++stats_.waits;
        }
        reconcile();
        listener_->on_tick(*replica_.world(), *delta);
    }
}

// Keeps a moving average of the loss, from the gaps in the updates' sequence numbers.
void Client::measure(const Update& update) {
    constexpr double weight = 1.0 / 64;
    ++stats_.updates;
    const Ticks gap = update.tick - newest_update_;
    if (gap < Ticks{0}) return;
    newest_update_ = update.tick;
    const auto sent = static_cast<std::uint8_t>(update.sequence - std::exchange(update_sequence_, update.sequence));
    const int lost = sent - 1;
    if (gap > Ticks{0} && gap <= std::chrono::seconds{1} && sent > 0 && sent <= ticks_per_second)
        stats_.loss += weight * (lost - (sent * stats_.loss));
    take_input_ack(update, lost == 0);
}

// A new ack shows that the connection works, and is a sample for the clock sync and for the round trip.
void Client::take_input_ack(const Update& update, bool none_lost) {
    constexpr FineTicks margin_of_stalls{2};  // which TCP reaches from about 3% loss

    // The ack is 8 bits and wraps. Ignore a repeat of the last one, or after 256 inputs it would pass for a new ack.
    const std::uint32_t behind = static_cast<std::uint8_t>(input_.sequence - update.input_ack);
    const std::uint32_t acked_before = pacer_.acked();
    if (update.input_ack == static_cast<std::uint8_t>(acked_before) || behind >= input_.sequence - acked_before) return;
    pacer_.acknowledge(input_.sequence - behind);
    session_.acknowledged(replica_.ack_tick() >= update.tick);
    if (update.arrivals == 0) return;  // the update that would have timed this ack was lost

    // The ack may have waited for an update to carry it, which is no part of the link's delay.
    const Ticks ack_delay{std::countr_zero(update.arrivals)};
    const Time sent_at = sent_at_[update.input_ack];
    if (!paused_) clock_.observe(sent_at, update.tick - ack_delay);

    // This times the oldest input that is newly acked. After a lost update, the tick of its arrival is unknown.
    if (!paused_ && none_lost) {
        clock_.observe_delivery(sent_at_[static_cast<std::uint8_t>(acked_before + 1)],
                                update.tick - Ticks{std::bit_width(update.arrivals) - 1});
    }
    if (clock_.margin() > margin_of_stalls) session_.note_stalls();
    if (slow_frame_) return;  // the sample would include our own delay in reading it

    // The server holds an input until its next tick, which is half a tick on average.
    const Duration sample = now_ - sent_at - std::chrono::floor<Duration>(ack_delay + FineTicks{0.5});
    stats_.round_trip +=
        (std::max(sample, Duration{0}) - stats_.round_trip) / (stats_.round_trip == Duration{0} ? 1 : 16);
    stats_.lead = clock_.margin() + ((stats_.round_trip + Ticks{1}) / 2);
}

// A lossy client asks for an update on every tick, since it could not tell a tick without news from a lost update.
bool Client::lossy() const {
    constexpr double recent_loss = 0.001;  // which one loss exceeds for some seconds
    constexpr FineTicks margin_of_late_inputs{1.5};
    return stats_.loss > recent_loss || clock_.margin() > margin_of_late_inputs || replica_.ack_tick() < newest_update_;
}

// Counts the ticks since the last update as ticks without news, up to the first on which a snake is due to step. That
// one must have news, so from there on the silence is lag.
void Client::count_silence(Duration frame) {
    const FineTicks unread = std::min<FineTicks>(frame, Ticks{1}) / 2;  // how long an update lies there, on average
    silence_ = std::min(std::chrono::floor<Ticks>(now_ - heard_at_ + unread), longest_silence);
    if (lossy() || paused_ || world() == nullptr) silence_ = {};
    if (silence_ > Ticks{0} && world()->round.phase == Phase::playing) {
        for_each_snake(*world(), [&](SeatId /*id*/, const Snake& snake) {
            while (silence_ > Ticks{0} && is_due(snake, world()->tick + silence_)) --silence_;
        });
    }
    for (Prediction& prediction : predictions_) prediction.note_silence(silence_);
}

// Only time on a working connection counts.
void Client::await_keyframe(Duration elapsed) {
    constexpr Duration keyframe_timeout = std::chrono::seconds{20};  // the largest takes 8 s at 1 Mbit/s
    if (!keyframe_wait_ || session_.lost()) return;
    *keyframe_wait_ += std::min(elapsed, Accumulator::longest_gap);
    if (keyframe_wait_ < keyframe_timeout) return;
    session_.leave({Ending::Kind::failed, {NoticeCode::no_keyframe}});
}

void Client::answer_last_look(const World& world, Slot slot) {
    if (!looks_[slot] || world.tick < looks_[slot]->tick) return;
    const LastLook look = *std::exchange(looks_[slot], std::nullopt);
    Prediction& prediction = predictions_[slot];
    const bool open = prediction.snake() != nullptr && look.epoch == prediction.epoch() &&
                      look.step == next(world.snake_of(*seat(slot))->steps) && prediction.look() < look.tick;
    if (!open) return;
    ++stats_.last_looks;
    if (prediction.answer_last_look(world, look, clock_.tick())) listener_->on_last_look(slot, *prediction.snake());
}

Saves Client::saves_of(SeatId seat) const {
    const auto guard = std::ranges::find(guards_.all, seat, &Guard::seat);
    if (guard == guards_.all.end() || world() == nullptr || seat.value >= world()->seats.size()) return {};
    const std::uint32_t life = world()->seats[seat.value].life;
    int left = guard->left_in(life);
    for (Slot slot = 0; slot < max_screen_players; ++slot) {
        if (this->seat(slot) == seat)
            left = std::min(left, Guard{seat, guard->saves, saved_[slot].life, saved_[slot].used}.left_in(life));
    }
    return {guard->saves, left};
}

// The guard steers as a key would, just before the step is settled, so neither the rules nor a replay know of it.
void Client::guard(const World& world, Slot slot) {
    const Saves saves = saves_of(*seat(slot));
    Prediction& prediction = predictions_[slot];
    const std::optional<Direction> way = saves.left > 0 ? prediction.way_out(world) : std::nullopt;
    if (!way) return;
    prediction.steer(*way);
    saved_[slot] = {slot, prediction.epoch().life, static_cast<std::uint8_t>(saves.each_life - saves.left + 1)};
    request(saved_[slot]);
}

// Client-side prediction: settles each step of the player's snake that is due by the own clock.
void Client::predict(Slot slot) {
    const World* world = replica_.world();
    if (world == nullptr) return;
    answer_last_look(*world, slot);
    Prediction& prediction = predictions_[slot];
    while (prediction.step_due(*world, paused_ ? world->tick : clock_.tick())) {
        listener_->on_step_due(slot);
        if (prediction.wait_for_dodge(*world, clock_.tick())) return;
        guard(*world, slot);
        prediction.settle_step(world->board);
        listener_->on_step(slot, *prediction.snake());
    }
}

void Client::send_input(Ticks passed) {
    constexpr double heavy_loss = 0.03;  // at which a few spaced inputs could all be lost, and pass for an outage
    constexpr FineTicks wide_margin{3};  // as on lossy TCP, which notices a loss only when more segments follow it
    InputPacer::News news{};
    for (Slot slot = 0; slot < max_screen_players; ++slot) {
        std::optional<TurnInput>& turns = input_.turn_inputs[slot];
        if (seat(slot).has_value() != turns.has_value()) turns = seat(slot) ? std::optional{TurnInput{}} : std::nullopt;
        if (!turns) continue;
        // A hidden client repeats its old input. A newer epoch would tell the server that the player has seen the
        // suspension, and the snake would run on unwatched.
        if (!hidden_) predictions_[slot].describe(*turns);
        news[slot] = {turns->epoch, turns->settled, turns->look};
    }
    const bool troubled =
        stats_.loss > heavy_loss || clock_.margin() > wide_margin || replica_.ack_tick() < newest_update_;
    const Ticks spacing = troubled && !still() ? InputPacer::troubled_spacing : InputPacer::usual_spacing;
    if (!pacer_.should_send(input_.sequence + 1, news, passed, spacing)) return;

    ++stats_.inputs;
    sent_at_[static_cast<std::uint8_t>(++input_.sequence)] = now_;
    input_.ack_tick = replica_.ack_tick();
    input_.ack_bits = replica_.ack_bits();
    input_.silence = silence_;
    input_.lossy = lossy();
    session_.send(Channel::unreliable, input_);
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
