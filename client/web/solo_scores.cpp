#include "client/web/solo_scores.hpp"

#include <fstream>
#include <sstream>

#include "shared/platform/files.hpp"
#include "shared/platform/wall_clock.hpp"
#include "shared/replay/round_scores.hpp"

namespace snake::web {
namespace {

constexpr std::string_view all_time = "all";

// A player's best on one board. In the file it is a line: mode, board, identity in hex, score and name.
struct Best {
    std::string mode;
    std::string board;  // `all_time`, or a day's number since 1970
    ScoreRow row;
};

std::string board_of(Day day) { return std::to_string(day.time_since_epoch().count()); }

std::vector<Best> read_bests(const std::filesystem::path& file) {
    std::vector<Best> bests;
    std::ifstream in{file};
    for (std::string line; std::getline(in, line);) {
        Best best;
        std::string identity;
        std::istringstream fields{line};
        std::getline(fields >> best.mode >> best.board >> identity >> best.row.score >> std::ws, best.row.name);
        best.row.name = clean_text(best.row.name, max_name_characters);
        if (fields && from_hex(identity, best.row.identity)) bests.push_back(std::move(best));
    }
    return bests;
}

// Earlier days' boards are dropped, since no screen shows them.
void note_score(const std::filesystem::path& file, Mode mode, Day day, const ScoreRow& row) {
    std::vector<Best> bests = read_bests(file);
    for (const std::string& board : {std::string{all_time}, board_of(day)}) {
        const Best reached{std::string{name_of(mode)}, board, row};
        const auto held = std::ranges::find_if(bests, [&](const Best& best) {
            return best.mode == reached.mode && best.board == board && best.row.identity == row.identity;
        });
        if (held == bests.end()) {
            bests.push_back(reached);
        } else if (held->row.score < row.score) {
            *held = reached;
        }
    }
    std::ostringstream out;
    for (const auto& [mode_name, board, best] : bests) {
        if (board != all_time && board != board_of(utc_today())) continue;
        out << mode_name << ' ' << board << ' ' << to_hex(best.identity) << ' ' << best.score << ' ' << best.name
            << '\n';
    }
    write_file_atomically(file, out.str());
}

// Saves each point as it is scored, since a tab may close without warning.
class ScoreKeeper final : public RoundObserver {
public:
    ScoreKeeper(std::filesystem::path file, const RoundStart& start)
        : file_{std::move(file)}, day_{start.day}, scores_{start.world->setup} {}

    void identify(SeatId seat, const PublicKey& identity) override { scores_.identify(seat, identity); }

    void on_tick(std::span<const Command> /*commands*/, const Delta& delta, ByteView /*encoded*/,
                 const World& world) override {
        const std::vector<Standing> before = scores_.seated();
        scores_.follow(delta, world);
        for (const Standing& now : scores_.seated()) {
            if (now.identity && now.score > 0 && std::ranges::count(before, now) == 0)
                note_score(file_, world.setup.mode, day_, {now.name, now.score, *now.identity});
        }
    }

private:
    std::filesystem::path file_;
    Day day_;
    RoundScores scores_;
};

}  // namespace

Day SoloScores::today() const { return utc_today(); }

std::unique_ptr<RoundObserver> SoloScores::observe(const RoundStart& start) {
    return start.ranked ? std::make_unique<ScoreKeeper>(file_, start) : nullptr;
}

std::vector<ScoreRow> SoloScores::top_scores(AskScores asked) {
    const std::string board = asked.today ? board_of(today()) : std::string{all_time};
    std::vector<ScoreRow> rows;
    for (const Best& best : read_bests(file_)) {
        if (best.mode == name_of(asked.mode) && best.board == board) rows.push_back(best.row);
    }
    std::ranges::sort(rows, std::greater{}, &ScoreRow::score);
    rows.resize(std::min(rows.size(), max_score_rows));
    return rows;
}

}  // namespace snake::web
