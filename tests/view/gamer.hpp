// A person at the whole App, without a window: works it by keys, pad or finger, and reads its pictures.
#pragma once

#include "client/view/screens/room.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/view/fixtures.hpp"
#include "tests/view/venue.hpp"

namespace snake::view {

inline constexpr Address any_free_port{loopback_ip, 0};

inline Surface phone_surface(Point size = {360, 640}) { return surface_of(size * 3, 3, true); }

// A first player, and others with these names and controllers.
inline Lineup lineup_with(const std::vector<std::pair<std::string, Controller>>& others) {
    Lineup lineup;
    for (std::size_t index = 0; index < others.size(); ++index)
        lineup.players.at(index + 1) = {others[index].first, {}, word_for(others[index].second)};
    return lineup;
}

class Gamer {
public:
    // An empty name makes a newcomer. With the address of a `home` server, the game is that server's page.
    explicit Gamer(Venue& at, const std::string& name = "player", Surface shown_on = surface_of({1280, 720}),
                   const std::string& home = "");

    // A letter is also the key in that place of a US keyboard.
    void press(std::initializer_list<std::string> keys, int pad = 0);
    void enter(const std::string& text);

    // Waits for a row or button of that label, scrolling to it if need be, and taps or clicks it.
    void choose(const std::string& label);

    // The same, but only to learn where it is.
    Hotspot reach(const std::string& label);

    // Types into the field of that label, and presses Enter.
    void fill_in(const std::string& label, const std::string& text);

    // Spaces, line breaks and direction marks do not count.
    [[nodiscard]] bool sees(const std::string& words) const;

    // Every Gamer's game runs on meanwhile.
    void await(const std::function<bool()>& condition);
    void await_text(const std::string& words);
    void await_log(const std::string& words);
    void frame(Time now);
    void frame() { frame(venue.now()); }

    // Hosts a game, and returns what Copy gives.
    std::string host();

    // From the lobby, and back to it.
    std::string invite();
    void join(const std::string& address);

    // Nothing is drawn off the screen, no two lines of text collide, and every row suits a thumb.
    void check_layout() const;

    Venue& venue;
    SimulatedLink& link = venue.add_link();
    TempFolder folder;
    Profile profile{{folder.path(), folder.path()}};
    Surface surface;
    std::string log;
    std::string clipboard;
    std::optional<std::string> server_failure;
    bool has_page = true;
    std::optional<std::string> known_link;       // as on a page that was opened as localhost
    std::shared_ptr<const Catalogue> catalogue;  // in place of the setting's
    std::string cut_text;                        // of the picture
    Picture picture;
    App app;

    Gamer(const Gamer&) = delete;
    Gamer& operator=(const Gamer&) = delete;
    ~Gamer();

private:
    Platform platform(const std::string& home);
};

}  // namespace snake::view
