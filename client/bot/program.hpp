// A command as a player. It reads JSON lines, and answers each `step` with one line.
// Answers carry no number, so they are matched to steps by counting: the nth direction answers the nth step. Any other
// line may be a message or a bad answer, and so leaves a step in doubt until the directions that follow tell which.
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
        std::string received;             // the start of a line
        std::size_t owed = 0;             // steps for which it has given no direction
        std::size_t in_doubt = 0;         // those of them that another line may have answered
        std::optional<Direction> likely;  // answers the open question, unless more follows before the deadline
        Time silent_since;                // while it surely owes any
        bool asked = false;               // so that only its first answer may take `start_patience`
        bool steered = false;             // it has given a direction
        bool muddled = false;             // its messages keep a doubt from being settled
        bool overspoke = false;           // it has given a direction that no step asked for, which spoils its next
        bool between_games = false;       // it has answered nothing since an earlier game

        [[nodiscard]] bool surely_owes() const { return owed > in_doubt; }
    };

    [[nodiscard]] std::size_t backlog_limit() const;
    void restart();
    void send(const std::string& line, std::size_t limit);
    void send_question();
    void listen(Time until);
    void take_lines();
    void take_direction(Direction direction);
    void take_other_line(std::string_view line);
    void stop(Fault fault, const std::string& cause);

    CommandWords words_;
    Faults* faults_;
    std::optional<Run> run_;  // none after a crash
    std::string tick_;        // the latest of each, to repeat to a new run
    std::string step_;
    std::size_t longest_tick_ = 0;
    std::chrono::milliseconds timeout_{};
    Time asked_at_;
    Time deadline_;  // of the open question, or else for catching up at a game's end
    bool question_open_ = false;
    bool ever_answered_ = false;
};

}  // namespace snake
