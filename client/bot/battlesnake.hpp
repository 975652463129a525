// A Battlesnake as a player: a web server that is sent /start, a /move for each step, and /end.
#pragma once

#include <deque>

#include "client/bot/battlesnake_picture.hpp"
#include "shared/platform/http/http_client.hpp"

namespace snake {

class Battlesnake final : public Contestant {
public:
    // Waits for its reply to GET /. Throws std::runtime_error without one.
    Battlesnake(BattlesnakeUrl url, Faults& faults);

    void begin_game(const Position& position, std::uint64_t seed) override;
    void end_game(const World& world) override;
    void ask(const Position& position) override;
    void time_out() override;
    bool work(Time until) override;

private:
    struct Call {
        std::string_view route;
        std::string json;
        std::chrono::milliseconds patience;
    };

    void add_call(Call call);
    void send_first_call();
    void finish_call();
    void take_reply(const HttpClient::Outcome& outcome);

    BattlesnakeUrl url_;
    Faults* faults_;
    HttpClient http_;
    nlohmann::json about_;
    std::optional<BattlesnakePicture> game_;
    std::deque<Call> calls_;  // the first is under way
    Time sent_at_;
    std::chrono::milliseconds latency_{};                         // of the last move
    std::chrono::milliseconds notice_patience_ = start_patience;  // for /start and /end, until it misses one
    std::chrono::milliseconds timeout_{};
    int turn_ = -1;
    std::pair<std::uint32_t, Step> asked_about_;  // a life and a step. A last look repeats them, and so the turn.
};

}  // namespace snake
