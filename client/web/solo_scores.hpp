// The player's bests in the page's solo games, in a text file. SQLite would double the download.
#pragma once

#include <filesystem>

#include "server/core/services.hpp"

namespace snake::web {

class SoloScores final : public Services {
public:
    explicit SoloScores(std::filesystem::path file) : file_{std::move(file)} {}

    [[nodiscard]] Day today() const override;
    std::unique_ptr<RoundObserver> observe(const RoundStart& start) override;
    std::vector<ScoreRow> top_scores(AskScores asked) override;

private:
    std::filesystem::path file_;  // read at each use, since another tab may have changed it
};

}  // namespace snake::web
