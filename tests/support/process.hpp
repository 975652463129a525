// A real program run by a test, and awaited by its output and a deadline. It is killed when this goes.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace snake {

// Long, because it only decides how soon a broken test fails, and a loaded machine must not fail a sound one.
inline constexpr std::chrono::seconds test_patience{60};

// Polls the condition. Throws, naming `what`, if it has not come true within the patience.
void await_true(std::string_view what, const std::function<bool()>& condition);

class Process {
public:
    // The program is looked for on PATH. Each entry of `environment` is NAME=VALUE to set, or NAME to unset.
    explicit Process(const std::vector<std::string>& arguments, const std::vector<std::string>& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // The next line of standard output or error that suits. Throws, quoting the output, if none comes in time.
    std::string await_line(const std::function<bool(const std::string&)>& suits,
                           std::chrono::seconds patience = test_patience);
    std::string await_line(std::string_view containing, std::chrono::seconds patience = test_patience);

    // The exit status, or 128 plus the signal that ended it.
    int await_exit(std::chrono::seconds patience = test_patience);

    void write(std::string_view text) const;
    void close_input();
    void signal(int number) const;

    [[nodiscard]] pid_t id() const { return id_; }

    // All that has been read so far; after `await_exit`, all there was.
    [[nodiscard]] const std::string& output() const { return output_; }

private:
    // False at the end of the output. Throws at the deadline.
    bool read_more(std::chrono::steady_clock::time_point deadline);

    std::string name_;
    pid_t id_ = -1;
    int input_ = -1;
    int output_pipe_ = -1;
    std::string output_;
    std::size_t lines_end_ = 0;
    std::optional<int> status_;
};

// The path of one of the project's own programs, such as "snake-server".
std::string program(std::string_view name);

}  // namespace snake
