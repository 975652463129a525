#include "client/view/screens/party_options.hpp"

#include <fmt/core.h>

#include "client/view/game/hud.hpp"

namespace snake::view {
namespace {

struct BoardSize {
    std::string_view name;
    std::uint16_t width;
    std::uint16_t height;
};

constexpr std::array<BoardSize, 4> board_sizes{
    {{"small", 36, 24}, {"medium", Setup{}.width, Setup{}.height}, {"large", 72, 44}, {"huge", 100, 62}}};

// The boards on offer are the open ones by size, and then the maps.
std::size_t board_index(const PartyOptions& options, const std::vector<OfferedMap>& maps) {
    const auto map = std::ranges::find(maps, options.map, &OfferedMap::name);
    if (map != maps.end()) return board_sizes.size() + static_cast<std::size_t>(map - maps.begin());
    const auto size = std::ranges::lower_bound(board_sizes, options.width, {}, &BoardSize::width);
    return std::min(static_cast<std::size_t>(size - board_sizes.begin()), board_sizes.size() - 1);
}

PartyOptions with_board(PartyOptions options, const std::vector<OfferedMap>& maps, int step) {
    const auto count = static_cast<int>(board_sizes.size() + maps.size());
    const auto index = static_cast<std::size_t>(wrap(static_cast<int>(board_index(options, maps)) + step, count));
    if (index >= board_sizes.size()) {
        options.map = maps[index - board_sizes.size()].name;
        return options;
    }
    options.map.clear();
    options.width = board_sizes[index].width;
    options.height = board_sizes[index].height;
    return options;
}

}  // namespace

std::string description_of(Mode mode) {
    constexpr std::array descriptions{"Drop in, respawn, and score the most.", "One life. The last snake left wins.",
                                      "Tails never move. Box the others in.",
                                      "Alone, on the same board as everyone today."};
    return descriptions[static_cast<std::size_t>(mode)];
}

std::string summary_of(const PartyOptions& options) {
    std::string text =
        fmt::format("{} on {}, {} speed", name_of(options.mode),
                    options.map.empty() ? fmt::format("{}x{}", options.width, options.height) : isolate(options.map),
                    name_of(options.speed));
    if (!traits_of(options.mode).fixed_round) text += ", " + clock_text(options.round_length) + " a round";
    text += options.bots == 0 ? ", no bots" : fmt::format(", bots up to {}", options.bots);
    if (options.teams > 0) text += fmt::format(", {} teams", options.teams);
    return text + (options.wins == 0 ? ", endless rounds" : fmt::format(", first to {}", options.wins));
}

std::vector<Row> option_rows(const PartyOptions& options, const std::vector<OfferedMap>& maps,
                             const std::function<void(const PartyOptions&)>& choose) {
    using std::chrono::seconds;
    std::vector<Row> rows;
    const auto add = [&](std::string_view label, std::string_view value, std::string_view hint, auto option,
                         auto choices) {
        rows.push_back({.label = std::string{label},
                        .value = std::string{value},
                        .hint = std::string{hint},
                        .adjust = [options, choose, option, choices](int step) {
                            PartyOptions changed = options;
                            changed.*option = cycled(choices, options.*option, step);
                            choose(changed);
                        }});
    };
    const auto count_or = [](int count, const char* none) { return count == 0 ? none : std::to_string(count); };

    add("MODE", name_of(options.mode), description_of(options.mode), &PartyOptions::mode,
        std::array{Mode::arena, Mode::survival, Mode::tron});
    const std::size_t board = board_index(options, maps);
    rows.push_back({.label = "BOARD",
                    .value = board < board_sizes.size() ? std::string{board_sizes[board].name} : options.map,
                    .hint = "An open board in four sizes, or a map with walls.",
                    .adjust = [options, maps, choose](int step) { choose(with_board(options, maps, step)); }});
    add("SPEED", name_of(options.speed), "Of every snake.", &PartyOptions::speed, all_speeds);
    if (!traits_of(options.mode).fixed_round) {
        add("ROUND", clock_text(options.round_length), "How long a round lasts.", &PartyOptions::round_length,
            std::array<Ticks, 7>{seconds{30}, seconds{60}, seconds{90}, seconds{120}, seconds{180}, seconds{300},
                                 seconds{600}});
    }
    add("BOTS", options.bots == 0 ? "none" : fmt::format("to {}", options.bots),
        "Bots fill up to this many snakes, and even up the teams.", &PartyOptions::bots,
        std::array<std::uint16_t, 8>{0, 2, 3, 4, 6, 8, 12, 16});
    add("WINS", count_or(options.wins, "endless"), "The rounds to win for the match.", &PartyOptions::wins,
        std::array<std::uint8_t, 8>{0, 1, 2, 3, 4, 5, 7, 10});
    add("TEAMS", count_or(options.teams, "none"),
        "Everyone chooses their own, and the leader can move them under People.", &PartyOptions::teams,
        std::array<std::uint8_t, 4>{0, 2, 3, 4});
    return rows;
}

}  // namespace snake::view
