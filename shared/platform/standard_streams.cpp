// These poll first instead of setting O_NONBLOCK, which would also change the descriptor for the parent process.
#include "shared/platform/standard_streams.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

namespace snake {
namespace {

bool ready(int descriptor, short events) {
    pollfd watched{.fd = descriptor, .events = events};
    return ::poll(&watched, 1, 0) > 0;
}

}  // namespace

std::optional<std::string> read_ready_input() {
    if (!ready(STDIN_FILENO, POLLIN)) return "";
    std::string block(PIPE_BUF, '\0');
    const ssize_t size = ::read(STDIN_FILENO, block.data(), block.size());
    if (size <= 0) return std::nullopt;
    return block.substr(0, static_cast<std::size_t>(size));
}

std::optional<std::size_t> write_ready_output(std::string_view text) {
    std::size_t done = 0;
    while (done < text.size() && ready(STDOUT_FILENO, POLLOUT)) {
        // A pipe that polls as writable has room for PIPE_BUF bytes, and perhaps no more.
        const ssize_t size = ::write(STDOUT_FILENO, &text[done], std::min<std::size_t>(text.size() - done, PIPE_BUF));
        if (size < 0) return std::nullopt;
        done += static_cast<std::size_t>(size);
    }
    return done;
}

}  // namespace snake
