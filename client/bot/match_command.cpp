#include "client/bot/match_command.hpp"

#include <charconv>
#include <iostream>

#include <fmt/ranges.h>

#include "client/bot/match_report.hpp"
#include "shared/game/map.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/this_program.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {
namespace {

constexpr int interrupted_status = 130;
constexpr std::uint64_t chosen_seeds = 1'000'000'000;  // short enough to type again

// On a terminal it is one line that is rewritten. Elsewhere it is a line now and then.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void show(const MatchTable& so_far, int games) {
        const Time now = Time::clock::now();
        if (now - shown_at_ < std::chrono::milliseconds{terminal_ ? 100 : 2000}) return;
        shown_at_ = now;
        clear();
        const MatchTable::Row& leader = *std::ranges::max_element(so_far.rows, {}, &MatchTable::Row::wins);
        const std::string text =
            fmt::format("{} of {} games; {} has won {}", so_far.games, games, leader.name, leader.wins);
        std::cerr << text + (terminal_ ? '\r' : '\n');
        if (terminal_) width_ = text.size();
    }

    void clear() {
        if (width_ > 0) std::cerr << std::string(std::exchange(width_, 0), ' ') + '\r';
    }

private:
    bool terminal_ = errors_go_to_terminal();
    Time shown_at_ = Time::clock::now();
    std::size_t width_ = 0;
};

Map map_from(const std::string& text) {
    if (const Map* built_in = map_named(built_in_maps(), text)) return *built_in;
    try {
        return read_map(text, read_file(text, max_map_bytes));
    } catch (const MapError& error) {
        throw std::invalid_argument{fmt::format("--map {}: {}", text, error.what())};
    } catch (const std::system_error& error) {
        std::vector<std::string> names;
        for (const Map& map : built_in_maps()) names.push_back(map.name);
        throw std::invalid_argument{
            fmt::format("--map: {}. The built-in maps are {}.", error.what(), fmt::join(names, ", "))};
    }
}

std::uint64_t seed_from(const std::string& text) {
    std::uint64_t seed = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, seed);
    if (parsed.ec != std::errc{} || parsed.ptr != end)
        throw std::invalid_argument{fmt::format("--seed takes a whole number from 0 to {}.", UINT64_MAX)};
    return seed;
}

// A Battlesnake is one server however many games it is in, and each further game would take from its time to think.
int usual_jobs(const std::vector<PlayerSpec>& players) {
    const auto is_battlesnake = [](const PlayerSpec& one) { return std::holds_alternative<BattlesnakeUrl>(one.kind); };
    return std::ranges::any_of(players, is_battlesnake) ? 1 : usable_cores();
}

// On the smallest boards the rows run out before the area does. A start takes a snake's length and one cell more.
int starting_places(int width, int height) {
    constexpr int margins = 2 * Board::inset;
    constexpr int shortest_start = 6;
    return std::min(most_seats_on(width, height), (width - margins) / shortest_start * (height - margins));
}

}  // namespace

MatchOptions match_options_from(const MatchFlags& flags) {
    MatchOptions options = flags.options;
    options.players = parse_players(flags.players);
    if (options.players.size() < 2) throw std::invalid_argument{"--match needs two players or more."};
    const std::optional<Mode> mode = mode_named(flags.mode);
    if (!mode || traits_of(*mode).solo()) throw std::invalid_argument{"--mode must be " + group_mode_names() + "."};
    options.mode = *mode;

    int places = starting_places(options.width, options.height);
    if (flags.map && fold_text(*flags.map) != "none") {
        Map map = map_from(*flags.map);
        options.width = map.width;
        options.height = map.height;
        options.walls = std::move(map.walls);
        places = std::min(map.starts, most_seats_on(map.width, map.height));
    }
    if (const int longest = traits_of(*mode).longest_side; std::max(options.width, options.height) > longest)
        throw std::invalid_argument{
            fmt::format("A board for {} has at most {} cells a side.", name_of(*mode), longest)};
    places = std::min(places, max_seats);
    if (std::ssize(options.players) > places)
        throw std::invalid_argument{fmt::format("This board has starting places for {} players at most.", places)};

    options.seed = flags.seed ? seed_from(*flags.seed) : random_number() % chosen_seeds;
    options.timeout = std::chrono::milliseconds{flags.timeout_ms};
    options.jobs = flags.jobs.value_or(usual_jobs(options.players));
    if (flags.replays == "") throw std::invalid_argument{"--replays needs the name of a folder."};
    options.replays = flags.replays;
    return options;
}

int run_match(const MatchOptions& options, bool json) {
    ProgressLine progress;
    const auto tell_fault = [&](const std::string& sentence) {
        progress.clear();
        std::cerr << "snake-bot: " + sentence + '\n';
    };
    const auto tell_progress = [&](const MatchTable& so_far) { progress.show(so_far, options.games); };
    raise_open_file_limit();  // each copy of a program has two pipes
    const MatchTable table = play_match(options, catch_stop_requests(), {tell_fault, tell_progress});
    progress.clear();
    const bool whole = table.games == options.games;
    if (!whole) std::cerr << fmt::format("snake-bot: stopped after {} of {} games\n", table.games, options.games);
    if (!(std::cout << (json ? table_json(table) : table_text(table)) << std::flush))
        throw std::runtime_error{"cannot write the table to standard output"};
    return whole ? 0 : interrupted_status;
}

}  // namespace snake
