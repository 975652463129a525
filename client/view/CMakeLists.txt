# All of the view that needs no window.
snake_library(snake_view
    SOURCES paint/canvas.cpp paint/dot_font.cpp
            game/board_view.cpp game/bot_game.cpp game/feed.cpp game/game_view.cpp game/glitches.cpp game/hud.cpp
            game/link_panel.cpp game/name_tags.cpp game/playback.cpp game/scenery.cpp game/snakes.cpp game/standings.cpp
            sound/cues.cpp sound/synth.cpp
            ui/app.cpp ui/input.cpp ui/keyboard.cpp ui/menu.cpp
            online/survey.cpp online/visit.cpp
            screens/ending.cpp screens/game.cpp screens/game_menu.cpp screens/help.cpp screens/host.cpp screens/join.cpp
            screens/replays.cpp screens/scores.cpp screens/settings.cpp screens/title.cpp
    PUBLIC snake_play snake_profile snake_replay
    PRIVATE fmt::fmt PkgConfig::utf8proc Threads::Threads)

# Most of the time to build a file of the view goes into the standard headers, so they are built in batches.
set_target_properties(snake_view PROPERTIES UNITY_BUILD ON)

find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)

snake_library(snake_window
    SOURCES sfml/events.cpp sfml/main_loop.cpp sfml/speaker.cpp sfml/window.cpp
            sfml/display.cpp # last, so that in a unity build Xlib's macros reach nothing else
    PUBLIC snake_view
    PRIVATE sfml-graphics sfml-audio PkgConfig::fontconfig PkgConfig::x11)
