// What the server's logic needs from the world outside it. Every call is made on the game thread and must not block.
// The defaults do nothing, which is all that a test or a simulation needs.
#pragma once

#include <future>
#include <memory>

#include "server/core/room_store.hpp"
#include "shared/replay/round_observer.hpp"

namespace snake {

enum class Severity : std::uint8_t { info, warning };

class Services {
public:
    virtual ~Services() = default;

    // Users' text in the line is already quoted.
    virtual void log(Severity /*severity*/, std::string_view /*line*/) {}

    [[nodiscard]] virtual Day today() const { return {}; }

    // What to tell a banned player: the reason and the time left.
    virtual std::optional<Notice> ban_on(const PublicKey& /*identity*/, Ip /*ip*/) { return std::nullopt; }

    // Null if rooms end with the server.
    virtual RoomStore* room_store() { return nullptr; }

    // This server. It has no name unless it is one of a fleet.
    [[nodiscard]] virtual FleetServer home() const { return {}; }

    // Null if nobody wants to follow it.
    virtual std::unique_ptr<RoundObserver> observe(const RoundStart& /*start*/) { return nullptr; }

    // People only. At most `max_score_rows`, best first.
    virtual std::vector<ScoreRow> top_scores(AskScores /*asked*/) { return {}; }

    // Of a replay behind a board. Its room's name is blanked unless it is among `listed_rooms`.
    virtual std::future<ReplayPart> read_replay(const AskReplay& asked,
                                                const std::vector<std::string>& /*listed_rooms*/) {
        std::promise<ReplayPart> none;
        none.set_value({asked});
        return none.get_future();
    }
};

}  // namespace snake
