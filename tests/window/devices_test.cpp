// Gamepads, as SDL's virtual joysticks, and the order in which text is drawn.
#include <SDL.h>
#include <doctest/doctest.h>

#include "client/desktop/bidi.hpp"
#include "client/desktop/gamepads.hpp"
#include "shared/base/text.hpp"

namespace snake::view {
namespace {

class VirtualPad {
public:
    // `mapping` is as in SDL's table of gamepads, where a device must stand before it is plugged in.
    explicit VirtualPad(const std::string& mapping) {
        if (!mapping.empty()) {
            const int index = attach();
            std::array<char, 33> guid{};
            SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(index), guid.data(), guid.size());
            std::fill_n(guid.begin() + 4, 4, '0');  // the table leaves out the checksum of the device's name
            SDL_GameControllerAddMapping((std::string{guid.data()} + ",pad," + mapping).c_str());
            SDL_JoystickDetachVirtual(index);
        }
        stick_ = SDL_JoystickOpen(attach());
        REQUIRE(stick_ != nullptr);
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;
    ~VirtualPad() {
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(stick_))
                SDL_JoystickDetachVirtual(index);
        }
        SDL_JoystickClose(stick_);
    }

    void hold(int button) { SDL_JoystickSetVirtualButton(stick_, button, 1); }
    void tilt(std::int16_t x) { SDL_JoystickSetVirtualAxis(stick_, 0, x); }

private:
    static int attach() { return SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_FLIGHT_STICK, 2, 16, 1); }

    SDL_Joystick* stick_;
};

std::string names_of(const std::vector<KeyPress>& keys) {
    std::string names;
    for (const KeyPress& key : keys) names += key.name;
    return names;
}

constexpr const char* odd_layout = "start:b9,righttrigger:b7,dpup:b13,a:b1,leftx:a0,lefty:a1";

}  // namespace

TEST_CASE("a pad's buttons are named by the standard layout, whatever their numbers") {
    Gamepads pads;
    VirtualPad pad{odd_layout};
    CHECK(pads.poll().empty());
    pad.hold(7);
    const std::vector<KeyPress> trigger = pads.poll();
    REQUIRE(names_of(trigger) == "PadRT");
    CHECK(trigger[0].number == "Pad7");
    pad.hold(9);
    CHECK(names_of(pads.poll()) == "PadStart");
    pad.hold(13);
    CHECK(names_of(pads.poll()) == "PadUp");
    pad.tilt(-30'000);
    CHECK(names_of(pads.poll()) == "PadLeft");
    pad.tilt(-17'000);
    CHECK(pads.poll().empty());
    pad.tilt(-30'000);
    CHECK(pads.poll().empty());  // a trembling stick presses once
}

TEST_CASE("pads come and go, and are told apart") {
    Gamepads pads;
    VirtualPad first{odd_layout};
    for (int plugged = 0; plugged < 2; ++plugged) {
        VirtualPad second{odd_layout};
        pads.poll();
        first.hold(plugged == 0 ? 1 : 9);
        second.hold(1);
        const std::vector<KeyPress> keys = pads.poll();
        REQUIRE(keys.size() == 2);
        CHECK(keys[0].pad != keys[1].pad);
    }
}

TEST_CASE("a device that is no gamepad does not steer") {
    Gamepads pads;
    VirtualPad stick{""};
    pads.poll();
    stick.tilt(-30'000);
    stick.hold(0);
    CHECK(pads.poll().empty());
}

TEST_CASE("Hebrew runs from the right, Arabic joins, and neither moves the words around it") {
    CHECK(visual_order("שלום") == U"\u05DD\u05D5\u05DC\u05E9");
    CHECK(visual_order("علي") == U"\uFEF2\uFEE0\uFECB");
    CHECK(visual_order(isolate("אב") + ": 12 " + isolate("גד") + " wins") == U"\u05D1\u05D0: 12 \u05D3\u05D2 wins");
    CHECK(visual_order("👩\u200D🚀🐍") == U"👩🚀🐍");
}

}  // namespace snake::view
