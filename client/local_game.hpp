// The settings of a server inside this program. For the window's and the page's Platform: the view links no server.
#pragma once

#include "client/view/device/platform.hpp"
#include "server/core/settings.hpp"

namespace snake::view {

inline ServerSettings server_settings_for(const LocalGame& game) {
    ServerSettings settings{.name = clean_text(game.name, max_server_name_characters),
                            .password = game.password,
                            .one_party = game.bind.has_value()};
    settings.room.setup.mode = game.mode;
    settings.room.bot_strength = game.bots;
    settings.room.ends_without_people = true;
    settings.room.past_day = game.past_day;
    settings.room.ranked = !game.past_day;
    settings.room.guards = game.guards;
    return settings;
}

}  // namespace snake::view
