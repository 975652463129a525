#include "server/dedicated/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "shared/platform/this_program.hpp"

namespace snake {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

// Every label is one of the game's own words. Names of players and rooms would let anyone mint new series.
constexpr std::array reason_labels{"other",    "full",   "password",      "banned", "version",
                                   "too_fast", "kicked", "shutting_down", "code",   "name"};
static_assert(reason_labels.size() == Counters{}.refusals.size());

double in_seconds(Duration duration) { return std::chrono::duration<double>{duration}.count(); }

// The family's type decides which of the two fields is written.
template <class Number>
ClientMetric sample(Number number, std::vector<ClientMetric::Label> labels = {}) {
    const auto value = static_cast<double>(number);
    return {.label = std::move(labels), .counter = {value}, .gauge = {value}};
}

MetricFamily total_family(const std::string& name, std::string help, std::uint64_t count) {
    return {"snake_" + name + "_total", std::move(help), MetricType::Counter, {sample(count)}};
}

MetricFamily histogram_family(std::string name, std::string help, const Histogram& histogram) {
    ClientMetric metric;
    metric.histogram.sample_sum = in_seconds(histogram.sum);
    for (std::size_t bucket = 0; bucket < histogram.counts.size(); ++bucket) {
        metric.histogram.sample_count += histogram.counts[bucket];
        const double bound = bucket < Histogram::bounds.size() ? in_seconds(Histogram::bounds[bucket])
                                                               : std::numeric_limits<double>::infinity();
        metric.histogram.bucket.push_back({metric.histogram.sample_count, bound});
    }
    return {std::move(name), std::move(help), MetricType::Histogram, {metric}};
}

MetricFamily refusals_family(const Counters& counters) {
    MetricFamily family{"snake_refusals_total", "Clients refused or sent away, by reason.", MetricType::Counter};
    for (std::size_t reason = 0; reason < reason_labels.size(); ++reason) {
        family.metric.push_back(sample(counters.refusals[reason], {{"reason", reason_labels[reason]}}));
    }
    return family;
}

MetricFamily rooms_family(const std::vector<RoomReport>& rooms) {
    MetricFamily family{"snake_rooms", "Open rooms, by mode.", MetricType::Gauge};
    for (const Mode mode : all_modes) {
        family.metric.push_back(
            sample(std::ranges::count(rooms, mode, &RoomReport::mode), {{"mode", std::string{name_of(mode)}}}));
    }
    return family;
}

int count_bots(const std::vector<RoomReport>& rooms) {
    int bots = 0;
    for (const RoomReport& room : rooms) bots += room.bots;
    return bots;
}

}  // namespace

std::string metrics_text(const ServerStats& stats, std::uint64_t dropped_log_lines) {
    const Counters& counters = stats.counters;
    const Traffic& traffic = stats.traffic;
    return prometheus::TextSerializer{}.Serialize({
        {"snake_build_info", "The server's version.", MetricType::Gauge, {sample(1, {{"version", SNAKE_VERSION}})}},
        {"snake_uptime_seconds", "Time since the start.", MetricType::Gauge, {sample(in_seconds(stats.uptime))}},
        {"snake_draining", "1 while the server takes no new players.", MetricType::Gauge, {sample(stats.draining)}},
        {"snake_players", "People, with spectators and reserved seats.", MetricType::Gauge, {sample(stats.players)}},
        {"snake_bots", "The server's own snakes.", MetricType::Gauge, {sample(count_bots(stats.rooms))}},
        rooms_family(stats.rooms),
        {"snake_parties",
         "Open rooms that are parties.",
         MetricType::Gauge,
         {sample(std::ranges::count_if(stats.rooms, &RoomReport::party))}},
        histogram_family("snake_tick_duration_seconds", "Time to read, play and send a tick.", stats.tick_duration),
        histogram_family("snake_tick_lateness_seconds", "How late a tick began.", stats.tick_lateness),
        total_family("ticks", "Ticks played. An empty server plays none.", counters.ticks),
        total_family("dropped_ticks", "Ticks given up after a stall.", counters.dropped_ticks),
        total_family("joins", "Players and spectators let in.", counters.joins),
        total_family("resumes", "Seats taken over by a new connection.", counters.resumes),
        total_family("snake_ticks", "Ticks lived by people's snakes.", counters.snake_ticks),
        total_family("waits", "Ticks that a snake waited for its player's input.", counters.waits),
        total_family("suspensions", "Times that a snake was suspended.", counters.suspensions),
        total_family("suspended_ticks", "Ticks that snakes spent suspended.", counters.suspended_ticks),
        total_family("keyframes", "Whole worlds sent.", counters.keyframes),
        total_family("desyncs", "Times that a client's world disagreed with the server's.", counters.desyncs),
        total_family("failed_rooms", "Rooms closed because their tick failed.", counters.failed_rooms),
        total_family("deltas", "Deltas made, one for each room and tick.", counters.deltas),
        total_family("delta_bytes", "The size of those deltas.", counters.delta_bytes),
        total_family("rejected_packets", "Malformed, forged, repeated or excess packets.", counters.rejected_packets),
        refusals_family(counters),
        total_family("sent_bytes", "UDP and WebSocket payload sent.", traffic.bytes_sent),
        total_family("received_bytes", "UDP and WebSocket payload received.", traffic.bytes_received),
        total_family("sent_datagrams", "UDP datagrams and WebSocket messages sent.", traffic.datagrams_sent),
        total_family("received_datagrams", "UDP datagrams and WebSocket messages received.",
                     traffic.datagrams_received),
        total_family("dropped_log_lines", "Log lines lost to a slow reader.", dropped_log_lines),
        {"process_cpu_seconds_total", "User and system CPU time.", MetricType::Counter, {sample(cpu_seconds_used())}},
        {"process_resident_memory_bytes", "Resident memory.", MetricType::Gauge, {sample(resident_memory_bytes())}},
    });
}

}  // namespace snake
