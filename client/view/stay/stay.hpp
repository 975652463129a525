// This screen's stay in one room: looks the server up, connects each player here, and keeps the profile's token and
// server key current.
#pragma once

#include <list>
#include <set>

#include "client/view/stay/destination.hpp"
#include "client/view/stay/last_round.hpp"

namespace snake::view {

// Fills in the frame's colours. A seat that repeats another's gets a number past `colour_count`, and so its own
// pattern.
void dress(Frame& frame, const std::function<std::optional<ColourId>(SeatId)>& colour_of);

class Stay : ClientListener {
public:
    Stay(Device& device, Destination destination);
    Stay(const Stay&) = delete;
    Stay& operator=(const Stay&) = delete;

    // Gives the seat up.
    ~Stay() override;

    void update(Time now);

    // As it is now, so that going there again leads to the same party with the same players.
    [[nodiscard]] const Destination& destination() const { return destination_; }
    [[nodiscard]] const GameServer& server() const { return destination_.server; }
    [[nodiscard]] ScreenRole role() const { return destination_.role; }

    // That of the party, if this screen opened it.
    [[nodiscard]] const std::string& note() const { return opened_.note; }
    [[nodiscard]] bool skips_lobby() const { return opened_.skips_lobby; }

    // True from the first world on. `client` and `frame` need that.
    [[nodiscard]] bool entered() const { return frame_.world != nullptr; }
    [[nodiscard]] Client& client() const { return *client_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] bool answered() const { return client_ && client_->answered(); }
    [[nodiscard]] bool lost() const { return client_ && client_->state() == ConnectionState::lost; }

    // Those who are new join at the next update, and those who are missing leave.
    void set_companions(std::vector<Companion> companions) { destination_.companions = std::move(companions); }

    // A screen with no seat, or with several, shows the board regardless.
    void set_pad(bool pad);
    [[nodiscard]] bool is_pad() const { return role() == ScreenRole::pad && frame_.own && frame_.companions.empty(); }

    // `off` also in solo play, where nobody else would hear.
    [[nodiscard]] ChatMode chat_mode() const {
        return server().solo() || !client_ || !client_->welcome() ? ChatMode::off : client_->welcome()->chat;
    }

    void steer_companion(const Companion& player, Direction direction);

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

    Device* device_;
    Destination destination_;
    NewParty opened_;
    std::future<std::vector<Route>> lookup_;
    std::optional<Ending> failure_;
    std::optional<SavedSession> saved_;
    InterpolationBuffer interpolation_;
    RoundRecorder recorder_{device_->visit().last_round};
    std::unique_ptr<Client> client_;
    std::vector<Route> routes_;
    Token token_ = random_bytes<Token>();  // every player here joins by it, so a restart brings them all back
    std::list<CompanionSession> companions_;
    std::vector<std::string> names_here_;
    std::set<std::string> ignored_;
    std::deque<std::string> speakers_;
    decltype(ClientSettings::colours) asked_colours_ = device_->settings().colours;
    Frame frame_;
    std::vector<Chat> chat_;
    std::optional<Scores> scores_;
    std::optional<Place> remembered_;
};

}  // namespace snake::view
