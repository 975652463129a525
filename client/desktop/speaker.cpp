#include "client/desktop/speaker.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/System/Err.hpp>
#include <algorithm>
#include <sstream>

#include "shared/game/rng.hpp"
#include "shared/protocol/keys.hpp"

namespace snake::view {
namespace {

// Without a device, ALSA, OpenAL and SFML each complain at length. While this lives, nothing of that is printed.
class SilencedErrors {
public:
    SilencedErrors() : errors_{::dup(STDERR_FILENO)}, sfml_errors_{sf::err().rdbuf(complaints_.rdbuf())} {
        const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
        ::dup2(nowhere, STDERR_FILENO);
        ::close(nowhere);
    }
    SilencedErrors(const SilencedErrors&) = delete;
    SilencedErrors& operator=(const SilencedErrors&) = delete;
    ~SilencedErrors() {
        sf::err().rdbuf(sfml_errors_);
        ::dup2(errors_, STDERR_FILENO);
        ::close(errors_);
    }

    [[nodiscard]] bool sfml_complained() const { return !complaints_.view().empty(); }

private:
    std::ostringstream complaints_;
    int errors_;
    std::streambuf* sfml_errors_;
};

}  // namespace

struct Speaker::Parts {
    std::array<std::array<sf::SoundBuffer, sound_variants>, all_sounds.size()> buffers;
    std::array<sf::Sound, 12> voices;  // more than the headroom lets play at once
    Rng rng{random_number()};
};

Speaker::Speaker() {
    const SilencedErrors silenced;
    parts_ = std::make_unique<Parts>();
    if (silenced.sfml_complained()) {
        parts_.reset();
        return;
    }
    for (const Sound sound : all_sounds) {
        int variant = 0;
        for (sf::SoundBuffer& buffer : parts_->buffers[static_cast<std::size_t>(sound)]) {
            const std::vector<std::int16_t> samples = synthesise(sound, variant++);
            buffer.loadFromSamples(samples.data(), samples.size(), 1, sample_rate);
        }
    }
}

Speaker::~Speaker() = default;

void Speaker::play(Sound sound, int volume_percent) {
    if (!works() || volume_percent == 0) return;
    const auto idle = std::ranges::find(parts_->voices, sf::Sound::Stopped, &sf::Sound::getStatus);
    if (idle == parts_->voices.end()) return;
    sf::Sound& voice = *idle;
    voice.setBuffer(
        parts_->buffers[static_cast<std::size_t>(sound)][static_cast<std::size_t>(parts_->rng.below(sound_variants))]);
    voice.setVolume(static_cast<float>(volume_percent * volume_percent) / 100);  // the ear is not linear
    voice.play();
}

}  // namespace snake::view
