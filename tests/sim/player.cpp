#include "tests/sim/player.hpp"

namespace snake {

TurnTally& TurnTally::operator+=(const TurnTally& other) {
    turns += other.turns;
    exact += other.exact;
    ticks += other.ticks;
    held_ticks += other.held_ticks;
    return *this;
}

SimPlayer::SimPlayer(Network& network, const PlayerPlan& plan, std::uint64_t seed, Ip ip)
    : link{plan.conditions, seed},
      options{.identity = KeyPair::generate(), .join = join_of(plan.join, plan.screen)},
      routes{{network.route(link),
              [this] { return network_->open(link, ip_); },
              {},
              plan.conditions.tcp,
              [this](const FleetServer& one) { return network_->open_to(one.name, link, ip_); }}},
      steered{plan.strength.has_value()},
      network_{&network},
      plan_{plan},
      ip_{plan.ip.value_or(ip)},
      born_{network.now},
      next_frame_{network.now + std::chrono::microseconds{Rng{seed}.below(33'000)}},
      autopilot_{plan.strength.value_or(Strength::easy), scramble(seed)},
      whim_{~seed} {
    if (plan.person) person_.emplace(plan.strength.value(), scramble(seed), plan.reaction_time);
    plan_.drawn = plan.drawn || plan.person;
    start();
}

Time SimPlayer::local_time() const {
    return network_->now + ((network_->now - born_) / 1'000'000 * plan_.drift_per_million);
}

void SimPlayer::kill() {
    link.cut(Way::up, network_->now, Duration{1});
    client.reset();
    frame = nullptr;
}

void SimPlayer::start() {
    next_frame_ = std::max(next_frame_, network_->now);
    client.emplace(options, routes, static_cast<ClientListener&>(*this), local_time());
}

void SimPlayer::run_frame() {
    next_frame_ += Duration{std::chrono::seconds{1}} / plan_.frames_per_second;
    client->advance(local_time());
    if (client->stats().desyncs > 0) throw Violation{"the client reports a desync"};
    if (steered && is_resting(*client)) client->press(Direction::up);
    if (!plan_.drawn) return;
    frame = &interpolation_.frame(*client, local_time());
    motion.watch(*frame, client->own_time());
    if (!person_) return;
    if (const auto key = person_->act(*frame, network_->now)) steer(*key);
}

// Under `mirror` a player allows for it, but a person forgets one time in four, as the server's bots do.
void SimPlayer::steer(Direction wanted) {
    if (plan_.miss_percent > 0 && whim_.chance(plan_.miss_percent)) return;
    const Snake* snake = client->prediction().snake();
    const Tick own_tick{static_cast<std::uint32_t>(client->own_time().count())};
    const bool mirrored =
        client->role() == Role::player && snake != nullptr && has_effect(snake->effects, PickupKind::mirror, own_tick);
    client->press(mirrored && !(person_ && whim_.chance(25)) ? opposite(wanted) : wanted);
}

void SimPlayer::on_welcome(const Welcome& welcome, const PublicKey& /*server_key*/) {
    options.earlier_session = welcome.session_id;
    home = welcome.home.name;
    if (client->resumed()) return;
    earlier_seats_ = tally();
    id.reset();
    truths_.clear();
    shown_turns_.clear();
    true_steps_.clear();
    ticks_by_interval_.clear();
}

void SimPlayer::on_keyframe(const World& world) {
    compare(world);
    frame = nullptr;
    if (plan_.drawn) interpolation_.on_keyframe(world);
}

void SimPlayer::on_tick(const World& world, const Delta& delta) {
    for (const Event& event : delta.events) {
        const auto* death = std::get_if<event::Died>(&event);
        const bool by_rival = death != nullptr && death->seat == client->seat() && death->other;
        if (by_rival && shown_free_[next(confirmed_steps_).value % shown_free_.size()]) ++deaths_on_free_cells;
    }
    if (const Snake* snake = client->seat() ? world.snake_of(*client->seat()) : nullptr)
        confirmed_steps_ = snake->steps;
    compare(world);
    if (plan_.drawn) interpolation_.on_tick(delta);
}

void SimPlayer::compare(const World& replica) {
    truths_.erase(truths_.begin(), truths_.lower_bound(replica.tick));
    const auto truth = truths_.find(replica.tick);
    if (truth == truths_.end()) {
        if (ticks_compared > 0) ++ticks_not_compared;
        return;
    }
    if (truth->second.hash != hash_of(replica) || (truth->second.whole && truth->second.whole != replica))
        throw Violation{"a replica differs at tick " + std::to_string(replica.tick.value)};
    ++ticks_compared;
}

// A turn counts as it was first shown: replaying it after a suspension must not move it.
void SimPlayer::on_step(Slot slot, const Snake& predicted) {
    if (slot > 0) return;
    const Prediction& prediction = client->prediction();
    const World& world = *client->world();
    shown_free_[predicted.steps.value % shown_free_.size()] =
        !(frame != nullptr && frame->world != nullptr ? *frame->world : world).board.at(predicted.head).solid();
    if (!plan_.witnessed) return;
    if (client->saves_of(*client->seat()).left < saves_left_)  // the guard has chosen this step anew
        shown_turns_.erase(shown_turns_.lower_bound({prediction.epoch().life, predicted.steps}), shown_turns_.end());
    const auto prints = prediction.footprints();
    const Snake& confirmed = *world.snake_of(*client->seat());
    const auto cell_before = [&](std::size_t back) {
        if (back < prints.size()) return prints[prints.size() - 1 - back].cell;
        return back == prints.size() ? confirmed.head
                                     : world.board.neighbour(confirmed.head, opposite(confirmed.heading));
    };
    if (world.board.neighbour(cell_before(2), predicted.heading) != cell_before(1)) {
        shown_turns_.emplace(std::pair{prediction.epoch().life, predicted.steps}, StepRecord{predicted.head, true, 0});
    }
}

void SimPlayer::on_step_due(Slot slot) {
    if (slot == 0) saves_left_ = client->saves_of(*client->seat()).left;
    if (const auto key = steered && slot > 0 ? autopilot_.key_for(*client, slot) : std::nullopt)
        client->press(*key, slot);
    if (!steered || person_ || slot > 0) return;
    const Prediction& prediction = client->prediction();
    if (const auto key = autopilot_.key_for(*client)) {
        steer(*key);
    } else if (plan_.restless && prediction.snake()->pace.interval == 3 && !prediction.has_waiting_turn()) {
        fidget(*prediction.snake());
    }
}

// The steps that a last look reopens count as they are steered the second time.
void SimPlayer::on_last_look(Slot slot, const Snake& predicted) {
    if (slot > 0) return;
    shown_turns_.erase(shown_turns_.upper_bound({client->prediction().epoch().life, predicted.steps}),
                       shown_turns_.end());
}

void SimPlayer::fidget(const Snake& predicted) {
    const Direction side = whim_.chance(50) ? clockwise(predicted.heading) : anticlockwise(predicted.heading);
    const Board& board = client->world()->board;
    Cell cell = predicted.head;
    for (int clear = 0; clear < 6; ++clear) {
        cell = board.neighbour(cell, side);
        if (board.at(cell).solid()) return;
    }
    if (whim_.chance(50)) client->press(side);
}

void SimPlayer::witness(const World& truth, std::optional<SeatId> seat) {
    if (!plan_.witnessed) return;
    if (!truths_.emplace(truth.tick, Truth{hash_of(truth), plan_.compared_whole ? std::optional{truth} : std::nullopt})
             .second)
        return;
    const Snake* snake = seat && truth.round.phase == Phase::playing ? truth.snake_of(*seat) : nullptr;
    if (snake != nullptr && last_truth_) {
        const int interval = last_truth_->pace.interval;
        if (snake->steps == next(last_truth_->steps)) {
            true_steps_[{truth.seats[seat->value].life, snake->steps}] = {
                snake->head, snake->heading != last_truth_->heading, interval};
        }
        const bool waited = snake->steps == last_truth_->steps && is_due(*last_truth_, truth.tick);
        ++ticks_by_interval_[interval].ticks;
        if (waited || (snake->stops > 0 && snake->state != SnakeState::moving))
            ++ticks_by_interval_[interval].held_ticks;
    }
    last_truth_ = snake != nullptr ? std::optional{*snake} : std::nullopt;
}

TurnTally SimPlayer::tally(int slowest_interval) const {
    TurnTally total = earlier_seats_;
    for (const auto& [interval, ticks] : ticks_by_interval_) {
        if (interval <= slowest_interval) total += ticks;
    }
    for (const auto& [step, truth] : true_steps_) {
        const auto shown = shown_turns_.find(step);
        if (truth.interval > slowest_interval || (!truth.turned && shown == shown_turns_.end())) continue;
        ++total.turns;
        if (truth.turned && shown != shown_turns_.end() && shown->second.head == truth.head) ++total.exact;
    }
    return total;
}

}  // namespace snake
