// The server's part under Agones: it tells the sidecar that it is ready, healthy, in use and done.
#pragma once

#include <thread>

#include "server/dedicated/dedicated_server.hpp"
#include "shared/platform/http/http.hpp"

namespace snake {

// From AGONES_SDK_HTTP_PORT; none if that is not set. Throws ConfigError if it is no port.
std::optional<Address> agones_sidecar();

// What to tell the sidecar, and when. The caller supplies the time and the requests.
class AgonesReporter {
public:
    using Send = std::function<std::optional<HttpReply>(const HttpRequest&)>;

    AgonesReporter(Send send, LogLine log, std::chrono::seconds empty_time)
        : send_{std::move(send)}, log_{std::move(log)}, empty_time_{empty_time} {}

    // One health beat, and what else is due. Returns false once the server has been used and then left empty.
    bool report(std::size_t players, Time now);
    void report_shutdown();

private:
    bool post(const std::string& path);
    void report_players(std::size_t players);
    [[nodiscard]] bool allocated_by_others() const;

    Send send_;
    LogLine log_;
    std::chrono::seconds empty_time_;
    bool answering_ = true;
    bool ready_ = false;
    bool allocated_ = false;
    std::optional<std::size_t> counted_;
    bool count_refused_ = false;
    Time needed_at_{};
};

// Reports on a thread of its own until it is destroyed, and then reports the shutdown.
std::jthread report_to_agones(Address sidecar, DedicatedServer& dedicated, std::chrono::seconds empty_time);

}  // namespace snake
