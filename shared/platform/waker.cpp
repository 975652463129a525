#include "shared/platform/waker.hpp"

#include "socket_headers.hpp"  // in the folder of this system

namespace snake {

void Waker::wait(const std::vector<int>& descriptors) const {
    std::vector watched{poll_for_input(descriptor())};
    for (const int other : descriptors) watched.push_back(poll_for_input(other));
    poll_sockets(watched, -1);
    reset();
}

}  // namespace snake
