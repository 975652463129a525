// A command as a player. It reads JSON lines, and answers each `step` with one line.
// Answers carry no number, so they are matched to steps by counting: the nth line answers the nth step.
#pragma once

#include "client/bot/contestant.hpp"
#include "shared/platform/processes.hpp"

namespace snake {

class Program final : public Contestant {
public:
    Program(CommandWords words, Faults& faults);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    // Ends its input, and gives it a second to finish.
    ~Program() override;

    void recover() override;
    void see_tick(const World& world, std::span<const Event> events, std::optional<SeatId> you,
                  const std::optional<RoundResult>& result) override;
    void see_link(bool lost) override;
    void end_game(const World& world) override;
    void ask(const Position& position) override;
    void time_out() override;
    bool work(Time until) override;

private:
    // All that a restart forgets.
    struct Run {
        explicit Run(const CommandWords& words) : child{words} {}

        ChildProcess child;
        std::string unsent;
        std::string received;        // the start of a line
        std::size_t owed = 0;        // steps that it has not answered
        Time silent_since;           // while it owes any
        bool asked = false;          // so that only its first answer may take `start_patience`
        bool overspoke = false;      // it has written a line that no step asked for, which spoils its next answer
        bool between_games = false;  // it has answered nothing since an earlier game
    };

    void send(const std::string& line);
    void send_question();
    void listen(Time until);
    void take_lines();
    void take_answer_line(std::string_view line);
    void stop(Fault fault, const std::string& cause);

    CommandWords words_;
    Faults* faults_;
    std::optional<Run> run_;  // none after a crash
    std::string tick_;        // the latest of each, to repeat to a new run
    std::string step_;
    std::chrono::milliseconds timeout_{};
    Time asked_at_;
    Time deadline_;  // of the open question, or else for catching up at a game's end
    bool question_open_ = false;
    bool ever_answered_ = false;
};

}  // namespace snake
