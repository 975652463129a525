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

// This server among those that share a store.
struct FleetSettings {
    std::string name;     // lower-case letters, digits and -
    std::string address;  // HOST:PORT for UDP clients; empty sends them by WebSocket

    bool operator==(const FleetSettings&) const = default;
};

class Storage : public Services {
public:
    Storage(const StoreAddress& store, LogLine log, std::uint64_t replay_bytes = default_replay_bytes,
            FleetSettings fleet = {});

    [[nodiscard]] const KeyPair& identity() const { return identity_; }
    [[nodiscard]] const FleetSettings& fleet() const { return fleet_; }
    Records& records() { return records_; }

    void log(Severity severity, std::string_view line) override { log_(severity, line); }
    [[nodiscard]] Day today() const override;
    std::unique_ptr<RoundObserver> observe(const RoundStart& start) override { return records_.observe(start); }
    std::vector<ScoreRow> top_scores(AskScores asked) override { return records_.top_scores(asked, today()); }
    std::future<ReplayPart> read_replay(const AskReplay& asked, const std::vector<std::string>& listed_rooms) override {
        return records_.read_replay(asked, listed_rooms);
    }

private:
    LogLine log_;
    FleetSettings fleet_;
    KeyPair identity_;
    Records records_;
};

}  // namespace snake
