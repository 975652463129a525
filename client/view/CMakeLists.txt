# All of the view that needs no window. The page is built from this too.
snake_library(snake_view
    SOURCES game/awards.cpp game/board_view.cpp game/bot_game.cpp game/companion.cpp game/contenders.cpp
            game/crash_replay.cpp game/cup_table.cpp game/daily_run.cpp game/feed.cpp game/fetch.cpp game/game_view.cpp
            game/glitches.cpp game/hi_score.cpp game/hints.cpp game/hud.cpp game/last_round.cpp game/layout.cpp
            game/moments.cpp game/name_tags.cpp game/network_panel.cpp game/online_game.cpp game/pad.cpp
            game/pickup_view.cpp game/playback.cpp game/podium.cpp game/results.cpp game/round_ending.cpp
            game/scenery.cpp game/skins.cpp game/snakes.cpp game/standings.cpp
            paint/canvas.cpp paint/dot_font.cpp paint/qr_code.cpp
            screens/big_screen.cpp screens/chat.cpp screens/colour_row.cpp screens/companions.cpp screens/connecting.cpp
            screens/daily.cpp screens/ending.cpp screens/game.cpp screens/game_menu.cpp screens/help.cpp
            screens/host.cpp screens/invitation.cpp screens/join.cpp screens/lobby.cpp screens/more.cpp screens/name.cpp
            screens/party_options.cpp screens/people.cpp screens/podium.cpp screens/replay.cpp screens/replays.cpp
            screens/scores.cpp screens/settings.cpp screens/standings.cpp screens/start.cpp screens/title.cpp
            sound/cues.cpp sound/headroom.cpp sound/synth.cpp
            ui/app.cpp ui/gamepad.cpp ui/gesture.cpp ui/input.cpp ui/keyboard.cpp ui/menu.cpp ui/stray_input.cpp
    PUBLIC snake_netcode snake_profile snake_replay
    PRIVATE fmt::fmt PkgConfig::qrcodegen)
