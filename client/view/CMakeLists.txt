# All of the view that needs no window. The page is built from this too.
snake_library(snake_view
    SOURCES paint/canvas.cpp paint/dot_font.cpp paint/qr_code.cpp
            game/board_view.cpp game/bot_game.cpp game/feed.cpp game/game_view.cpp game/glitches.cpp game/hud.cpp
            game/layout.cpp game/name_tags.cpp game/network_panel.cpp game/online_game.cpp game/playback.cpp
            game/companion.cpp game/hi_score.cpp game/results.cpp game/scenery.cpp game/skins.cpp game/snakes.cpp game/standings.cpp
            game/awards.cpp game/contenders.cpp game/crash_replay.cpp game/cup_table.cpp game/moments.cpp game/pad.cpp
            game/pickup_view.cpp game/podium.cpp game/round_ending.cpp
            screens/big_screen.cpp screens/colour_row.cpp screens/podium.cpp
            game/daily_run.cpp game/fetch.cpp game/hints.cpp game/last_round.cpp
            sound/cues.cpp sound/headroom.cpp sound/synth.cpp
            ui/app.cpp ui/gamepad.cpp ui/gesture.cpp ui/input.cpp ui/keyboard.cpp ui/menu.cpp ui/stray_input.cpp
            screens/ending.cpp screens/game.cpp screens/game_menu.cpp screens/help.cpp screens/host.cpp
            screens/invitation.cpp screens/join.cpp screens/name.cpp screens/replays.cpp screens/scores.cpp
            screens/companions.cpp screens/connecting.cpp screens/daily.cpp screens/lobby.cpp screens/party_options.cpp screens/people.cpp
            screens/chat.cpp screens/replay.cpp screens/settings.cpp screens/start.cpp screens/title.cpp
    PUBLIC snake_netcode snake_profile snake_replay
    PRIVATE fmt::fmt PkgConfig::qrcodegen)
