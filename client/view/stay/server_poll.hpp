// Asks a server about itself, or a network for its servers, and again every few seconds.
#pragma once

#include "client/view/device/device.hpp"

namespace snake::view {

class ServerPoll {
public:
    explicit ServerPoll(std::string address, ServerQuery::Kind kind = ServerQuery::Kind::one_server)
        : address_{std::move(address)}, kind_{kind} {}

    // It asks only from here. The answers so far stay until the new ones come.
    void update(const Device& device, Time now) {
        constexpr std::chrono::seconds interval{3};
        if (!pending_.valid() && (!answered_at_ || (now > *answered_at_ + interval && !device.hidden())))
            pending_ = device.platform().query_servers(address_, kind_);
        if (!is_ready(pending_)) return;
        answered_at_ = now;
        found_.clear();
        problem_.reset();
        try {
            found_ = pending_.get();
        } catch (const std::exception& error) {
            problem_ = sentence_of(error);
        }
    }

    [[nodiscard]] const std::string& address() const { return address_; }

    // Since the first answer, or the lack of one.
    [[nodiscard]] bool done() const { return answered_at_.has_value(); }
    [[nodiscard]] const std::vector<ServerListEntry>& found() const { return found_; }

    // Why it has found nothing.
    [[nodiscard]] const std::optional<Sentence>& problem() const { return problem_; }

private:
    std::string address_;
    ServerQuery::Kind kind_;
    std::future<std::vector<ServerListEntry>> pending_;
    std::optional<Time> answered_at_;
    std::vector<ServerListEntry> found_;
    std::optional<Sentence> problem_;
};

}  // namespace snake::view
