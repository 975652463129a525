// One session in one room: looks the server up, connects, and keeps the profile's token and server key current.
#pragma once

#include "client/netcode/interpolation_buffer.hpp"
#include "client/profile/saved_session.hpp"
#include "client/view/ui/app.hpp"

namespace snake::view {

struct Destination {
    std::string address;  // as typed
    std::string room{};
    std::string name{};  // from a link, in place of the saved one
    std::string password{};
    bool spectate = false;
    std::optional<LocalServer> local{};  // for solo play and hosting
    bool from_command_line = false;      // so a failure to get in ends the program

    [[nodiscard]] bool solo() const { return local && !local->status; }
};

// HOST:PORT, as the player's history knows the server. Throws as parse_address does.
std::string canonical_address(const std::string& typed);

class OnlineGame : ClientListener {
public:
    OnlineGame(App& app, Destination destination);
    OnlineGame(const OnlineGame&) = delete;
    OnlineGame& operator=(const OnlineGame&) = delete;

    // Gives the seat up.
    ~OnlineGame() override;

    void update(Time now);

    [[nodiscard]] const Destination& destination() const { return destination_; }

    // Null until the server's address is known.
    [[nodiscard]] Client* client() { return client_.get(); }

    // As of the last update; null while there is no world to show.
    [[nodiscard]] const Frame* frame() const { return frame_; }
    [[nodiscard]] const std::optional<Ending>& ending() const {
        return failure_ || !client_ ? failure_ : client_->ending();
    }
    [[nodiscard]] const std::optional<Scores>& scores() const { return scores_; }
    std::vector<Chat> take_chat() { return std::exchange(chat_, {}); }

private:
    void connect(const std::vector<Route>& routes, Time now);

    void on_welcome(const Welcome& welcome, const PublicKey& server_key) override;
    void on_keyframe(const World& world) override { interpolation_.on_keyframe(world); }
    void on_tick(const World& /*world*/, const Delta& delta) override { interpolation_.on_tick(delta); }
    void on_connection_state(ConnectionState state) override;
    void on_chat(const Chat& chat) override { chat_.push_back(chat); }
    void on_scores(const Scores& scores) override { scores_ = scores; }

    App* app_;
    Destination destination_;
    std::future<std::vector<Route>> lookup_;
    std::optional<Ending> failure_;
    std::optional<SavedSession> saved_;
    InterpolationBuffer interpolation_;
    std::unique_ptr<Client> client_;
    const Frame* frame_ = nullptr;
    std::vector<Chat> chat_;
    std::optional<Scores> scores_;
    bool remembered_ = false;  // by the browser, for a reload
};

}  // namespace snake::view
