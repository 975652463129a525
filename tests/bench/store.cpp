// The store alone under the load of a fleet: a real PostgreSQL, and each server's real code for rooms, records and
// bans, with no game and no players behind it. Usage: bench-store [SERVERS [SECONDS]]
#include "server/records/store.hpp"

#include <unistd.h>

#include <fstream>
#include <list>
#include <thread>

#include <fmt/core.h>

#include "server/dedicated/sanctions.hpp"
#include "server/records/room_thread.hpp"
#include "shared/game/rng.hpp"
#include "shared/platform/files.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/postgres.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

// Of one server's 1,000 players, 904 are in parties of 8 and 96 in ranked rooms of 16.
struct RoomKind {
    std::size_t rooms;
    std::uint16_t players;
    std::chrono::seconds round;
    bool ranked;
    Bytes replay = recorded_round({.seats = players, .round_length = round}, 1);

    [[nodiscard]] Duration between_rounds() const { return Duration{round} / static_cast<int>(rooms); }
};
constexpr int rounds_of_a_party = 10;  // then it closes, and a new one opens

class Findings {
public:
    void add(std::vector<Duration>& times, Duration time) {
        const std::scoped_lock lock{mutex_};
        times.push_back(time);
    }
    void warn(const std::string& line) {
        if (!line.starts_with("the history of scores is full") && ++faults <= 5) fmt::print(stderr, "{}\n", line);
    }

    std::vector<Duration> saves;     // from a round's end until its results and its replay are committed
    std::vector<Duration> look_ups;  // from asking for a party until the answer is there
    std::atomic<int> faults = 0;
    std::atomic<std::int64_t> results = 0;

private:
    std::mutex mutex_;
};

std::string key_of(int server, std::size_t party) { return fmt::format("party-{}-{}", server, party); }

// As the writer thread of Records drives its Store.
void write_rounds(const StoreAddress& address, const std::array<RoomKind, 2>& kinds, std::uint64_t seed, Time start,
                  Time end, Findings& findings) {
    Store store{address, std::bind_front(&Findings::warn, &findings)};
    store.prune(default_replay_bytes);  // as at its start
    Rng rng{seed};
    std::vector<Time> ended;
    std::array<Time, 2> due{};
    for (std::size_t kind = 0; kind < 2; ++kind)
        due[kind] = start + (kinds[kind].between_rounds() * rng.below(1000) / 1000);
    for (Time boards_due = start + (5ms * rng.below(1000)); std::ranges::min(due) < end;) {
        std::this_thread::sleep_until(std::ranges::min(due));
        Batch batch;
        for (std::size_t at = 0; at < 2; ++at) {
            for (const RoomKind& kind = kinds[at]; due[at] <= Time::clock::now(); due[at] += kind.between_rounds()) {
                RoundChunk chunk{.round = random_number(),
                                 .day = test_day,
                                 .began_at = wall_clock(),
                                 .room = "room",
                                 .ranked = kind.ranked,
                                 .wanted = true,
                                 .last = true,
                                 .finished = true,
                                 .bytes = kind.replay.size()};
                for (std::uint16_t place = 1; place <= kind.players; ++place) {
                    chunk.results.push_back({.name = "Player",
                                             .score = static_cast<std::uint32_t>(rng.below(1000)),
                                             .identity = random_bytes<PublicKey>(),
                                             .place = place});
                }
                findings.results += kind.players;
                batch.chunks.push_back(chunk);
                batch.bytes.insert(batch.bytes.end(), kind.replay.begin(), kind.replay.end());
                ended.push_back(due[at]);
            }
        }
        const bool scored = store.write(batch);
        for (const Time time : store.behind() ? std::vector<Time>{} : std::exchange(ended, {}))
            findings.add(findings.saves, Time::clock::now() - time);
        const bool stale = Time::clock::now() >= boards_due;
        if (stale) boards_due = Time::clock::now() + 5s;
        if (scored || stale) store.top_scores(test_day);
        store.prune(default_replay_bytes);
    }
}

// What one server's game thread asks of its RoomStore.
class PartyHost {
public:
    PartyHost(const StoreAddress& address, int number, const RoomKind& kind, Findings& findings)
        : rooms_{open_room_store(address, {fmt::format("server-{}", number)},
                                 std::bind_front(&Findings::warn, &findings))},
          number_{number},
          kind_{&kind},
          findings_{&findings},
          sanctions_{address},
          watcher_{sanctions_.watch([](const Sanctions&) {}, std::bind_front(&Findings::warn, &findings))} {
        party_.roster.resize(kind.players);
        for (Player& player : party_.roster) player.name = player.wish.name = "A player";
        for (std::size_t party = 0; party < kind.rooms; ++party) rooms_->take(key_of(number, party), "");
    }

    // A party is saved as a round begins and as it ends. Each guest of a new one first comes to another server.
    void advance(Time now, Time start, int servers) {
        const Time first = start + (kind_->between_rounds() * number_ / servers);
        for (; first + (kind_->between_rounds() * static_cast<int>(saves_) / 2) <= now; ++saves_) {
            const std::size_t party = saves_ % kind_->rooms;
            party_.code = std::to_string(saves_ % 1'000'000);
            if (saves_ % (std::size_t{2} * rounds_of_a_party) == 0) {
                rooms_->erase(key_of(number_, party));
                look_up(key_of(number_, party), now);
                for (int guest = 1; guest < std::min<int>(kind_->players, servers); ++guest)
                    look_up(key_of((number_ + guest) % servers, (party + (kind_->rooms / 2)) % kind_->rooms), now);
            } else {
                rooms_->save(key_of(number_, party), party_);
            }
        }
        for (const RoomStore::Answer& answer : rooms_->answers()) {
            using Kind = RoomStore::Answer::Kind;
            if (answer.kind == Kind::lost || answer.kind == Kind::unreachable)
                findings_->warn("lost or unreachable: " + answer.key);
            if (const auto asked = asked_.extract(answer.key))
                findings_->add(findings_->look_ups, now - asked.mapped());
        }
    }

private:
    void look_up(const std::string& key, Time now) {
        asked_.emplace(key, now);
        rooms_->take(key, "");
    }

    std::unique_ptr<RoomStore> rooms_;
    int number_;
    const RoomKind* kind_;
    Findings* findings_;
    SanctionList sanctions_;
    std::jthread watcher_;
    SavedParty party_;
    std::size_t saves_ = 0;
    std::multimap<std::string, Time> asked_;
};

// As on a site that has run for a while: the boards are full, and so is the history, nearly.
void fill_store(const StoreAddress& address) {
    std::vector<Entry> entries;
    for (const Mode mode : all_modes) {
        for (std::uint32_t place = 0; place < board_places * players_per_place; ++place)
            entries.push_back({mode, test_day, random_bytes<PublicKey>(), "Player", 990 + (place / 100), "replay"});
        Leaderboard{address}.add(std::exchange(entries, {}));
    }
    Sql::open(address, "", 10min)->script(R"(
        INSERT INTO history (mode, identity, name, score, day, replay, room, place, social, token)
        SELECT 'arena', repeat(md5(n::text), 2), 'Player', 1, 1, repeat('r', 42), 'room', 1, 1, n
        FROM generate_series(1, 985000) AS n)");
    for (const char* chore : {"VACUUM ANALYZE", "CHECKPOINT"}) Sql::open(address, "", 10min)->script(chore);
}

// Of a process and all its children, living or not.
double cpu_seconds_under(pid_t process) {
    std::ifstream stat{fmt::format("/proc/{}/stat", process)};
    const std::vector<std::string> fields{std::istream_iterator<std::string>{stat}, {}};
    double seconds = 0;
    for (std::size_t at = 13; at <= 16 && at < fields.size(); ++at)
        seconds += std::stod(fields[at]) / static_cast<double>(::sysconf(_SC_CLK_TCK));
    std::ifstream children{fmt::format("/proc/{0}/task/{0}/children", process)};
    for (pid_t child = 0; children >> child;) seconds += cpu_seconds_under(child);
    return seconds;
}

std::string spread_of(std::vector<Duration> times) {
    std::ranges::sort(times);
    const auto at = [&](std::size_t percent) { return times.at((times.size() - 1) * percent / 100) / 1ms; };
    return fmt::format("{}, {}, {} ms", at(50), at(99), at(100));
}

void measure_store(int servers, std::chrono::seconds length, const std::array<RoomKind, 2>& kinds) {
    const TempFolder folder;
    TestPostgres postgres{{"max_connections=400"}};
    const std::string url = postgres.new_database();
    fill_store({folder.path(), url});
    const auto sql = Sql::open({{}, url}, "");
    const auto number = [&](const char* query) { return sql->query(query)[0][0].integer(); };
    constexpr auto log_bytes = "SELECT CAST(pg_current_wal_lsn() - '0/0' AS BIGINT)";
    constexpr auto last_id = "SELECT max(id) FROM history";

    Findings findings;
    std::list<PartyHost> hosts;
    for (int server = 0; server < servers; ++server)
        hosts.emplace_back(StoreAddress{{}, url}, server, kinds[0], findings);
    const Time start = Time::clock::now() + 10s;  // by when they hold their parties
    const std::int64_t id_before = number(last_id);
    std::list<std::jthread> writers;
    for (int server = 0; server < servers; ++server) {
        writers.emplace_back([&, server] {
            write_rounds({folder / std::to_string(server), url}, kinds, static_cast<std::uint64_t>(server), start,
                         start + length, findings);
        });
    }
    std::this_thread::sleep_until(start);
    const double cpu_before = cpu_seconds_under(postgres.id());
    const std::int64_t log_before = number(log_bytes);
    for (; Time::clock::now() < start + length; std::this_thread::sleep_for(5ms)) {
        for (PartyHost& host : hosts) host.advance(Time::clock::now(), start, servers);
    }
    writers.clear();
    const auto seconds = static_cast<double>(length.count());
    fmt::print("| {} | {} | {:.0f} | {:.1f}% | {:.2f} MB/s | {} | {} | {} of {} | {} |\n", servers * 1000, servers,
               static_cast<double>(findings.saves.size()) / seconds,
               100 * (cpu_seconds_under(postgres.id()) - cpu_before) / seconds,
               static_cast<double>(number(log_bytes) - log_before) / 1e6 / seconds, spread_of(findings.saves),
               spread_of(findings.look_ups),
               sql->query("SELECT count(*) FROM history WHERE id > $1", {id_before})[0][0].integer(),
               findings.results.load(), findings.faults.load());
    std::fflush(stdout);
}

}  // namespace
}  // namespace snake

int main(int count, char** words) try {
    using namespace std::chrono_literals;
    const std::array<snake::RoomKind, 2> kinds{{{113, 8, 50s, false}, {6, 16, 180s, true}}};
    snake::raise_open_file_limit();
    fmt::print("Replays of {} and {} bytes. Times are the median, the 99th percentile and the longest.\n\n",
               kinds[0].replay.size(), kinds[1].replay.size());
    fmt::print(
        "| Players | Servers | Rounds a second | PostgreSQL's CPU | Its log | A round is saved in | A "
        "party is found in | Results saved | Faults |\n|---|---|---|---|---|---|---|---|---|\n");
    for (const int servers : count > 1 ? std::vector{std::stoi(words[1])} : std::vector{1, 10, 100})
        snake::measure_store(servers, count > 2 ? std::chrono::seconds{std::stoi(words[2])} : 60s, kinds);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
