// The player's machine as the view knows it: their profile, what the platform can do, and what this visit has learnt.
#pragma once

#include <deque>
#include <map>

#include "client/profile/profile.hpp"
#include "client/view/device/platform.hpp"
#include "shared/game/keyframe.hpp"

namespace snake::view {

// A round, or as much of it as came after the last keyframe.
struct Footage {
    Keyframe start;
    Bytes deltas{};  // encoded, one for each of `ticks`
    Ticks ticks{};
    std::string player{};
};

// What lasts until the program ends or the tab closes. The page carries the first four across a reload.
struct Visit {
    std::string fragment{};  // of the link to the room that the player is in, or last was; empty on the title
    bool spectate = false;
    std::map<std::string, std::string> passwords{};  // that servers have taken, by address
    std::string name{};                              // from the command line or a link, in place of the saved one
    std::string party_password{};                    // of the parties hosted here
    std::optional<Footage> last_round{};
};

class Device {
public:
    Device(Profile& profile, Platform platform) : profile_{&profile}, platform_{std::move(platform)} { speak(); }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() { use_catalogue(nullptr); }

    [[nodiscard]] const Platform& platform() const { return platform_; }
    [[nodiscard]] Visit& visit() { return visit_; }
    [[nodiscard]] Profile& profile() { return *profile_; }
    [[nodiscard]] const ClientSettings& settings() const { return profile_->settings(); }

    template <class T>
    void set(T ClientSettings::* setting, const T& value) {
        profile_->change_settings([&](ClientSettings& settings) { settings.*setting = value; });
    }

    [[nodiscard]] const std::string& player_name() const { return visit_.name.empty() ? settings().name : visit_.name; }

    // Saves the name, and uses it from now on in place of the visit's.
    void rename(const std::string& name);

    // A key's name from the bindings, as the player's own keyboard or pad labels it.
    [[nodiscard]] std::string key_label(const std::string& name) const;

    // Shows a sentence for a while, announces it, and logs its English.
    void notify(const Sentence& sentence);
    void notify(const char* english, std::vector<Placeholder> placeholders = {}) {
        notify({english, std::move(placeholders)});
    }

    // Has a screen reader say it, if the platform can.
    void announce(const std::string& text) const {
        if (platform_.announce && !text.empty()) platform_.announce(text);
    }

    // Puts it on the clipboard, and says so.
    void copy(const std::string& text);

    // The tab or the window is out of sight.
    [[nodiscard]] bool hidden() const { return hidden_; }

protected:
    // Makes `tr` use this player's language.
    void speak() const { use_catalogue(platform_.catalogue ? platform_.catalogue(settings().language) : nullptr); }
    void set_hidden(bool hidden) { hidden_ = hidden; }
    void advance_notices(Duration elapsed);

    // The one to show now; empty for none.
    [[nodiscard]] std::string notice() const { return notices_.empty() ? "" : notices_.front(); }

private:
    Profile* profile_;
    Platform platform_;
    Visit visit_;
    std::deque<std::string> notices_;
    Duration notice_shown_for_{};
    bool hidden_ = false;
};

}  // namespace snake::view
