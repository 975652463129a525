// An Enquiry as a screen makes it: looks the server up, and uses and keeps its password and key as a game does.
#pragma once

#include "client/netcode/enquiry.hpp"
#include "client/view/stay/destination.hpp"

namespace snake::view {

class Fetch {
public:
    // `question` is a board, or the name of a replay.
    Fetch(Device& device, GameServer server, std::variant<AskScores, std::string> question);

    void update(Time now);

    // The first two are null until the answer is here.
    [[nodiscard]] const Scores* scores() const {
        return enquiry_ && enquiry_->scores() ? &*enquiry_->scores() : nullptr;
    }
    [[nodiscard]] const Bytes* replay() const { return enquiry_ ? enquiry_->replay() : nullptr; }

    [[nodiscard]] bool answered() const { return scores() != nullptr || replay() != nullptr; }
    [[nodiscard]] std::string public_url() const { return enquiry_ ? enquiry_->public_url() : ""; }
    [[nodiscard]] double progress() const { return enquiry_ ? enquiry_->progress() : 0; }
    [[nodiscard]] const std::optional<Ending>& failure() const { return failure_; }

private:
    Device* device_;
    GameServer server_;
    std::variant<AskScores, std::string> question_;
    std::future<std::vector<Route>> lookup_;
    std::vector<Route> routes_;
    std::unique_ptr<Enquiry> enquiry_;
    Time ask_at_;
    std::optional<Ending> failure_;
};

}  // namespace snake::view
