#include "client/desktop/speaker.hpp"

#include <al.h>
#include <alc.h>

#include <algorithm>

#include "client/desktop/native.hpp"
#include "shared/game/rng.hpp"
#include "shared/protocol/keys.hpp"

namespace snake::view {

struct Loudspeaker::Parts {
    explicit Parts(ALCdevice* opened) : device{opened}, context{alcCreateContext(opened, nullptr)} {
        alcMakeContextCurrent(context);
        alGenSources(static_cast<ALsizei>(voices.size()), voices.data());
        for (auto& variants : buffers) alGenBuffers(sound_variants, variants.data());
    }
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;

    ~Parts() {
        alDeleteSources(static_cast<ALsizei>(voices.size()), voices.data());
        for (const auto& variants : buffers) alDeleteBuffers(sound_variants, variants.data());
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context);
        alcCloseDevice(device);
    }

    ALCdevice* device;
    ALCcontext* context;
    std::array<std::array<ALuint, sound_variants>, all_sounds.size()> buffers{};
    std::array<ALuint, 12> voices{};  // more than the headroom lets play at once
    Rng rng{random_number()};
};

Loudspeaker::Loudspeaker() {
    silently([this] {  // without a device, ALSA and OpenAL each complain at length
        if (ALCdevice* device = alcOpenDevice(nullptr)) parts_ = std::make_unique<Parts>(device);
        if (parts_ && parts_->context == nullptr) parts_.reset();
    });
    if (!works()) return;
    for (const Sound sound : all_sounds) {
        int variant = 0;
        for (const ALuint buffer : parts_->buffers[static_cast<std::size_t>(sound)]) {
            const std::vector<std::int16_t> samples = synthesise(sound, variant++);
            alBufferData(buffer, AL_FORMAT_MONO16, samples.data(),
                         static_cast<ALsizei>(samples.size() * sizeof(std::int16_t)), sample_rate);
        }
    }
}

Loudspeaker::~Loudspeaker() = default;

void Loudspeaker::play(Sound sound, int volume_percent) {
    if (!works() || volume_percent == 0) return;
    const auto idle = std::ranges::find_if(parts_->voices, [](ALuint voice) {
        ALint state = 0;
        alGetSourcei(voice, AL_SOURCE_STATE, &state);
        return state != AL_PLAYING;
    });
    if (idle == parts_->voices.end()) return;
    const auto variant = static_cast<std::size_t>(parts_->rng.below(sound_variants));
    alSourcei(*idle, AL_BUFFER, static_cast<ALint>(parts_->buffers[static_cast<std::size_t>(sound)][variant]));
    alSourcef(*idle, AL_GAIN, static_cast<float>(volume_percent * volume_percent) / 10'000);  // the ear is not linear
    alSourcePlay(*idle);
}

}  // namespace snake::view
