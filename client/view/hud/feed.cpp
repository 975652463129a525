#include "client/view/hud/feed.hpp"

#include "client/view/hud/hud.hpp"
#include "client/view/words/sentence.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/base/text.hpp"

namespace snake::view {
namespace {

constexpr std::chrono::seconds news_time{6};
constexpr std::chrono::seconds talk_time{25};

std::string called(const World& world, SeatId seat) {
    const std::string& name = world.seats[seat.value].name;
    return name.empty() ? tr("someone") : isolate(name);  // the seat may have been given up in the same tick
}

// One piece of news, as it is told of the player and of anyone else.
struct Telling {
    std::string_view own;
    std::string_view others;
};

Telling telling_of(Cause cause, bool with_player) {
    switch (cause) {
            // Translators: News of the game, in very few words. {name} is a player of any gender.
        case Cause::wall: return {N_("You hit the wall"), N_("{name} hit the wall")};
        case Cause::self: return {N_("You bit your own tail"), N_("{name} bit their own tail")};
        case Cause::ran_into:
            return {N_("You ran into {other}"),
                    with_player ? N_("{name} ran into you") : N_("{name} ran into {other}")};
        case Cause::head_on:
            return {N_("You met {other} head-on"),
                    with_player ? N_("{name} met you head-on") : N_("{name} met {other} head-on")};
        case Cause::starved: return {N_("You starved"), N_("{name} starved")};
        case Cause::left: break;
    }
    return {N_("You were away too long"), N_("{name} was away too long")};  // a leaver has no seat to be named by
}

Telling telling_of(PickupKind kind) {
    switch (kind) {
            // Translators: "overclock" is the pickup that speeds you up.
        case PickupKind::overclock:
            return {N_("You took overclock"), N_("{name} took overclock")};
            // Translators: Slowed all the others.
        case PickupKind::throttle:
            return {N_("You throttled the rest"), N_("{name} throttled the rest")};
            // Translators: Swapped the others' left and right.
        case PickupKind::mirror:
            return {N_("You mirrored the rest"), N_("{name} mirrored the rest")};
            // Translators: Filled the others' screens with noise.
        case PickupKind::static_noise: return {N_("You sent static"), N_("{name} sent static")};
        case PickupKind::wipe: break;
    }
    return {N_("You wiped the trails"), N_("{name} wiped the trails")};
}

}  // namespace

std::string obituary(const World& world, const event::Died& death, std::optional<SeatId> own) {
    const SeatId other = death.other.value_or(death.seat);
    const Telling telling = telling_of(death.cause, other == own);
    return tr(death.seat == own ? telling.own : telling.others,
              {{"name", called(world, death.seat)}, {"other", called(world, other)}});
}

void Feed::say(const Frame& frame, const std::string& text, const std::string& speaker) {
    constexpr std::size_t most = 8;
    // A notice runs in the direction of its language, whatever name it begins with: hence the left-to-right mark.
    const std::string line = speaker.empty()
                                 ? "\u200E* " + text
                                 : tr("{name}: {text}", {{"name", isolate(speaker)}, {"text", isolate(text)}});
    talk_.push_front({line, talk_time, std::nullopt, speaker.empty()});
    if (const auto seat = seat_named(*frame.world, speaker)) talk_.front().outfit = outfit_of(frame, *seat);
    if (talk_.size() > most) talk_.pop_back();
}

void Feed::advance(const Frame& frame, std::optional<SeatId> followed, Duration elapsed) {
    for (std::deque<Line>* lines : {&news_, &talk_}) {
        for (Line& line : *lines) line.left -= elapsed;
        std::erase_if(*lines, [](const Line& line) { return line.left <= Duration::zero(); });
    }
    const World& world = *frame.world;
    const bool all = frame.snakes.size() <= crowd;
    const auto report = [&](std::string line, SeatId about) {
        constexpr std::size_t most = 3;
        news_.push_front({std::move(line), news_time, outfit_of(frame, about)});
        if (news_.size() > most) news_.pop_back();
    };
    const auto on_death = [&](const event::Died& death) {
        const bool matters = all || death.seat == followed || (death.other && death.other == followed);
        if (matters && world.seats[death.seat.value].taken)
            report(obituary(world, death, sole_player(frame)), death.seat);
    };
    const auto tell = [&](SeatId seat, Telling telling) {
        report(tr(seat == sole_player(frame) ? telling.own : telling.others, {{"name", called(world, seat)}}), seat);
    };
    const auto on_meal = [&](const event::Ate& meal) {
        if (all && meal.pace.tron) tell(meal.seat, {N_("You ate a bug"), N_("{name} ate a bug")});
    };
    const auto on_pickup = [&](const event::PickupTaken& taken) {
        if (all || taken.seat == followed) tell(taken.seat, telling_of(taken.kind));
    };
    const auto on_join = [&](const event::Joined& joined) {
        if (all && !joined.bot && !is_here(frame, joined.seat))
            report(tr("{name} joined", {{"name", isolate(joined.name)}}), joined.seat);
    };
    for (const Event& event : frame.events)
        std::visit(Overloaded{on_death, on_meal, on_pickup, on_join, [](const auto&) {}}, event);
}

void Feed::draw(Canvas& canvas, Rect& column, int floor) const {
    const auto mirrored = canvas.as_read(column);
    const auto draw_lines = [&](const std::deque<Line>& lines, Colour colour) {
        for (const Line& line : lines) {
            const int height = canvas.paragraph_height(line.text, column.width);
            const bool latest_talk = &lines == &talk_ && &line == &lines.front();
            if (column.height - height < floor && !latest_talk) return;  // that one is always shown whole
            Rect box{column.x, column.bottom() - height, column.width, height};
            canvas.fill(box, canvas.palette().paper);
            canvas.paragraph(box, line.text, line.outfit ? skin_of(*line.outfit, canvas.palette()).colour : colour,
                             Align::left, LongWord::shrink);
            column.cut_bottom(height + canvas.unit());
        }
    };
    draw_lines(talk_, canvas.palette().ink);
    draw_lines(news_, canvas.palette().soft_ink);
}

std::string Feed::fresh_notice() const {
    const auto notice = std::ranges::find(talk_, true, &Line::notice);
    return notice != talk_.end() && notice->left > talk_time - news_time ? notice->text : "";
}

void Feed::draw_headline(Canvas& canvas, Rect area) const {
    if (news_.empty() || news_.front().left < news_time / 2) return;
    const Line& line = news_.front();
    canvas.with_text_height(7 * canvas.unit(), [&] {
        draw_ribbon(canvas, area.cut_bottom(canvas.line_height()), line.text,
                    skin_of(line.outfit.value_or(Outfit{}), canvas.palette()).colour);
    });
}

}  // namespace snake::view
