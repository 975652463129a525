#include "client/view/hud/feed.hpp"

#include "client/view/board/pickup_view.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/base/text.hpp"

namespace snake::view {
namespace {

constexpr std::chrono::seconds news_time{6};

std::string called(const World& world, SeatId seat) {
    const std::string& name = world.seats[seat.value].name;
    return name.empty() ? "someone" : isolate(name);  // the seat may have been given up in the same tick
}

}  // namespace

std::string obituary(const World& world, const event::Died& death, std::optional<SeatId> own) {
    const bool mine = death.seat == own;
    const std::string who = mine ? "You" : called(world, death.seat);
    const SeatId other = death.other.value_or(death.seat);
    const std::string whom = other == own ? "you" : called(world, other);
    switch (death.cause) {
        case Cause::wall: return who + " hit the wall";
        case Cause::self: return who + (mine ? " bit your own tail" : " bit their own tail");
        case Cause::ran_into: return who + " ran into " + whom;
        case Cause::head_on: return who + " met " + whom + " head-on";
        case Cause::starved: return who + " starved";
        case Cause::left: break;
    }
    return who + (mine ? " were away too long" : " was away too long");  // a leaver has no seat to be named by
}

void Feed::say(std::string line, std::string speaker) {
    constexpr std::size_t most = 8;
    talk_.push_front({std::move(line), std::chrono::seconds{25}, std::move(speaker)});
    if (talk_.size() > most) talk_.pop_back();
}

void Feed::report(std::string line, std::string about) {
    constexpr std::size_t most = 3;
    news_.push_front({std::move(line), news_time, std::move(about)});
    if (news_.size() > most) news_.pop_back();
}

void Feed::advance(const Frame& frame, std::optional<SeatId> followed, Duration elapsed) {
    for (std::deque<Line>* lines : {&news_, &talk_}) {
        for (Line& line : *lines) line.left -= elapsed;
        std::erase_if(*lines, [](const Line& line) { return line.left <= Duration::zero(); });
    }
    const World& world = *frame.world;
    constexpr std::size_t crowd = 32;
    const bool all = frame.snakes.size() <= crowd;
    const auto on_death = [&](const event::Died& death) {
        const bool matters = all || death.seat == followed || (death.other && death.other == followed);
        if (matters && world.seats[death.seat.value].taken)
            report(obituary(world, death, sole_player(frame)), world.seats[death.seat.value].name);
    };
    const auto on_meal = [&](const event::Ate& meal) {
        if (all && meal.pace.tron)
            report((meal.seat == sole_player(frame) ? "You" : called(world, meal.seat)) + " ate a bug",
                   world.seats[meal.seat.value].name);
    };
    const auto on_pickup = [&](const event::PickupTaken& taken) {
        const std::string who = taken.seat == sole_player(frame) ? "You" : called(world, taken.seat);
        if (all || taken.seat == followed)
            report(who + std::string{deed_of(taken.kind)}, world.seats[taken.seat.value].name);
    };
    const auto on_join = [&](const event::Joined& joined) {
        if (all && !joined.bot && !is_here(frame, joined.seat)) report(isolate(joined.name) + " joined", joined.name);
    };
    for (const Event& event : frame.events)
        std::visit(Overloaded{on_death, on_meal, on_pickup, on_join, [](const auto&) {}}, event);
    for (std::deque<Line>* lines : {&news_, &talk_}) {
        for (Line& line : *lines) {
            if (const std::optional<Outfit> outfit = outfit_named(frame, line.about)) line.outfit = outfit;
        }
    }
}

void Feed::draw(Canvas& canvas, Rect& column, int floor) const {
    const auto draw_lines = [&](const std::deque<Line>& lines, Colour colour) {
        for (const Line& line : lines) {
            const int height = canvas.paragraph_height(line.text, column.width);
            const bool latest_talk = &lines == &talk_ && &line == &lines.front();
            if (column.height - height < floor && !latest_talk) return;  // that one is always shown whole
            Rect box{column.x, column.bottom() - height, column.width, height};
            canvas.fill(box, canvas.palette().paper);
            canvas.paragraph(box, line.text, line.outfit ? skin_of(*line.outfit, canvas.palette()).colour : colour);
            column.cut_bottom(height + canvas.unit());
        }
    };
    draw_lines(talk_, canvas.palette().ink);
    draw_lines(news_, canvas.palette().soft_ink);
}

void Feed::draw_headline(Canvas& canvas, Rect area) const {
    if (news_.empty() || news_.front().left < news_time / 2) return;
    const Line& line = news_.front();
    canvas.with_text_height(7 * canvas.unit(), [&] {
        const int width = std::min(canvas.text_width(line.text) + canvas.line_height(), area.width);
        const Rect box = area.cut_bottom(canvas.line_height()).centred({width, canvas.line_height()});
        canvas.fill(box, line.outfit ? skin_of(*line.outfit, canvas.palette()).colour : canvas.palette().ink);
        canvas.text(box, line.text, canvas.palette().paper, Align::centre);
    });
}

}  // namespace snake::view
