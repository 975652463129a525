# All of the view that needs no window.
snake_library(snake_view
    SOURCES paint/canvas.cpp paint/dot_font.cpp
            game/board_view.cpp game/bot_game.cpp game/feed.cpp game/game_view.cpp game/glitches.cpp game/hud.cpp
            game/network_panel.cpp game/name_tags.cpp game/playback.cpp game/scenery.cpp game/snakes.cpp game/standings.cpp
            sound/cues.cpp sound/synth.cpp
            ui/app.cpp ui/input.cpp ui/keyboard.cpp ui/menu.cpp
            game/online_game.cpp
            screens/ending.cpp screens/game.cpp screens/game_menu.cpp screens/help.cpp screens/host.cpp screens/join.cpp
            screens/replays.cpp screens/scores.cpp screens/settings.cpp screens/title.cpp
    PUBLIC snake_netcode snake_profile snake_replay
    PRIVATE fmt::fmt PkgConfig::utf8proc)

# Most of the time to build a file of the view goes into the standard headers, so they are built in batches.
set_target_properties(snake_view PROPERTIES UNITY_BUILD ON)
