// Plays the sound effects, several at once.
#pragma once

#include <memory>

#include "client/view/sound/synth.hpp"

namespace snake::view {

class Loudspeaker {
public:
    Loudspeaker();
    ~Loudspeaker();

    // False without an audio device. Playing then does nothing.
    [[nodiscard]] bool works() const { return parts_ != nullptr; }

    // Plays one of the sound's variants, picked at random.
    void play(Sound sound, int volume_percent);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace snake::view
