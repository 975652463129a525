// Asks a server about itself, or a network for its servers, and again every few seconds.
#pragma once

#include "client/view/device/device.hpp"

namespace snake::view {

class ServerPoll {
public:
    explicit ServerPoll(std::string asked, ServerQuery::Kind kind = ServerQuery::Kind::one_server)
        : address{std::move(asked)}, kind_{kind} {}

    // Nothing is asked until this is called. The last answer stays until the next one comes.
    void update(const Device& device, Time now) {
        constexpr std::chrono::seconds interval{3};
        if (!pending_.valid() && (!answered_at_ || (now > *answered_at_ + interval && !device.hidden())))
            pending_ = device.platform().query_servers(address, kind_);
        if (!is_ready(pending_)) return;
        answered_at_ = now;
        found.clear();
        problem.reset();
        try {
            found = pending_.get();
        } catch (const std::exception& error) {
            problem = sentence_of(error);
        }
    }

    // True once the first query has ended, with or without an answer.
    [[nodiscard]] bool done() const { return answered_at_.has_value(); }

    std::string address;
    std::vector<ServerListEntry> found;
    std::optional<Sentence> problem;  // why it has found nothing

private:
    ServerQuery::Kind kind_;
    std::future<std::vector<ServerListEntry>> pending_;
    std::optional<Time> answered_at_;
};

}  // namespace snake::view
