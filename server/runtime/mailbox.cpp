#include "server/runtime/mailbox.hpp"

#include <array>
#include <utility>

namespace snake {

bool Mailbox::call(std::function<void()> task, Duration patience) {
    const auto job = std::make_shared<std::packaged_task<void()>>(std::move(task));
    std::future<void> done = job->get_future();
    {
        const std::scoped_lock lock{mutex_};
        jobs_.push_back(job);
    }
    waker_.wake();
    if (done.wait_for(patience) == std::future_status::timeout) {
        const std::scoped_lock lock{mutex_};
        if (std::erase(jobs_, job) > 0) return false;
    }
    done.get();
    return true;
}

void Mailbox::run_jobs() {
    for (const Job& job : take_jobs()) (*job)();
}

std::vector<Mailbox::Job> Mailbox::take_jobs() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(jobs_, {});
}

}  // namespace snake
