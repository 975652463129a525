#include "shared/platform/waker.hpp"

#include <poll.h>
#include <sys/eventfd.h>

namespace snake {

Waker::Waker() : event_{::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "cannot make an eventfd"} {}

void Waker::wake() const { ::eventfd_write(event_.number(), 1); }

void Waker::wait(const std::vector<int>& descriptors) const {
    std::vector<pollfd> watched{{.fd = event_.number(), .events = POLLIN}};
    for (const int descriptor : descriptors) watched.push_back({.fd = descriptor, .events = POLLIN});
    ::poll(watched.data(), watched.size(), -1);
    reset();
}

void Waker::reset() const {
    eventfd_t wakes = 0;
    ::eventfd_read(event_.number(), &wakes);
}

}  // namespace snake
