// Teaches in play: one short hint the first time that a thing matters to the player, and never again.
#pragma once

#include "client/netcode/frame.hpp"
#include "client/view/hud/layout.hpp"
#include "client/view/ui/app.hpp"

namespace snake::view {

class Hints {
public:
    explicit Hints(App& app) : app_{&app} {}
    Hints(const Hints&) = delete;
    Hints& operator=(const Hints&) = delete;
    ~Hints() { save(); }

    // `elapsed` is the time for which the player has had the game in view.
    void advance(const Frame& frame, Duration elapsed);

    // Beside the board or under it, so never over a snake. It takes its room from the scoreboard and the feed.
    void draw(Canvas& canvas, GameLayout& layout) const;

private:
    struct Hint {
        std::string topic;  // as the profile names it
        std::string text;
        Sprite picture;
    };

    // The most urgent first.
    [[nodiscard]] std::vector<Hint> that_matter(const Frame& frame, const Snake& own) const;
    [[nodiscard]] std::string steering() const;
    void save();

    App* app_;
    std::optional<Hint> shown_;
    Duration shown_for_{};
    std::set<std::string> unsaved_;
};

}  // namespace snake::view
