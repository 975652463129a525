// Work on a thread of its own.
#pragma once

#include <future>
#include <thread>

namespace snake {

// Unlike that of std::async, this future can be dropped without waiting. So `work` must own all that it uses.
template <class Work>
auto in_background(Work work) {
    std::packaged_task<std::invoke_result_t<Work>()> task{std::move(work)};
    auto result = task.get_future();
    std::thread{std::move(task)}.detach();
    return result;
}

}  // namespace snake
