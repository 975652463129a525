// Who is on the server: joining, resuming on a new connection, and leaving for any reason.
#pragma once

#include <map>

#include "server/core/connection_manager.hpp"
#include "server/core/room_manager.hpp"

namespace snake {

class Roster {
public:
    Roster(const ServerSettings& settings, Door& door, Lobby& lobby, Services& services, Counters& counters);

    // Seats, resumes or refuses the caller.
    void join(PeerId peer, const Join& join, Time now);

    // The connection is gone; the seat stays.
    void detach(PeerId peer, Time now);

    // Marks the silent as away, and frees the seats whose time is up.
    void check_presence(Room& room, Time now);

    // These two destroy the player. `why` ends the sentence "NAME left: ...".
    void remove(Player& player, std::string_view why);
    void dismiss(Player& player, const Refusal& refusal);

    void set_paused(Room& room, bool paused);
    void tell(const Room& room, const ServerMessage& message);

    // From now on newcomers get this refusal.
    void stop_admitting(Refusal refusal) { closed_ = std::move(refusal); }
    [[nodiscard]] bool admitting() const { return !closed_; }

    [[nodiscard]] Player* on(PeerId peer) const;
    [[nodiscard]] Player* find(PlayerId id) const;
    [[nodiscard]] std::size_t size() const { return by_token_.size(); }

private:
    [[nodiscard]] std::optional<Refusal> lack_of_space(Ip ip) const;
    void admit(PeerId peer, const Join& join, Time now);
    void attach(Player& player, PeerId peer, Time now);
    void hang_up(Player& player);
    void log(const Player& player, std::string_view what);

    const ServerSettings* settings_;
    Door* door_;
    Lobby* lobby_;
    Services* services_;
    Counters* counters_;

    std::uint64_t run_ = random_number();
    std::uint32_t last_id_ = 0;
    std::optional<Refusal> closed_;
    std::map<std::pair<PublicKey, Token>, Player*> by_token_;  // so a token works only with its own identity
    std::vector<Player*> by_peer_;
};

}  // namespace snake
