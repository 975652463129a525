// A program or a Battlesnake at a client's keyboard. The snake never waits for it.
#pragma once

#include "client/bot/contestant.hpp"
#include "client/bot/pilot.hpp"

namespace snake {

class PlayerPilot final : public Pilot {
public:
    // Taken off a step's interval to give the time-out. It covers the client's polling, and its clock running fast.
    static constexpr std::chrono::milliseconds margin{20};

    explicit PlayerPilot(std::unique_ptr<Contestant> contestant) : contestant_{std::move(contestant)} {}

    void poll(Client& client) override;
    void on_world(Client& client, std::span<const Event> events) override;
    void on_step(Client& client) override;
    void on_step_due(Client& client) override;
    void on_link(bool lost) override { contestant_->see_link(lost); }
    void finish(Client& client) override;

private:
    Position position_of(const Client& client);

    std::unique_ptr<Contestant> contestant_;
    std::optional<Tick> game_;                    // the start of the round that it is playing
    std::optional<std::uint32_t> life_;           // none between snakes
    std::pair<std::uint32_t, Step> asked_about_;  // a life and a step
    std::vector<Cell> unconfirmed_;
};

}  // namespace snake
