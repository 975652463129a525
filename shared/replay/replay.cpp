#include "shared/replay/replay.hpp"

#include <fmt/core.h>

#include "shared/game/apply.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

// A seek plays on from the checkpoint before it. Their number is bounded, since each holds a whole world.
constexpr std::size_t most_checkpoints = 128;
constexpr std::size_t least_spacing = 300;

// Format 3 has them beside the deltas. By the delta that each follows.
using Colours = std::multimap<std::size_t, event::ColourChosen>;

Bytes with_colours(ByteView deltas, const Colours& colours) {
    Bytes merged;
    Delta delta;
    auto colour = colours.begin();
    for (std::size_t index = 0; !deltas.empty(); ++index) {
        decode_front(deltas, delta);
        const auto leaves = [&](const Event& event) { return event == Event{event::Left{colour->second.seat}}; };
        for (; colour != colours.end() && colour->first == index; ++colour) {
            if (delta.events.size() < max_events && std::ranges::none_of(delta.events, leaves))
                delta.events.emplace_back(colour->second);
        }
        encode(delta, merged);
    }
    return merged;
}

}  // namespace

ReplayInfo info_of(const record::Header& header) {
    constexpr std::uint64_t last_second = 253'402'300'799;  // of the year 9999, past which dates do not print
    return {.mode = header.world.setup.mode,
            .room = clean_text(header.room, max_room_characters),
            .began_at = std::chrono::sys_seconds{std::chrono::seconds{std::min(header.unix_time, last_second)}},
            .day = Day{std::chrono::days{std::min<std::uint64_t>(header.day, last_second / 86'400)}}};
}

Replay::Replay(ByteView file) {
    RecordReader reader{file};
    info_ = info_of(reader.header());
    std::size_t ticks = 0;
    Identities identities;
    Colours colours;
    while (const std::optional<Record> found = reader.next()) {
        if (const auto* footer = std::get_if<record::Footer>(&*found)) info_.footer = *footer;
        if (const auto* identity = std::get_if<record::Identity>(&*found)) identities.emplace(ticks, *identity);
        if (const auto* worn = std::get_if<event::ColourChosen>(&*found))
            colours.emplace(std::max<std::size_t>(ticks, 1) - 1, *worn);
        if (const auto* block = std::get_if<record::TickBlock>(&*found)) {
            deltas_.insert(deltas_.end(), block->deltas.begin(), block->deltas.end());
            ticks += block->ticks;
        }
    }
    if (ticks == 0)
        throw ReplayError{"was cut short before its round began",
                          N_("That replay was cut short before its round began.")};
    try {
        if (!colours.empty()) deltas_ = with_colours(deltas_, colours);
        World world = restore(reader.header().world);
        index_deltas(ticks, world, false, identities);
    } catch (const std::runtime_error& error) {  // Malformed or InvalidState
        const Tick tick = next(reader.header().world.tick) + Ticks{starts_.size()};
        throw ReplayError{fmt::format("is damaged at tick {}: {}", tick.value, error.what())};
    }
}

Replay::Replay(const Keyframe& start, Bytes deltas, Ticks ticks) : deltas_{std::move(deltas)} {
    info_.mode = start.setup.mode;
    World world = restore(start);
    index_deltas(static_cast<std::size_t>(ticks.count()) + 1, world, true);
}

// If the round has `begun`, `world` is position 0. Otherwise the first delta leads there.
void Replay::index_deltas(std::size_t positions, World& world, bool begun, const Identities& identities) {
    spacing_ = std::max(least_spacing, (positions / most_checkpoints) + 1);
    const auto begins_round = [](const Event& event) { return std::holds_alternative<event::RoundBegan>(event); };
    ByteView rest = deltas_;
    Delta delta;
    RoundScores scores{world.setup};
    auto identity = identities.begin();
    for (std::size_t position = 0; position < positions; ++position) {
        for (; identity != identities.end() && identity->first == position; ++identity)
            scores.identify(identity->second.seat, identity->second.key);
        if (position > 0 || !begun) {
            decode_front(rest, delta);
            // Checked before it is applied, since each new round costs a whole board.
            if (std::ranges::count_if(delta.events, begins_round) != (position == 0 ? 1 : 0)) {
                throw InvalidState{"a replay holds exactly one round"};
            }
            apply(world, delta);
            std::ranges::move(scores.follow(delta, world), std::back_inserter(people_));
        }
        starts_.push_back(deltas_.size() - rest.size());
        if (position % spacing_ == 0) checkpoints_.push_back(keyframe_of(world));
    }
    if (!rest.empty()) throw Malformed{"bytes are left over"};
    std::ranges::move(scores.seated(), std::back_inserter(people_));
    std::erase_if(people_, [](const Standing& one) { return !one.identity; });
    std::ranges::sort(people_, std::greater{}, &Standing::score);
}

const Standing* Replay::person(std::string_view identity) const {
    for (const Standing& one : people_) {
        if (one.identity && to_hex(*one.identity).starts_with(identity)) return &one;
    }
    return people_.empty() ? nullptr : &people_.front();
}

Ticks Replay::length() const { return Ticks{starts_.size() - 1}; }

World Replay::world_at(Ticks position) const {
    position = std::clamp(position, Ticks{0}, length());
    const std::size_t checkpoint = static_cast<std::size_t>(position.count()) / spacing_;
    World world = restore(checkpoints_[checkpoint]);
    for (Ticks reached{checkpoint * spacing_}; reached < position; ++reached) apply(world, delta_after(reached));
    return world;
}

Delta Replay::delta_after(Ticks position) const {
    const auto index = static_cast<std::size_t>(position.count());
    const std::size_t start = starts_.at(index);
    return decode<Delta>(ByteView{deltas_}.subspan(start, starts_.at(index + 1) - start));
}

}  // namespace snake
