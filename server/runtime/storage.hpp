// The key, scores and replays in a data folder, offered to the Server as its Services. Both kinds of server use it.
#pragma once

#include <filesystem>
#include <functional>

#include "server/records/records.hpp"
#include "shared/platform/sql/sql.hpp"

namespace snake {

// It is called from several threads, and must not block.
using LogLine = std::function<void(Severity, std::string_view)>;

// Makes the folder if there is none, and returns its path.
std::filesystem::path make_data_folder(const std::filesystem::path& folder);

class Storage : public Services {
public:
    // With a `home`, even on SQLite, its parties outlive the server.
    Storage(const StoreAddress& store, LogLine log, std::uint64_t replay_bytes = default_replay_bytes,
            std::optional<FleetServer> home = std::nullopt);

    [[nodiscard]] const KeyPair& identity() const { return identity_; }
    Records& records() { return records_; }

    void log(Severity severity, std::string_view line) override { log_(severity, line); }
    [[nodiscard]] Day today() const override;
    RoomStore* room_store() override { return rooms_.get(); }
    [[nodiscard]] FleetServer home() const override { return home_; }
    std::unique_ptr<RoundObserver> observe(const RoundStart& start) override { return records_.observe(start); }
    std::vector<ScoreRow> top_scores(AskScores asked) override { return records_.top_scores(asked, today()); }
    std::future<ReplayPart> read_replay(const AskReplay& asked, const std::vector<std::string>& listed_rooms) override {
        return records_.read_replay(asked, listed_rooms);
    }

private:
    LogLine log_;
    FleetServer home_;
    KeyPair identity_;
    Records records_;
    std::unique_ptr<RoomStore> rooms_;
};

}  // namespace snake
