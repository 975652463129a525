#include "tests/support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <stdexcept>
#include <thread>
#include <utility>

namespace snake {
namespace {

// The changes go through env(1), so that the child calls nothing between fork and exec that another thread may lock.
std::vector<std::string> through_env(const std::vector<std::string>& arguments,
                                     const std::vector<std::string>& changes) {
    std::vector<std::string> words{"env"};
    for (const std::string& change : changes) {
        if (change.find('=') == std::string::npos) words.push_back("--unset=" + change);
    }
    for (const std::string& change : changes) {
        if (change.find('=') != std::string::npos) words.push_back(change);
    }
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
}

}  // namespace

void await_true(std::string_view what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + test_patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            throw std::runtime_error{"Waited in vain for " + std::string{what}};
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
}

Process::Process(const std::vector<std::string>& arguments, const std::vector<std::string>& environment)
    : name_{arguments.at(0)} {
    std::vector<std::string> words = through_env(arguments, environment);
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

    std::array<int, 2> in{};
    std::array<int, 2> out{};
    if (::pipe2(in.data(), O_CLOEXEC) != 0 || ::pipe2(out.data(), O_CLOEXEC) != 0) throw std::runtime_error{"no pipe"};
    ::fcntl(out[0], F_SETPIPE_SZ, 1 << 20);  // so that a talkative program runs on while the test looks elsewhere
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    id_ = ::fork();
    if (id_ < 0) throw std::runtime_error{"cannot start " + name_};
    if (id_ == 0) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // a test that crashes leaves nothing running
        static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
        ::dup2(in[0], STDIN_FILENO);
        ::dup2(out[1], STDOUT_FILENO);
        ::dup2(out[1], STDERR_FILENO);
        ::execvp(argv[0], argv.data());
        ::_exit(127);
    }
    ::close(in[0]);
    ::close(out[1]);
    input_ = in[1];
    output_pipe_ = out[0];
}

Process::~Process() {
    if (!status_) {
        ::kill(id_, SIGKILL);
        ::waitpid(id_, nullptr, 0);
    }
    close_input();
    ::close(output_pipe_);
}

bool Process::read_more(std::chrono::steady_clock::time_point deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd readable{output_pipe_, POLLIN, 0};
    if (left.count() <= 0 || ::poll(&readable, 1, static_cast<int>(left.count())) == 0) {
        throw std::runtime_error{name_ + " took too long. It ended with:\n" +
                                 output_.substr(output_.size() - std::min<std::size_t>(output_.size(), 4000))};
    }
    std::array<char, 65'536> block{};
    const ssize_t size = ::read(output_pipe_, block.data(), block.size());
    if (size > 0) output_.append(block.data(), static_cast<std::size_t>(size));
    return size != 0;
}

std::string Process::await_line(const std::function<bool(const std::string&)>& suits, std::chrono::seconds patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (true) {
        const std::size_t end = output_.find('\n', lines_end_);
        if (end == std::string::npos) {
            if (!read_more(deadline)) throw std::runtime_error{name_ + " ended without the awaited line:\n" + output_};
            continue;
        }
        std::string line = output_.substr(lines_end_, end - lines_end_);
        lines_end_ = end + 1;
        if (suits(line)) return line;
    }
}

std::string Process::await_line(std::string_view containing, std::chrono::seconds patience) {
    return await_line([&](const std::string& line) { return line.find(containing) != std::string::npos; }, patience);
}

int Process::await_exit(std::chrono::seconds patience) {
    if (status_) return *status_;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (read_more(deadline)) {
    }
    int raw = 0;
    ::waitpid(id_, &raw, 0);
    return status_.emplace(WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw));
}

void Process::write(std::string_view text) const {
    if (::write(input_, text.data(), text.size()) != std::ssize(text))
        throw std::runtime_error{name_ + " takes no input"};
}

void Process::close_input() {
    if (input_ >= 0) ::close(std::exchange(input_, -1));
}

void Process::signal(int number) const {
    if (!status_) ::kill(id_, number);
}

std::string program(std::string_view name) { return std::string{SNAKE_BIN_DIR "/"}.append(name); }

}  // namespace snake
