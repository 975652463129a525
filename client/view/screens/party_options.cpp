// A party's options as rows for its leader, and in words for everyone.
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

struct BoardSize {
    std::string_view name;
    std::uint16_t width;
    std::uint16_t height;
};

constexpr std::array<BoardSize, 4> board_sizes{
    {{"small", 36, 24}, {"medium", Setup{}.width, Setup{}.height}, {"large", 72, 44}, {"huge", 100, 62}}};

// One of the boards on offer: first one that fits the players, then the open ones by size, and then the maps.
struct BoardChoice {
    std::string name;
    PartyOptions options;
};

std::vector<BoardChoice> boards_for(PartyOptions options, const std::vector<OfferedMap>& maps) {
    std::vector<BoardChoice> boards;
    options.map.clear();
    options.fitted = true;
    boards.push_back({tr_name("board", "to fit"), options});
    options.fitted = false;
    for (const BoardSize& size : board_sizes) {
        BoardChoice& board = boards.emplace_back(BoardChoice{tr_name("board", size.name), options});
        board.options.width = size.width;
        board.options.height = size.height;
    }
    for (const OfferedMap& map : maps)
        boards.emplace_back(BoardChoice{tr_name("map", map.name), options}).options.map = map.name;
    return boards;
}

// The presets are the mixed cup, the same played together, a cup of each mode, and a match of so many wins. Who plays,
// and how fast, stays as it is.
PartyOptions with_next_preset(PartyOptions options, int step) {
    constexpr int first_mode = 2;
    const std::vector<Mode> modes = group_modes();
    const int last = first_mode + static_cast<int>(modes.size());
    const int of_mode = first_mode + static_cast<int>(std::ranges::find(modes, options.mode) - modes.begin());
    const int unmixed = options.rounds == 0 ? last : of_mode;
    const int preset = wrap((options.mixed ? static_cast<int>(options.together) : unmixed) + step, last + 1);
    const bool cup = preset != last;
    options.mixed = preset < first_mode;
    if (std::exchange(options.together, preset == 1)) options.teams = 0;
    if (cup && !options.mixed) options.mode = modes[static_cast<std::size_t>(preset - first_mode)];
    if (options.mixed) options.fitted = true;
    if (cup != (options.rounds > 0)) {
        options.rounds = cup ? mixed_cup().rounds : std::uint8_t{0};
        options.wins = cup ? std::uint8_t{0} : PartyOptions{}.wins;
    }
    return options;
}

std::string goal_in_words(const PartyOptions& options) {
    if (options.rounds > 0) return trn("a cup of {count} round", "a cup of {count} rounds", options.rounds);
    // Translators: The first player to win so many rounds takes the match.
    return options.wins == 0 ? tr("endless rounds") : tr("first to {wins}", {{"wins", options.wins}});
}

bool has_time_limit(const PartyOptions& options) { return options.rounds > 0 || !traits_of(options.mode).fixed_round; }

Row preset_row(Stay& stay) {
    const PartyOptions now = stay.options();
    // Translators: A mixed cup has another mode in each round.
    const std::string cup = now.mixed ? tr("mixed cup") : tr("{mode} cup", {{"mode", tr_name("mode", now.mode)}});
    Row row{.label = tr("GAME"),
            .value = now.rounds > 0 ? cup : goal_in_words(now),
            .hint = now.rounds > 0 ? tr("Each round pays a point for every rival that you beat.")
                                   : tr("Only first place counts."),
            .adjust = [&stay, now](int step) { stay.choose(with_next_preset(now, step)); }};
    if (now.together) {
        row.value = tr("together");
        row.hint = tr("A mixed cup with all of you on one team, against bots.");
    }
    return row;
}

Row board_row(Stay& stay) {
    const PartyOptions now = stay.options();
    const std::vector<BoardChoice> boards = boards_for(now, stay.party()->maps);
    const auto current = std::ranges::find_if(boards, [&](const BoardChoice& board) {
        const PartyOptions& its = board.options;
        return its.map == now.map && (!now.map.empty() || (its.fitted == now.fitted && its.width >= now.width));
    });
    const int index = current != boards.end() ? static_cast<int>(current - boards.begin()) : 0;
    return {
        .label = tr("BOARD"),
        .value = boards[static_cast<std::size_t>(index)].name,
        .hint = tr("An open board, or a map with walls."),
        .adjust = [&stay, boards, index](int step) {
            stay.choose(boards[static_cast<std::size_t>(wrap(index + step, static_cast<int>(boards.size())))].options);
        }};
}

// A switch for each of `all`. The last that is on stays on.
template <class Kind>
void add_switches(std::vector<Row>& rows, Stay& stay, EnumSet<Kind> PartyOptions::* left_out, const auto& all) {
    const auto is_on = [&](Kind kind) { return !(stay.options().*left_out).contains(kind); };
    for (const Kind kind : all) {
        PartyOptions changed = stay.options();
        if (!is_on(kind) || std::ranges::count_if(all, is_on) > 1) (changed.*left_out).toggle(kind);
        // Translators: A switch for a mode or a pickup.
        rows.push_back(
            {.label = tr("WITH {name}", {{"name", tr_name(std::is_same_v<Kind, Mode> ? "mode" : "pickup", kind)}}),
             .value = on_or_off(is_on(kind)),
             .hint = tr("Turn it off to leave it out. One always stays."),
             .adjust = [&stay, changed](int /*step*/) { stay.choose(changed); }});
    }
}

std::vector<Row> option_rows(Stay& stay) {
    using std::chrono::seconds;
    const PartyOptions now = stay.options();
    const auto count_or = [](int count, const std::string& none) { return count == 0 ? none : std::to_string(count); };
    std::vector<Row> rows;
    const auto add = [&](const std::string& label, std::string_view value, const std::string& hint, auto option,
                         const auto& choices) {
        const auto adjust = [&stay, option, choices](int step) {
            PartyOptions changed = stay.options();
            changed.*option = cycled(choices, changed.*option, step);
            stay.choose(changed);
        };
        rows.push_back({.label = label, .value = std::string{value}, .hint = hint, .adjust = adjust});
    };

    rows.push_back(preset_row(stay));
    if (now.rounds == 0)
        add(tr("MODE"), tr_name("mode", now.mode), goal_of(now.mode), &PartyOptions::mode, group_modes());
    if (!now.mixed) rows.push_back(board_row(stay));
    if (now.rounds > 0) {
        add(tr("ROUNDS"), std::to_string(now.rounds), tr("In the cup."), &PartyOptions::rounds,
            std::array<std::uint8_t, 6>{1, 3, 5, 7, 10, 14});
    } else {
        add(tr("WINS"), count_or(now.wins, tr("wins|endless")), tr("The rounds to win for the match."),
            &PartyOptions::wins, std::array<std::uint8_t, 8>{0, 1, 2, 3, 4, 5, 7, 10});
    }
    if (has_time_limit(now)) {
        add(tr("TIME"), clock_text(now.round_length), tr("The longest that a round lasts."),
            &PartyOptions::round_length,
            std::array<Ticks, 9>{seconds{30}, seconds{45}, seconds{60}, seconds{75}, seconds{90}, seconds{120},
                                 seconds{180}, seconds{300}, seconds{600}});
    }
    add(tr("SPEED"), tr_name("speed", now.speed), tr("Of every snake."), &PartyOptions::speed, all_speeds);
    constexpr std::array off_on{false, true};
    add(tr("PICKUPS"), on_or_off(now.pickups), tr("Glitches to pick up, and to do to each other."),
        &PartyOptions::pickups, off_on);
    if (!now.together) {
        // Translators: Bots fill the board up to so many snakes.
        add(tr("BOTS"), now.bots == 0 ? tr("bots|none") : tr("to {snakes}", {{"snakes", now.bots}}),
            tr("Bots fill up to this many snakes, and even up the teams."), &PartyOptions::bots,
            std::array<std::uint16_t, 8>{0, 2, 3, 4, 6, 8, 12, 16});
    }
    if (now.bots > 0 || now.together)
        add(tr("BOT SKILL"), tr_name("bots", now.gentle_bots ? "gentle" : "keen"),
            tr("Gentle bots give a newcomer a chance."), &PartyOptions::gentle_bots, off_on);
    if (!now.together) {
        add(tr("TEAMS"), count_or(now.teams, tr("teams|none")),
            tr("Everyone chooses their own, and the leader can move them under People."), &PartyOptions::teams,
            std::array<std::uint8_t, 4>{0, 2, 3, 4});
    }
    add(tr("GUARDS"), on_or_off(now.guards), tr("They save snakes from crashes, and most those who are behind."),
        &PartyOptions::guards, off_on);
    if (now.mixed) add_switches(rows, stay, &PartyOptions::left_out_modes, group_modes());
    if (now.pickups) add_switches(rows, stay, &PartyOptions::left_out_pickups, all_pickup_kinds);
    return rows;
}

}  // namespace

std::string summary_of(const PartyOptions& options) {
    // Translators: This and the next are parts of a list that sums up the party's options.
    const char* board = options.fitted ? "{mode}" : N_("{mode} on {width}x{height}");
    if (!options.map.empty()) board = N_("{mode} on {map}");
    if (options.mixed) board = N_("A new mode and board each round");
    const char* time = options.mixed ? N_("up to {time} a round") : N_("{time} a round");
    const std::string sides =
        joined({options.bots == 0 ? tr("no bots") : tr("bots up to {snakes}", {{"snakes", options.bots}}),
                options.teams > 0 ? trn("{count} team", "{count} teams", options.teams) : ""});
    return joined({tr(board, {{"mode", tr_name("mode", options.mode)},
                              {"map", isolate(tr_name("map", options.map))},
                              {"width", options.width},
                              {"height", options.height}}),
                   tr("{speed} speed", {{"speed", tr_name("speed", options.speed)}}),
                   has_time_limit(options) ? tr(time, {{"time", clock_text(options.round_length)}}) : "",
                   options.together ? tr("together against bots") : sides, options.guards ? "" : tr("no guards"),
                   options.pickups ? tr("pickups") : "", goal_in_words(options)});
}

void add_option_rows(std::vector<Row>& rows, RoomScreen& room) {
    const auto page = [&stay = room.stay](MenuScreen& menu) {
        Page shown = stay.leads() ? Page{tr("OPTIONS"), "", option_rows(stay)}
                                  : Page{tr("OPTIONS"), tr("Someone else leads the party now.")};
        shown.rows.push_back(menu.back_row());
        return shown;
    };
    rows.push_back(preset_row(room.stay));
    rows.push_back(row_to(room.app, tr("OPTIONS"), tr("Board, speed, bots, teams and more."),
                          [&room, page] { return menu_screen(room.app, page); }));
}

}  // namespace snake::view
