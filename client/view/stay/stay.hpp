// This screen's stay in one room: looks the server up, connects each player here, and keeps the profile's token and
// server key current.
#pragma once

#include <list>
#include <set>

#include "client/profile/saved_session.hpp"
#include "client/view/stay/companion.hpp"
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
    std::vector<Companion> companions{};
    std::optional<PartyOptions> new_party{};  // to open, in place of `room`
    LinkView view = LinkView::board;          // a big screen is a spectator
    bool skips_lobby = false;                 // the first match starts once all the companions are in
    std::string note{};                       // for the lobby to show

    // Nobody plays but those at this screen.
    [[nodiscard]] bool solo() const { return local && !local->status; }
    [[nodiscard]] bool hosted() const { return local && local->status; }
};

// HOST:PORT and any path, as the player's history knows the server. Throws as parse_address does.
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

    // The first player's. Null until the server's address is known.
    [[nodiscard]] Client* client() { return client_.get(); }

    // Those who are new join at the next update, and those who are missing leave.
    void set_companions(std::vector<Companion> companions) { destination_.companions = std::move(companions); }

    // A screen with no seat, or with several, shows the board regardless.
    void set_pad(bool pad);
    [[nodiscard]] bool is_pad() const {
        return destination_.view == LinkView::pad && frame_.own && frame_.companions.empty();
    }

    // True the first time. Keys or a pad that are new to this game may be a new player's.
    bool note_controller(const Controller& controller);

    // `off` also in solo play, where nobody else would hear.
    [[nodiscard]] ChatMode chat_mode() const {
        return destination_.solo() || !client_ || !client_->welcome() ? ChatMode::off : client_->welcome()->chat;
    }

    // False for a key that is no companion's.
    bool steer_companion(const KeyPress& key);

    // Both are null where there is none.
    [[nodiscard]] const RoomState* room() const { return client_ && client_->room() ? &*client_->room() : nullptr; }
    [[nodiscard]] const PartyState* party() const {
        return room() != nullptr && room()->party ? &*room()->party : nullptr;
    }

    // Once there is one, with the party's code as it is now.
    [[nodiscard]] Welcome present_welcome() const;

    // In a party's lobby, or in a room that waits for players or shows a podium.
    [[nodiscard]] bool waiting() const { return room() != nullptr && room()->waiting; }

    // The names of the players at this screen, as the server gave them.
    [[nodiscard]] const std::vector<std::string>& names_here() const { return names_here_; }
    [[nodiscard]] bool is_here(const std::string& name) const { return std::ranges::count(names_here_, name) > 0; }
    [[nodiscard]] bool leads() const;

    // Whose chat is hidden at this screen, by name.
    [[nodiscard]] std::set<std::string>& ignored() { return ignored_; }

    // The latest to have chatted, some of whom may be spectators, whom the world does not list.
    [[nodiscard]] const std::deque<std::string>& speakers() const { return speakers_; }

    // As of the last update; null while there is no world to show.
    [[nodiscard]] const Frame* frame() const { return frame_.world != nullptr ? &frame_ : nullptr; }
    [[nodiscard]] const std::optional<Ending>& ending() const {
        return failure_ || !client_ ? failure_ : client_->ending();
    }
    [[nodiscard]] const std::optional<Scores>& scores() const { return scores_; }
    std::vector<Chat> take_chat() { return std::exchange(chat_, {}); }

private:
    struct Place {
        Welcome welcome;
        std::vector<Companion> companions;

        bool operator==(const Place&) const = default;
    };

    void remember_place();
    void connect(std::vector<Route> routes, Time now);
    [[nodiscard]] JoinOptions join_options(const KeyPair& identity, const std::string& name, std::size_t player) const;
    void seat_companions(Time now);
    void update_companions(Time now);
    void ask_for_colours();

    void on_welcome(const Welcome& welcome, const PublicKey& server_key) override;
    void on_keyframe(const World& world) override;
    void on_tick(const World& world, const Delta& delta) override;
    void on_connection_state(ConnectionState state) override;
    void on_chat(const Chat& chat) override;
    void on_scores(const Scores& scores) override { scores_ = scores; }

    App* app_;
    Destination destination_;
    std::future<std::vector<Route>> lookup_;
    std::optional<Ending> failure_;
    std::optional<SavedSession> saved_;
    InterpolationBuffer interpolation_;
    RoundRecorder recorder_{app_->visit().last_round};
    std::vector<Controller> controllers_;
    std::unique_ptr<Client> client_;
    std::vector<Route> routes_;
    Token token_ = random_bytes<Token>();  // every player here joins by it, so a restart brings them all back
    std::list<CompanionSession> companions_;
    std::vector<std::string> names_here_;
    std::set<std::string> ignored_;
    std::deque<std::string> speakers_;
    decltype(ClientSettings::colours) asked_colours_ = app_->settings().colours;
    Frame frame_;
    std::vector<Chat> chat_;
    std::optional<Scores> scores_;
    std::optional<Place> remembered_;
};

}  // namespace snake::view
