#include "client/web/solo_scores.hpp"

#include <fstream>
#include <map>

#include <fmt/core.h>

#include "shared/platform/files.hpp"
#include "shared/platform/wall_clock.hpp"

namespace snake::web {
namespace {

// Each player's best, by board. In the file it is a line: the board, the identity in hex, the score and the name.
using Bests = std::map<std::string, std::map<PublicKey, ScoreRow>>;

// As in "arena all", or "arena 20816" for that day since 1970.
std::string board_of(std::string_view mode, bool today) {
    return fmt::format("{} {}", mode, today ? std::to_string(utc_today().time_since_epoch().count()) : "all");
}

// Earlier days' boards are dropped, since no screen shows them.
Bests read_bests(const std::filesystem::path& file) {
    Bests bests;
    std::ifstream in{file};
    ScoreRow row;
    for (std::string mode, day, key; std::getline(in >> mode >> day >> key >> row.score, row.name);) {
        row.name = clean_text(row.name, max_name_characters);
        const std::string board = board_of(mode, day != "all");
        if (board.ends_with(" " + day) && from_hex(key, row.identity)) bests[board][row.identity] = row;
    }
    return bests;
}

// Saves each point as it is scored, since a tab may close without warning.
class ScoreKeeper final : public RoundObserver {
public:
    ScoreKeeper(std::filesystem::path file, Day day) : file_{std::move(file)}, day_{day} {}

    void identify(SeatId seat, const PublicKey& identity) override { people_[seat] = {.identity = identity}; }

    void on_tick(std::span<const Command> /*commands*/, const Delta& /*delta*/, ByteView /*encoded*/,
                 const World& world) override {
        for (auto& [id, row] : people_) {
            const Seat& seat = world.seats[id.value];
            if (seat.bot || seat.score <= row.score) continue;
            row = {seat.name, seat.score, row.identity};
            save(name_of(world.setup.mode), row);
        }
    }

private:
    void save(std::string_view mode, const ScoreRow& row) const {
        Bests bests = read_bests(file_);
        for (const bool today : {false, day_ == utc_today()}) {
            ScoreRow& best = bests[board_of(mode, today)][row.identity];
            if (best.score < row.score) best = row;
        }
        std::string lines;
        for (const auto& [board, rows] : bests) {
            for (const auto& [key, best] : rows)
                lines += fmt::format("{} {} {} {}\n", board, to_hex(key), best.score, best.name);
        }
        write_file_atomically(file_, lines);
    }

    std::filesystem::path file_;
    Day day_;
    std::map<SeatId, ScoreRow> people_;
};

}  // namespace

Day SoloScores::today() const { return utc_today(); }

std::unique_ptr<RoundObserver> SoloScores::observe(const RoundStart& start) {
    return start.ranked ? std::make_unique<ScoreKeeper>(file_, start.day) : nullptr;
}

std::vector<ScoreRow> SoloScores::top_scores(AskScores asked) {
    Bests bests = read_bests(file_);
    std::vector<ScoreRow> rows;
    for (const auto& [key, row] : bests[board_of(name_of(asked.mode), asked.today)]) rows.push_back(row);
    std::ranges::sort(rows, std::greater{}, &ScoreRow::score);
    rows.resize(std::min(rows.size(), max_score_rows));
    return rows;
}

}  // namespace snake::web
