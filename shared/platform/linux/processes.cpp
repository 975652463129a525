#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <optional>

#include "shared/platform/descriptor.hpp"
#include "shared/platform/processes.hpp"

namespace snake {
namespace {

struct Pipe {
    Descriptor read_end;
    Descriptor write_end;
};

Pipe open_pipe(const std::string& failure) {
    std::array ends{-1, -1};
    const int result = ::pipe2(ends.data(), O_CLOEXEC);
    return {{result < 0 ? result : ends[0], failure}, {ends[1], failure}};
}

// Between fork and exec, where nothing may allocate or lock. If exec fails, its errno is written to `report`.
[[noreturn]] void become(char* const* argv, int input, int output, int report) {
    ::setpgid(0, 0);                     // so that one signal reaches all that it starts
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // in case we are killed ourselves
    for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_DFL));
    ::dup2(input, STDIN_FILENO);
    ::dup2(output, STDOUT_FILENO);
    ::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);  // or it would hold our sockets open
    ::execvp(argv[0], argv);
    const int cause = errno;
    ::_exit(::write(report, &cause, sizeof cause) < 0 ? 126 : 127);
}

}  // namespace

struct ChildProcess::Parts {
    pid_t id;
    std::optional<Descriptor> input;
    Descriptor output;
};

ChildProcess::ChildProcess(const std::vector<std::string>& words) {
    const std::string failure = "cannot start " + words.at(0);
    std::vector<std::string> copies = words;
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(copies, argv.begin(), [](std::string& word) { return word.data(); });

    Pipe input = open_pipe(failure);
    Pipe output = open_pipe(failure);
    Pipe report = open_pipe(failure);
    ::fcntl(input.write_end.number(), F_SETFL, O_NONBLOCK);
    const pid_t id = ::fork();
    if (id < 0) throw std::system_error{errno, std::generic_category(), failure};
    if (id == 0) become(argv.data(), input.read_end.number(), output.write_end.number(), report.write_end.number());

    parts_ = std::make_unique<Parts>(Parts{id, std::move(input.write_end), std::move(output.read_end)});
    ::close(report.write_end.release());
    if (int cause = 0; ::read(report.read_end.number(), &cause, sizeof cause) > 0) {
        end();
        throw std::system_error{cause, std::generic_category(), failure};
    }
}

ChildProcess::~ChildProcess() {
    if (parts_) end();
}

bool ChildProcess::exchange(std::string& unsent, std::string& received, Time until) {
    if (!parts_->input) unsent.clear();
    std::array watched{pollfd{.fd = parts_->output.number(), .events = POLLIN},
                       pollfd{.fd = unsent.empty() ? -1 : parts_->input->number(), .events = POLLOUT}};
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(std::max(Duration{0}, until - Time::clock::now()));
    if (::poll(watched.data(), watched.size(), static_cast<int>(wait.count())) <= 0) return true;

    if (watched[1].revents != 0) {
        const ssize_t size = ::write(parts_->input->number(), unsent.data(), unsent.size());
        if (size >= 0) unsent.erase(0, static_cast<std::size_t>(size));
        if (size < 0 && errno != EAGAIN) close_input();
    }
    if (watched[0].revents == 0) return true;
    std::array<char, 65'536> block;
    const ssize_t size = ::read(parts_->output.number(), block.data(), block.size());
    if (size > 0) received.append(block.data(), static_cast<std::size_t>(size));
    return size > 0;
}

void ChildProcess::close_input() { parts_->input.reset(); }

// The group is killed before its leader is reaped, while no other can have its number.
std::string ChildProcess::end() {
    const std::unique_ptr<Parts> parts = std::move(parts_);
    ::kill(-parts->id, SIGKILL);
    ::kill(parts->id, SIGKILL);  // it may have left the group
    int status = 0;
    ::waitpid(parts->id, &status, 0);
    if (WIFEXITED(status)) return "exited with status " + std::to_string(WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL) return "closed its output or was killed";
    return "died of signal " + std::to_string(WTERMSIG(status)) + " (" + ::strsignal(WTERMSIG(status)) + ")";
}

}  // namespace snake
