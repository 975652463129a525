// Opens a server to the internet by UPnP: asks the router to forward its ports, renews that, and undoes it.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "shared/net/port_mapping.hpp"

namespace snake {

// A thread of its own talks to the router, so only the destructor waits for it. That removes the mappings.
class PortMapper {
public:
    struct Request {
        Address server;   // where it listens
        bool tcp = true;  // as well as UDP
        // What a crash leaves behind lasts no longer than this. It is renewed, or tried again, at a quarter of it.
        std::chrono::seconds lease{1200};
    };

    // It sends nothing until `set_open(true)`. `on_change` is called on the mapper's thread with each new outcome.
    explicit PortMapper(Request request, std::function<void(const PortMapping&)> on_change = {});

    void set_open(bool open);
    [[nodiscard]] PortMapping status() const;

private:
    void run(const std::stop_token& stop);

    Request request_;
    std::function<void(const PortMapping&)> on_change_;
    mutable std::mutex mutex_;  // guards all below
    std::condition_variable_any wake_;
    PortMapping status_;
    bool changed_ = false;  // since the thread last looked
    std::jthread thread_;
};

}  // namespace snake
