// Tells a screen reader what happens in a room, once each, whichever screen lies on top.
#pragma once

#include "client/view/stay/stay.hpp"

namespace snake::view {

class Announcer {
public:
    Announcer(const Device& device, const Stay& stay) : device_{&device}, stay_{&stay} {}

    // Once for each of the stay's frames.
    void update();

private:
    void tell_events() const;
    void tell_arrivals();
    void tell_result(const RoundResult& result) const;

    const Device* device_;
    const Stay* stay_;
    std::optional<PlayerId> newest_;  // of the party's people

    // The rounds whose goal and whose result were told last, by when they began.
    std::optional<Tick> begun_;
    std::optional<Tick> ended_;
    bool waiting_ = true;
    bool lost_ = false;
};

}  // namespace snake::view
