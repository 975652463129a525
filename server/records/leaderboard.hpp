// The leaderboard. Each mode has a board of all time and one for each day, and a board holds each player's best.
// People and programs each have its full number of places. The history beside them holds every result, whether it ranks
// or not. Every failure is a std::runtime_error with a sentence that names the store.
#pragma once

#include <map>

#include "server/records/database.hpp"
#include "shared/base/text.hpp"
#include "shared/replay/round_scores.hpp"

namespace snake {

// An entry keeps its replay from being pruned, so these also bound the disk that a server can fill.
inline constexpr int board_places = 100;
inline constexpr std::chrono::days recent_days{31};  // a board is old past this age, once as many are newer
inline constexpr int places_of_old_days = 3;

// A board remembers this many players for each of its places. Those in reserve move up when others are taken off.
inline constexpr int players_per_place = 10;

// At this many results a tenth of the history goes: the oldest, and first those of rounds that were not social.
inline constexpr std::int64_t history_places = 1'000'000;
inline constexpr std::int64_t results_between_counts = 10'000;  // since counting reads the whole table

// Held by whoever changes a board.
inline constexpr std::string_view boards_lock = "boards";

struct Entry {
    Mode mode = Mode::arena;
    Day day;
    PublicKey identity{};
    std::string name;
    std::uint32_t score = 0;
    std::string replay;  // a file name in the replay folder; empty if the round could not be recorded
    bool ranks = true;   // false keeps a new result off the boards; it is not stored
    // Only the history holds these, and not for results from before schema 2.
    std::optional<std::string> room{};
    std::optional<std::uint16_t> place{};  // none either for one who left, or whose room closed, before the round's end
    bool program = false;                  // results from before schema 3 count as people's
    bool social = false;                   // several people finished its round; not read back
    std::optional<std::int64_t> token{};   // a result that is added twice with one token counts once; not read back

    bool operator==(const Entry&) const = default;
};

// How long a replay is kept. The lesser are pruned first.
enum class Keeping : std::uint8_t { brief, social, always };

inline std::filesystem::path leaderboard_file(const std::filesystem::path& data_folder) {
    return data_folder / scores_schema.file;
}

class Leaderboard {
public:
    explicit Leaderboard(const StoreAddress& store, Database::Access access = Database::Access::write)
        : database_{store, scores_schema, access} {}

    Database& database() { return database_; }

    // All or none. Returns how many old results the history dropped to make room.
    int add(std::span<const Entry> entries);

    // Best first, and of equals the earlier. With no day, of all time.
    std::vector<Entry> board(Mode mode, std::optional<Day> day);
    std::vector<Entry> people_on_board(Mode mode, std::optional<Day> day);

    // Visits the results in the order in which they were added. The replay of one that does not rank may be gone.
    void history(std::optional<Mode> mode, std::optional<Day> day, const std::function<void(const Entry&)>& visit);

    // The players on any board whose name there, in any case, or whose identity is `text`. Each has its latest name.
    std::map<PublicKey, std::string> players_called(std::string_view text);

    // Takes a player off every board, and returns how many boards that was. The history stays.
    int remove(const PublicKey& identity);

    // The replays that are social or were ever behind a board. Those behind one now are kept always.
    std::map<std::string, Keeping> replays();
    bool is_behind_board(const std::string& replay);
    bool was_behind_board(const std::string& replay);

    // Of replays whose files are gone.
    void forget(std::span<const std::string> replays);

private:
    std::vector<Entry> entries_where(const std::string& condition, const SqlRow& values);

    Database database_;
    std::optional<Day> swept_for_;
};

}  // namespace snake
