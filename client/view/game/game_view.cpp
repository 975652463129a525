#include "client/view/game/game_view.hpp"

#include "client/view/game/standings.hpp"
#include "shared/base/text.hpp"

namespace snake::view {
namespace {

std::string what_follows(const World& world, const Captions& captions) {
    if (captions.replay) return "The end of the replay";
    const auto wait = std::chrono::ceil<std::chrono::seconds>(world.round.results_end_at - world.tick);
    const bool decided = captions.result && !captions.result->match_winner.empty();
    return (decided ? "The podium in " : "Next round in ") + std::to_string(wait.count());
}

// Along the top of the board, as a round begins.
void announce_match_point(Canvas& canvas, Rect board, const World& world, const RoomState* match) {
    constexpr std::chrono::seconds shown_for{3};
    if (world.round.phase != Phase::playing || world.tick - world.round.began_at > shown_for) return;
    const std::string point = match_point_of(match);
    if (point.empty()) return;
    canvas.with_large_text([&] {
        const int width = std::min(canvas.text_width(point) + canvas.line_height(), board.width);
        const Rect box = board.cut_top(canvas.line_height()).centred({width, canvas.line_height()});
        canvas.fill(box, canvas.palette().alarm);
        canvas.text(box, point, canvas.palette().paper, Align::centre);
    });
}

}  // namespace

GameLayout GameView::begin(Canvas& canvas, int controls_height) {
    canvas.picture().palette = &board_.glitches().palette(canvas.palette());
    return lay_out_game(canvas, controls_height);
}

void GameView::advance(const Frame& frame, Duration elapsed, const ClientSettings& settings) {
    note_death(frame, elapsed);
    choose_followed(frame);
    board_.advance(frame, followed_, elapsed, settings.glitches);
    feed_.advance(frame, followed_, elapsed);
}

void GameView::note_death(const Frame& frame, Duration elapsed) {
    constexpr std::chrono::seconds notice_time{3};
    death_shown_for_ += elapsed;
    if (death_shown_for_ > notice_time || drawn_snake(frame, frame.own) != nullptr) death_.clear();
    for (const Event& event : frame.events) {
        const auto* death = std::get_if<event::Died>(&event);
        if (death == nullptr || death->seat != sole_player(frame)) continue;
        death_ = obituary(*frame.world, *death, frame.own) + ".";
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
}

void GameView::draw(Canvas& canvas, GameLayout layout, const Frame& frame, const Captions& captions,
                    const ClientSettings& settings) {
    const World& world = *frame.world;
    board_.draw(canvas, layout.board, frame, settings.scale);
    tags_.draw(canvas, board_, frame);
    const bool blinks = board_.glitches().flickers();
    if (frame.companions.empty()) {
        draw_hud(canvas, layout.hud, world, followed_, followed_ == frame.own ? captions.hi_score : std::nullopt,
                 blinks);
    } else {
        draw_shared_hud(canvas, layout.hud, frame, blinks);
    }

    Rect heading = layout.heading.centred(
        {layout.heading.width, canvas.line_height() + (dot_font_height * canvas.pitch(Type::medium))});
    const std::string_view mode = name_of(world.setup.mode);
    canvas.text(heading.cut_top(canvas.line_height()), captions.room, canvas.palette().soft_ink);
    canvas.dot_text(heading, mode, Type::medium, canvas.palette().ink);

    if (!board_.shows_all()) {
        const Rect map = canvas.upright() ? layout.map : layout.scores.cut_bottom(layout.scores.height / 3);
        draw_minimap(canvas, map, frame, board_.seen_dots(), followed_);
    }
    if (canvas.upright()) {
        feed_.draw(canvas, layout.feed);
    } else {
        feed_.draw(canvas, layout.scores, layout.scores.height * 2 / 5);
    }
    draw_scoreboard(canvas, layout.scores, frame, captions.match, followed_, [this](SeatId id) { followed_ = id; });
    if (captions.under_menu) return;

    const Rect dots = canvas.picture().board.area;
    const Rect area{layout.board.x, dots.y, layout.board.width, dots.height};
    draw_notices(canvas, world.round.phase == Phase::results ? layout.board : area, frame, captions);
    announce_match_point(canvas, layout.board, world, captions.match);
    if (const std::string note = footnote(frame, captions.steerable); !note.empty()) {
        const int width = std::min(canvas.text_width(note) + canvas.line_height(), area.width);
        const int height = canvas.paragraph_height(note, width);
        Rect box = layout.board.cut_bottom(height + canvas.unit()).centred({width, height});
        canvas.fill(box, canvas.palette().paper);
        canvas.paragraph(box, note, canvas.palette().ink, Align::centre);
    }
}

std::string GameView::footnote(const Frame& frame, bool steerable) const {
    const World& world = *frame.world;
    if (world.round.phase == Phase::results) return death_;
    for (const SeatId id : frame.companions.empty() ? std::vector<SeatId>{} : seats_here(frame)) {
        const Seat& seat = world.seats[id.value];
        if (seat.resting()) return isolate(seat.name) + " is watching. Steer to play again.";
    }
    if (!steerable || !frame.companions.empty() || !followed_ || followed_ == frame.own) return "";
    if (frame.own && world.seats[frame.own->value].resting()) return "";  // steering then means playing again
    const bool out = frame.own && world.seats[frame.own->value].played;
    return std::string{out ? "You are out. " : ""} + "Watching " + isolate(world.seats[followed_->value].name) +
           ". Steer to follow another.";
}

std::optional<Banner> GameView::own_banner(const Frame& frame) const {
    if (!frame.own) return std::nullopt;
    const bool companion_plays =
        std::ranges::any_of(frame.companions, [&](SeatId id) { return frame.world->seats[id.value].played; });
    if (companion_plays) return std::nullopt;  // a banner would hide their snake
    const Seat& seat = frame.world->seats[frame.own->value];
    if (!death_.empty()) return Banner{"OUCH!", death_};
    if (!seat.snake) {
        if (seat.resting()) return Banner{"WATCHING", "Steer to play again."};
        const bool late = !traits_of(frame.world->setup.mode).drop_in && !seat.played;
        if (late) return Banner{"NEXT ROUND", "You join when this round is over."};
        return std::nullopt;
    }
    if (seat.snake->state == SnakeState::suspended) return Banner{"HOLD ON", "Your snake waits for your link."};
    return std::nullopt;
}

void GameView::draw_notices(Canvas& canvas, Rect area, const Frame& frame, const Captions& captions) {
    const World& world = *frame.world;
    if (const DrawnSnake* own = drawn_snake(frame, frame.own)) {
        last_head_ = board_.pixel_of(canvas.picture().board, world.board, head_position(*own));
    }
    const Snake* snake = frame.own ? world.snake_of(*frame.own) : nullptr;
    const int count = snake != nullptr ? countdown_number(world, *snake) : 0;
    if (captions.banner) {
        draw_banner(canvas, area, *captions.banner, last_head_);
    } else if (world.round.phase == Phase::results) {
        if (captions.result)
            draw_results(canvas, area, frame, *captions.result, captions.match, what_follows(world, captions));
    } else if (const std::optional<Banner> own = own_banner(frame)) {
        draw_banner(canvas, area, *own, last_head_);
    } else if (count > 0) {
        const Rect upper = area.cut_top(area.height / 2);
        canvas.dot_text(last_head_.y < upper.bottom() ? area : upper, std::to_string(count), Type::huge,
                        faded(canvas.palette().ink, 0.75F), Align::centre);
    }
}

}  // namespace snake::view
