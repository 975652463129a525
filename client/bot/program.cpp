#include "client/bot/program.hpp"

#include <fmt/core.h>

#include "client/bot/json_lines.hpp"

namespace snake {
namespace {

constexpr std::size_t longest_answer = 4096;
constexpr std::size_t most_unasked_lines = 256;  // at once
constexpr std::size_t longest_quoted = 60;
constexpr std::chrono::seconds exit_patience{1};

}  // namespace

Program::Program(CommandWords words, Faults& faults) : words_{std::move(words)}, faults_{&faults}, run_{words_} {}

Program::~Program() {
    if (!run_) return;
    const Time deadline = Time::clock::now() + exit_patience;
    do {
        if (run_->unsent.empty()) run_->child.close_input();
        run_->received.clear();
    } while (run_->child.exchange(run_->unsent, run_->received, deadline) && Time::clock::now() < deadline);
}

// A new start would not help one that has never answered, and would cost `start_patience` in every game.
void Program::recover() {
    question_open_ = false;
    if (!run_ || (run_->surely_owes() && ever_answered_) || run_->muddled) {
        run_.emplace(words_);
    } else {
        run_->between_games = run_->asked;
    }
}

void Program::see_tick(const World& world, std::span<const Event> events, std::optional<SeatId> you,
                       const std::optional<RoundResult>& result) {
    tick_ = tick_line(world, events, you, result);
    longest_tick_ = std::max(longest_tick_, tick_.size());
    // The result may overdraw the limit: ticks pile up unread after the program's death, and must not crowd it out.
    send(tick_, backlog_limit() * (result ? 2 : 1));
}

void Program::see_link(bool lost) { send(link_line(lost), backlog_limit()); }

void Program::end_game(const World& /*world*/) {
    question_open_ = false;
    if (ever_answered_) deadline_ = Time::clock::now() + start_patience;
}

void Program::ask(const Position& position) {
    answer_.reset();
    question_open_ = false;
    timeout_ = position.timeout;
    step_ = step_line(position.world.seats[position.seat.value].life, position.snake);
    const bool between_games = run_ && run_->between_games;
    if (run_) listen(Time{});
    if (!run_ && between_games) restart();
    if (run_) send_question();
}

// For a program that exits after each game.
void Program::restart() {
    run_.emplace(words_);
    send(tick_, backlog_limit());
}

// Past this, it is sent no more until it reads again. On a large board one tick alone is over a megabyte.
std::size_t Program::backlog_limit() const { return (std::size_t{1} << 20U) + (16 * longest_tick_); }

void Program::send(const std::string& line, std::size_t limit) {
    if (run_ && run_->unsent.size() < limit) run_->unsent.append(line).push_back('\n');
}

// One that has hung is not waited for, or each of its steps would cost the whole time-out.
void Program::send_question() {
    asked_at_ = deadline_ = Time::clock::now();
    question_open_ = true;
    run_->likely.reset();
    if (!run_->surely_owes()) run_->silent_since = asked_at_;
    if (asked_at_ - run_->silent_since > start_patience + timeout_ || run_->unsent.size() >= backlog_limit())
        return time_out();
    deadline_ += std::exchange(run_->asked, true) ? timeout_ : std::max<Duration>(timeout_, start_patience);
    ++run_->owed;
    send(step_, backlog_limit());
}

void Program::time_out() {
    if (!std::exchange(question_open_, false)) return;
    if (run_->likely) {  // no further direction came, so the lines in doubt were answers
        answer_ = std::exchange(run_->likely, std::nullopt);
        run_->owed = run_->in_doubt = 0;
        return;
    }
    if (run_->owed > 0 && !run_->surely_owes()) return;  // its line has been counted as an error
    const auto waited =
        std::chrono::round<std::chrono::milliseconds>(std::min(Time::clock::now(), deadline_) - asked_at_);
    faults_->add(
        Fault::late,
        fmt::format(
            "gave no answer in {} ms, so its snake went straight on.{}", waited.count(),
            ever_answered_ ? "" : " It has never answered: it may not be flushing its output after each line."));
}

bool Program::work(Time until) {
    const auto outstanding = [&] { return run_ && (question_open_ || run_->surely_owes() || !run_->unsent.empty()); };
    if (!run_) return true;
    const bool retry = question_open_ && run_->between_games;
    listen(outstanding() ? std::min(until, deadline_) : Time{});
    if (!run_ && retry) {  // it ended with the last game, and we could not tell until now
        restart();
        send_question();
    }
    if (Time::clock::now() < deadline_) return !outstanding();
    time_out();
    return true;
}

void Program::listen(Time until) {
    const bool open = run_->child.exchange(run_->unsent, run_->received, until);
    take_lines();
    if (run_ && !open) stop(Fault::gone, run_->child.end() + (ever_answered_ ? "" : " before its first answer"));
}

void Program::take_lines() {
    std::vector<std::string> lines;
    std::string_view rest = run_->received;
    for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(end + 1)) {
        if (rest.find_first_not_of(" \t\r") < end) lines.emplace_back(rest.substr(0, end));
    }
    if (lines.size() > run_->owed + most_unasked_lines || rest.size() > longest_answer)
        return stop(Fault::flood, "flooded its output, and was stopped");
    run_->received.erase(0, run_->received.size() - rest.size());
    for (const std::string& line : lines) {
        ever_answered_ = true;
        const std::optional<Direction> direction = direction_named(line);
        direction ? take_direction(*direction) : take_other_line(line);
    }
    if (!run_->overspoke || !answer_) return;
    run_->overspoke = false;
    answer_.reset();
    faults_->add(Fault::flood, "gave more than one direction for a step, so its snake went straight on.");
}

void Program::take_direction(Direction direction) {
    run_->steered = true;
    run_->silent_since = Time::clock::now();
    if (run_->owed == 0) {
        run_->overspoke = true;
        return;
    }
    run_->in_doubt = std::min(run_->in_doubt, --run_->owed);
    if (run_->owed == 0) run_->muddled = false;
    if (!question_open_ || run_->surely_owes()) return;
    run_->between_games = false;
    question_open_ = run_->owed > 0;
    run_->likely.reset();
    (question_open_ ? run_->likely : answer_) = direction;
}

// A direction may follow, so the question stays open. That wait is wasted on one that has only ever written nonsense.
void Program::take_other_line(std::string_view line) {
    faults_->add(Fault::nonsense, fmt::format("wrote {}, which was skipped. An answer is up, down, left or right, and "
                                              "messages belong on standard error.",
                                              quote(line.substr(0, longest_quoted))));
    // After a message, the direction before it may have answered an earlier step, and not the open question.
    if (std::exchange(run_->likely, std::nullopt)) run_->muddled = true;
    run_->in_doubt = std::min(run_->in_doubt + 1, run_->owed);
    if (!run_->steered && run_->in_doubt > 1 && !run_->surely_owes()) question_open_ = false;
}

void Program::stop(Fault fault, const std::string& cause) {
    run_.reset();
    question_open_ = false;
    faults_->add(fault, cause + ". Its snake goes straight on, and it is started again for the next game.");
}

}  // namespace snake
