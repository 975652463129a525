// How other threads get work done on the game thread, between its ticks.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "shared/base/time.hpp"
#include "shared/platform/waker.hpp"

namespace snake {

class Mailbox {
public:
    // From any other thread. Returns once the task has run, and throws what it threw. Returns false if it was not
    // begun in time; then it never will be, so a task may refer to its caller's variables.
    bool call(std::function<void()> task, Duration patience);

    // From any thread: ends the wait in progress, or else the next one.
    void wake() const { waker_.wake(); }

    // From the game thread. The wait also ends on a call.
    void wait_for_input(const std::vector<int>& descriptors) const { waker_.wait(descriptors); }
    void run_jobs();

private:
    using Job = std::shared_ptr<std::packaged_task<void()>>;

    std::vector<Job> take_jobs();

    Waker waker_;
    std::mutex mutex_;
    std::vector<Job> jobs_;
};

}  // namespace snake
