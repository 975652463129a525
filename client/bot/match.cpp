#include "client/bot/match.hpp"

#include <deque>
#include <mutex>
#include <thread>

#include <fmt/chrono.h>

#include "client/bot/referee.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/wall_clock.hpp"
#include "shared/replay/format.hpp"

namespace snake {
namespace {

// With the time and a random number in it, so that no match overwrites the replays of another.
std::string new_replay_prefix(Mode mode) {
    return fmt::format("{:%Y%m%d-%H%M%S}-{}-{:08x}", fmt::gmtime(wall_clock().time_since_epoch().count()),
                       name_of(mode), static_cast<std::uint32_t>(random_number()));
}

void save_replay(const MatchOptions& options, const std::string& prefix, int game, ByteView replay) {
    const std::size_t digits = std::to_string(options.games).size();
    const std::string name = fmt::format("{}-{:0{}}{}", prefix, game + 1, digits, replay_extension);
    LockedFile::open(*options.replays / name, LockedFile::Access::create_new).value().append(replay);
}

void add_game(MatchTable& table, const PlayedGame& played) {
    ++table.games;
    table.ticks += static_cast<std::uint64_t>(played.length.count());
    if (!played.winner) ++table.draws;
    for (const Placing& placing : played.result.places) {
        MatchTable::Row& row = table.rows[placing.seat.value];
        row.wins += placing.wins;
        row.points += static_cast<std::uint64_t>(std::ranges::count_if(
            played.result.places, [&](const Placing& rival) { return rival.place > placing.place; }));
    }
}

}  // namespace

MatchTable play_match(const MatchOptions& options, const std::atomic<bool>& stop, const MatchObserver& observer) {
    if (options.replays) std::filesystem::create_directories(*options.replays);
    const std::string replay_prefix = new_replay_prefix(options.mode);
    std::mutex mutex;  // of the table and the observer
    MatchTable table{.seed = options.seed};
    std::deque<Faults> faults;
    for (const PlayerSpec& player : options.players) {
        table.rows.push_back({player.name});
        faults.emplace_back(player.name, [&](const std::string& sentence) {
            const std::scoped_lock lock{mutex};
            observer.on_fault(sentence);
        });
    }

    // Games are dealt out beforehand and not taken as threads come free, so that a program that remembers its earlier
    // games is still repeatable.
    const int jobs = std::min(options.jobs, options.games);
    std::atomic<bool> failed{false};
    std::exception_ptr failure;
    const auto play_share = [&](int job) {
        try {
            std::vector<std::unique_ptr<Contestant>> contestants;
            contestants.reserve(faults.size());
            for (std::size_t index = 0; index < faults.size(); ++index)
                contestants.push_back(make_contestant(options.players[index], faults[index]));
            Referee referee{options, std::move(contestants), [&] { return stop || failed; }};
            for (int game = job; game < options.games; game += jobs) {
                const std::optional<PlayedGame> played = referee.play(game);
                if (!played) break;
                if (options.replays) save_replay(options, replay_prefix, game, played->replay);
                const std::scoped_lock lock{mutex};
                add_game(table, *played);
                observer.on_game(table);
            }
        } catch (const std::exception&) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    std::deque<std::jthread> threads;
    for (int job = 0; job < jobs; ++job) threads.emplace_back(play_share, job);
    threads.clear();  // which waits for them
    if (failure) std::rethrow_exception(failure);

    for (std::size_t index = 0; index < faults.size(); ++index) {
        table.rows[index].timeouts = faults[index].timeouts();
        table.rows[index].errors = faults[index].errors();
    }
    return table;
}

}  // namespace snake
