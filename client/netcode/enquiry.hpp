// Fetches a board or a replay over the game's own connection, so the password and the bans hold. It joins no room.
#pragma once

#include "client/netcode/client_session.hpp"

namespace snake {

class Enquiry {
public:
    // Without any answer. A part of a replay takes a third of this at 64 kbit/s.
    static constexpr Duration patience = std::chrono::seconds{12};

    // `question` is a board, or the name of a replay.
    Enquiry(JoinOptions options, const std::vector<Route>& routes, std::variant<AskScores, std::string> question,
            Time now);
    Enquiry(const Enquiry&) = delete;
    Enquiry& operator=(const Enquiry&) = delete;
    ~Enquiry() { session_.leave({}); }

    // Call it every frame, until there is an answer or a failure.
    void advance(Time now);

    [[nodiscard]] const std::optional<Scores>& scores() const { return scores_; }

    // Null until it is whole.
    [[nodiscard]] const Bytes* replay() const { return size_ == replay_.size() ? &replay_ : nullptr; }
    [[nodiscard]] double progress() const;

    [[nodiscard]] std::optional<Ending> failure() const;

    // Once it has been proven.
    [[nodiscard]] const std::optional<PublicKey>& server_key() const { return session_.options().known_key; }

    // See Welcome::public_url.
    [[nodiscard]] const std::string& public_url() const { return public_url_; }

private:
    void receive(const ServerMessage& message);
    void receive_part(const ReplayPart& part);
    void fail(Notice why) { session_.leave({Ending::Kind::failed, std::move(why)}); }

    std::variant<AskScores, std::string> question_;
    NetworkStats stats_;
    ClientSession session_;
    Time now_;
    std::optional<Time> ask_at_;
    std::optional<Time> heard_at_;  // once it has been let in
    Time next_input_;
    std::uint32_t inputs_ = 0;
    std::string public_url_;
    std::optional<Scores> scores_;
    Bytes replay_;
    std::optional<std::size_t> size_;
};

}  // namespace snake
