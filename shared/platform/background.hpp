// Work that blocks, such as a DNS lookup, done off the frame loop.
#pragma once

#include <future>
#include <thread>

namespace snake::view {

// Unlike that of std::async, the future can be dropped without waiting, which is how the player cancels.
// So `work` must own all that it uses.
template <class Work>
auto in_background(Work work) {
    std::packaged_task<std::invoke_result_t<Work>()> task{std::move(work)};
    auto result = task.get_future();
    std::thread{std::move(task)}.detach();
    return result;
}

template <class T>
bool is_ready(const std::future<T>& result) {
    return result.valid() && result.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace snake::view
