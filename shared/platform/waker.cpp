#include "shared/platform/waker.hpp"

#include "socket_headers.hpp"  // in the folder of this system

namespace snake {

void Waker::wait(const std::vector<int>& descriptors, std::optional<std::chrono::milliseconds> most) const {
    std::vector watched{poll_for_input(descriptor())};
    for (const int other : descriptors) watched.push_back(poll_for_input(other));
    poll_sockets(watched, most ? static_cast<int>(most->count()) : -1);
    reset();
}

}  // namespace snake
