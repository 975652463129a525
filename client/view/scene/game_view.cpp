#include "client/view/scene/game_view.hpp"

#include "client/view/board/pickup_view.hpp"
#include "client/view/hud/goal_picture.hpp"
#include "client/view/hud/scoreboard.hpp"
#include "client/view/words/sentence.hpp"
#include "shared/base/text.hpp"

namespace snake::view {
namespace {

std::string what_follows(const World& world, const Captions& captions) {
    const auto wait = std::chrono::ceil<std::chrono::seconds>(world.round.results_end_at - world.tick);
    const bool decided = captions.result && !captions.result->champions.empty();
    const CupState* cup = captions.match != nullptr && captions.match->cup ? &*captions.match->cup : nullptr;
    if (cup != nullptr && cup->played < cup->rounds.size())
        return tr(pays_double(captions.match, cup->played + 1U) ? N_("Next: {mode}, for double points, in {seconds}")
                                                                : N_("Next: {mode}, in {seconds}"),
                  {{"mode", tr_name("mode", cup->rounds[cup->played].mode)}, {"seconds", wait.count()}});
    // Translators: {seconds} is a bare number that counts down.
    return tr(decided ? N_("The podium in {seconds}") : N_("Next round in {seconds}"), {{"seconds", wait.count()}});
}

// Along the top of the board, as a round begins: its goal, and what is at stake.
void announce_round(Canvas& canvas, Rect board, const World& world, const RoomState* match) {
    if (world.round.phase != Phase::playing || world.tick - world.round.began_at > announcement_length) return;
    const bool doubled = match != nullptr && match->cup && pays_double(match, match->cup->played + 1U);
    const std::string goal = goal_of(world.setup.mode);
    const Point picture = sketch_size * (5 * std::max(2, canvas.unit() * 3 / 5));
    canvas.with_text_height(std::min(7 * canvas.unit(), board.width / 28), [&] {
        const int width = std::min(board.width, picture.x + canvas.text_width(goal) + canvas.line_height());
        Rect box = board.cut_top(picture.y).centred({width, picture.y});
        draw_goal_picture(canvas, box.cut_left(picture.x), world);
        Rect words{box.x, box.y, box.width, canvas.paragraph_height(goal, box.width)};
        canvas.fill(words, canvas.palette().ink);
        canvas.paragraph(words, goal, canvas.palette().paper, Align::centre);
        draw_ribbon(canvas, {box.x, words.y, box.width, canvas.line_height()},
                    doubled ? tr("This round pays double!") : match_point_of(match), canvas.palette().alarm);
    });
}

}  // namespace

GameView::GameView(std::uint64_t seed, Showing showing) : showing_{showing}, board_{seed} {
    if (showing == Showing::big_screen) board_.show_all();
}

GameLayout GameView::begin(Canvas& canvas, int controls_height) {
    canvas.picture().palette = board_.glitches().palette(&canvas.palette());
    return showing_ == Showing::big_screen ? lay_out_big_screen(canvas, controls_height, board_dots_)
                                           : lay_out_game(canvas, controls_height, board_dots_);
}

std::vector<Sound> GameView::advance(const Frame& frame, Duration elapsed, const ClientSettings& settings,
                                     const RoomState* match) {
    const World& world = *frame.world;
    if (showing_ == Showing::big_screen || (match != nullptr && match->party)) board_dots_ = dots_of(world.board);
    note_death(frame, elapsed);
    if (showing_ != Showing::big_screen) choose_followed(frame);
    board_.advance(frame, followed_, elapsed, settings.glitches);
    feed_.advance(frame, followed_, elapsed);

    const std::vector<SeatId> here = seats_here(frame);
    std::vector<Sound> sounds =
        moments_.advance(frame, here.empty() && followed_ ? std::vector{*followed_} : here, elapsed);
    if (showing_ == Showing::replay) return sounds;  // it stops where its round does
    const bool cheers = here.empty() || std::ranges::any_of(here, [&](SeatId seat) {
                            return world.round.winner && side_of(world, seat) == side_of(world, *world.round.winner);
                        });
    std::ranges::copy(ending_.advance(frame, match, cheers, elapsed), std::back_inserter(sounds));
    return sounds;
}

void GameView::note_death(const Frame& frame, Duration elapsed) {
    constexpr std::chrono::seconds notice_time{3};
    death_shown_for_ += elapsed;
    if (death_shown_for_ > notice_time || drawn_snake(frame, frame.own) != nullptr) death_.clear();
    for (const Event& event : frame.events) {
        const auto* death = std::get_if<event::Died>(&event);
        if (death == nullptr || death->seat != sole_player(frame)) continue;
        death_ = obituary(*frame.world, *death, frame.own);
        death_shown_for_ = {};
        tear();
    }
}

void GameView::choose_followed(const Frame& frame) {
    const World& world = *frame.world;
    const bool drop_in = traits_of(world.setup.mode).drop_in;
    if (frame.own) {
        const bool returns = drop_in && !world.seats[frame.own->value].resting();
        if (world.snake_of(*frame.own) != nullptr || returns || !death_.empty() || world.seats.size() == 1) {
            followed_ = frame.own;
            return;
        }
    }
    if (const auto id = std::exchange(clicked_, std::nullopt); id && id->value < world.seats.size())
        chosen_ = world.seats[id->value].name;
    if (const auto seat = showing_ == Showing::replay ? seat_named(world, chosen_) : std::nullopt) {
        followed_ = seat;
        return;
    }
    if (followed_ && followed_->value >= world.seats.size()) followed_.reset();
    const bool stays =
        followed_ && (drop_in ? world.seats[followed_->value].taken : world.snake_of(*followed_) != nullptr);
    if (stays) return;
    followed_.reset();
    follow_next(world, 0);
}

void GameView::follow_next(const World& world, int places) {
    std::vector<SeatId> living = ranking_of(world);
    std::erase_if(living, [&](SeatId id) { return world.snake_of(id) == nullptr; });
    if (living.empty()) return;
    const auto place = static_cast<int>(std::ranges::find(living, followed_) - living.begin());
    followed_ = living[static_cast<std::size_t>(wrap(place + places, static_cast<int>(living.size())))];
    if (places != 0) chosen_ = world.seats[followed_->value].name;
}

void GameView::draw(Canvas& canvas, GameLayout layout, const Frame& frame, const Captions& captions,
                    const ClientSettings& settings) {
    const World& world = *frame.world;
    const bool big = showing_ == Showing::big_screen;
    const bool live = captions.banner || !ending_.draw_crash(canvas, layout.board, frame);
    if (live) {
        board_.draw(canvas, layout.board, frame, settings.scale);
        tags_.draw(canvas, board_, frame, big);
        moments_.draw(canvas, board_, frame);
        draw_own_effects(canvas, canvas.picture().board.area, frame);
    }
    draw_numbers(canvas, layout.hud, frame, captions);

    const std::string round = round_name(captions.match, world);
    if (layout.heading.width > 0)
        draw_figure(canvas, layout.heading, round.empty() ? captions.room : round, tr_name("mode", world.setup.mode));
    if (big && world.round.phase == Phase::playing)
        draw_goal_picture(canvas, layout.scores.cut_top(std::min(layout.scores.width * 5 / 8, 22 * canvas.unit())),
                          world);

    if (!board_.shows_all()) {
        const Rect map = canvas.upright() ? layout.map : layout.scores.cut_bottom(layout.scores.height / 3);
        draw_minimap(canvas, map, frame, board_.seen_dots(), followed_);
    }
    if (layout.feed.width > 0) {
        feed_.draw(canvas, layout.feed);
    } else {  // where room is short, only the latest talk
        feed_.draw(canvas, layout.scores,
                   big || canvas.upright() ? layout.scores.height : layout.scores.height * 2 / 5);
    }
    const bool counting = world.round.phase == Phase::results && !round.empty();  // the cup's table tells the points
    if (big) {
        draw_score_bars(canvas, layout.scores, frame);
    } else {
        draw_scoreboard(canvas, layout.scores, frame, counting ? nullptr : captions.match, followed_,
                        [this](SeatId id) { followed_ = clicked_ = id; });
    }
    if (live && !captions.under_menu) {
        draw_notices(canvas, layout.board, frame, captions);
        announce_round(canvas, layout.board, world, captions.match);
        draw_caption(canvas, layout.board, footnote(frame, captions.steerable));
        if (big && world.round.phase == Phase::playing) feed_.draw_headline(canvas, layout.board);
    }
    if (big) embolden(canvas.picture());
}

void GameView::draw_numbers(Canvas& canvas, Rect strip, const Frame& frame, const Captions& captions) {
    const bool blinks = board_.glitches().flickers();
    if (showing_ == Showing::big_screen) return draw_leaders_hud(canvas, strip, *frame.world, captions.match);
    if (!frame.companions.empty()) return draw_shared_hud(canvas, strip, frame, blinks);
    draw_hud(canvas, strip, *frame.world, followed_, followed_ == frame.own ? captions.hi_score : std::nullopt, blinks);
}

std::string GameView::footnote(const Frame& frame, bool steerable) const {
    const World& world = *frame.world;
    if (world.round.phase == Phase::results) return death_;
    for (const SeatId id : frame.companions.empty() ? std::vector<SeatId>{} : seats_here(frame)) {
        const Seat& seat = world.seats[id.value];
        if (seat.resting()) return tr("{name} is watching. Steer to play again.", {{"name", isolate(seat.name)}});
    }
    if (!steerable || !frame.companions.empty() || !followed_ || followed_ == frame.own) return "";
    if (frame.own && world.seats[frame.own->value].resting()) return "";  // steering then means playing again
    const bool out = frame.own && world.seats[frame.own->value].played;
    return tr(out ? N_("You are out. Watching {name}. Steer to follow another.")
                  : N_("Watching {name}. Steer to follow another."),
              {{"name", isolate(world.seats[followed_->value].name)}});
}

std::optional<Banner> GameView::own_banner(const Frame& frame) const {
    if (!frame.own) return std::nullopt;
    const bool companion_plays =
        std::ranges::any_of(frame.companions, [&](SeatId id) { return frame.world->seats[id.value].played; });
    if (companion_plays) return std::nullopt;  // a banner would hide their snake
    const Seat& seat = frame.world->seats[frame.own->value];
    if (!death_.empty()) return Banner{tr("OUCH!"), death_};
    if (!seat.snake) {
        if (seat.resting()) return Banner{tr("WATCHING"), tr("Steer to play again.")};
        const bool late = !traits_of(frame.world->setup.mode).drop_in && !seat.played;
        if (late) return Banner{tr("NEXT ROUND"), tr("You join when this round is over.")};
        return std::nullopt;
    }
    // Translators: Throughout, a "link" that is lost or drops is the connection, and one that is shared is an address.
    if (seat.snake->state == SnakeState::suspended) return Banner{tr("HOLD ON"), tr("Your snake waits for your link.")};
    return std::nullopt;
}

void GameView::draw_notices(Canvas& canvas, Rect area, const Frame& frame, const Captions& captions) {
    const World& world = *frame.world;
    const DotLayer& dots = canvas.picture().board;
    if (world.round.phase != Phase::results) area = {area.x, dots.area.y, area.width, dots.area.height};
    if (const DrawnSnake* own = drawn_snake(frame, frame.own)) {
        last_head_ = board_.pixel_of(dots, world.board, head_position(*own));
    }
    const Snake* snake = frame.own ? world.snake_of(*frame.own) : nullptr;
    int count = snake != nullptr ? countdown_number(world, *snake) : 0;
    if (showing_ == Showing::big_screen) count = opening_countdown(world);
    if (captions.banner) {
        draw_banner(canvas, area, *captions.banner, last_head_);
    } else if (world.round.phase == Phase::results) {
        const std::optional<Duration> shown_for = ending_.results_shown_for();
        const std::string footer =
            showing_ == Showing::replay ? tr("The end of the replay") : what_follows(world, captions);
        if (captions.result && shown_for)
            draw_results(canvas, area, frame, *captions.result, captions.match, footer, *shown_for);
    } else if (const std::optional<Banner> own = own_banner(frame)) {
        draw_banner(canvas, area, *own, last_head_);
    } else if (count > 0) {
        const Rect upper = area.cut_top(area.height / 2);
        canvas.dot_text(last_head_.y < upper.bottom() ? area : upper, std::to_string(count), Type::huge,
                        faded(canvas.palette().ink, 0.75F), Align::centre);
    }
}

}  // namespace snake::view
