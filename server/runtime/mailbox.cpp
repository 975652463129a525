#include "server/runtime/mailbox.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <utility>

namespace snake {

Mailbox::Mailbox() : bell_{::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "cannot start the game thread"} {}

bool Mailbox::call(std::function<void()> task, Duration patience) {
    const auto job = std::make_shared<std::packaged_task<void()>>(std::move(task));
    std::future<void> done = job->get_future();
    {
        const std::scoped_lock lock{mutex_};
        jobs_.push_back(job);
    }
    ring();
    if (done.wait_for(patience) == std::future_status::timeout) {
        const std::scoped_lock lock{mutex_};
        if (std::erase(jobs_, job) > 0) return false;
    }
    done.get();
    return true;
}

void Mailbox::ring() const { ::eventfd_write(bell_.number(), 1); }

void Mailbox::wait_for_input(int descriptor) const {
    std::array watched{pollfd{.fd = bell_.number(), .events = POLLIN}, pollfd{.fd = descriptor, .events = POLLIN}};
    ::poll(watched.data(), watched.size(), -1);
    eventfd_t rings = 0;
    ::eventfd_read(bell_.number(), &rings);
}

void Mailbox::run_jobs() {
    for (const Job& job : take_jobs()) (*job)();
}

std::vector<Mailbox::Job> Mailbox::take_jobs() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(jobs_, {});
}

}  // namespace snake
