// This screen's stay in one room: looks the server up, connects, and keeps the profile's token and server key current.
#pragma once

#include "client/netcode/interpolation_buffer.hpp"
#include "client/profile/saved_session.hpp"
#include "client/view/stay/destination.hpp"
#include "client/view/stay/last_round.hpp"

namespace snake::view {

// A line of chat, or with no speaker a notice.
struct Remark {
    std::string text;
    std::string speaker{};
};

struct Speaker {
    std::string name;
    bool ignored = false;  // so their chat is hidden at this screen
};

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

    // True for the program's first stay if it was given an address. `destination` no longer says so.
    [[nodiscard]] bool from_command_line() const { return from_command_line_; }

    // How this screen opened the party, if it did.
    [[nodiscard]] const NewParty& opened() const { return opened_; }

    [[nodiscard]] bool answered() const { return client_ && client_->answered(); }
    [[nodiscard]] bool lost() const { return client_ && client_->state() == ConnectionState::lost; }
    [[nodiscard]] bool moving() const { return lost() && client_->moving(); }  // the server has said so
    [[nodiscard]] std::string why_lost() const;
    [[nodiscard]] const std::optional<Ending>& ending() const {
        return failure_ || !client_ ? failure_ : client_->ending();
    }

    // Both are null where there is none.
    [[nodiscard]] const RoomState* room() const { return client_ && client_->room() ? &*client_->room() : nullptr; }
    [[nodiscard]] const PartyState* party() const {
        return room() != nullptr && room()->party ? &*room()->party : nullptr;
    }

    // In a party's lobby, or in a room that waits for players or shows a podium.
    [[nodiscard]] bool waiting() const { return room() != nullptr && room()->waiting; }

    // True once the first world has come. Nothing below may be called before then.
    [[nodiscard]] bool entered() const { return frame_.world != nullptr; }
    [[nodiscard]] Client& client() const { return *client_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }

    // True once the first player has had a guard here.
    [[nodiscard]] bool guarded() const { return guarded_; }

    // True if a player here is the party's leader, or stands in for them.
    [[nodiscard]] bool leads() const { return party() != nullptr && client_->is_here(party()->in_charge()); }

    // The party's, or for a moment what the leader last chose, so that quick presses add up before the server answers.
    [[nodiscard]] const PartyOptions& options() const { return now_ < chosen_until_ ? chosen_ : party()->options; }
    void choose(const PartyOptions& options);

    // Those who belong to the room, in the order in which they came. A big screen is left out, as nobody waits for it.
    [[nodiscard]] std::vector<Member> people() const;

    // Asks to be a pad. A screen with no seat, or with several, still shows the board.
    void set_pad(bool pad);
    [[nodiscard]] bool is_pad() const { return role() == ScreenRole::pad && frame_.own && frame_.companions.empty(); }

    // The daily is played alone, whichever kind of server it is on.
    [[nodiscard]] bool plays_daily() const { return frame_.own && traits_of(frame_.world->setup.mode).dated; }
    [[nodiscard]] bool alone() const { return server().solo() || plays_daily(); }

    // `off` also where nobody else would hear.
    [[nodiscard]] ChatMode chat_mode() const { return alone() ? ChatMode::off : client_->welcome()->chat.mode; }
    std::vector<Remark> take_remarks() { return std::exchange(remarks_, {}); }

    // The latest to have chatted, and all who are ignored. Outside a party nothing else tells people's ids.
    [[nodiscard]] std::map<PlayerId, Speaker>& speakers() { return speakers_; }

private:
    void connect(const std::vector<Route>& routes, Time now);
    void remember_place();
    [[nodiscard]] Lineup as_set_here(Lineup lineup) const;

    void on_welcome(const Welcome& welcome, const PublicKey& server_key) override;
    void on_keyframe(const World& world) override;
    void on_tick(const World& world, const Delta& delta) override;
    void on_connection_state(ConnectionState state) override;
    void on_chat(const Chat& chat) override;
    void on_notice(const Notice& notice) override;

    Device* device_;
    Destination destination_;
    NewParty opened_;
    bool from_command_line_ = false;
    std::future<std::vector<Route>> lookup_;
    std::optional<Ending> failure_;
    std::optional<SavedSession> saved_;
    InterpolationBuffer interpolation_;
    RoundRecorder recorder_{*device_, !destination_.past_day};
    std::unique_ptr<Client> client_;
    Frame frame_;
    bool guarded_ = false;
    Time now_;
    PartyOptions chosen_;
    Time chosen_until_;
    std::map<PlayerId, Speaker> speakers_;
    std::vector<Remark> remarks_;
};

}  // namespace snake::view
