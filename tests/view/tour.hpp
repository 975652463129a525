// A walk through every screen of the game in one language.
#pragma once

#include "tests/view/gamer.hpp"

namespace snake::view {

struct Tour {
    std::shared_ptr<const Catalogue> catalogue;
    Surface surface;     // the players'
    Surface television;  // the big screen's

    // Called with each picture that the tour stops at.
    std::function<void(const std::string& screen, const Gamer&)> look;

    void menus() const;
    void alone() const;
    void refusals() const;
    void party() const;
};

}  // namespace snake::view
