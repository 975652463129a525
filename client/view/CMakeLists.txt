# All of the view that needs no window. The page is built from this too.
snake_library(snake_view
    SOURCES words/catalogue.cpp words/sentence.cpp
            paint/canvas.cpp paint/dot_font.cpp paint/qr_code.cpp
            sound/headroom.cpp sound/synth.cpp
            device/device.cpp
            ui/app.cpp ui/gamepad.cpp ui/gesture.cpp ui/input.cpp ui/keyboard.cpp ui/menu.cpp ui/stray_input.cpp
            stay/destination.cpp stay/fetch.cpp stay/last_round.cpp stay/medals.cpp stay/personal_bests.cpp
            stay/stay.cpp
            board/board_view.cpp board/glitches.cpp board/moments.cpp board/name_tags.cpp board/pickup_view.cpp
            board/scenery.cpp board/skins.cpp board/snakes.cpp
            hud/contenders.cpp hud/feed.cpp hud/goal_picture.cpp hud/hud.cpp hud/layout.cpp hud/network_panel.cpp
            hud/scoreboard.cpp
            endings/awards.cpp endings/crash_replay.cpp endings/cup_table.cpp endings/podium.cpp endings/results.cpp
            endings/round_ending.cpp
            scene/bot_game.cpp scene/cues.cpp scene/game_view.cpp scene/playback.cpp
            screens/big_screen.cpp screens/board.cpp screens/chat.cpp screens/colours.cpp screens/companions.cpp
            screens/daily.cpp screens/ending.cpp screens/game_menu.cpp screens/help.cpp screens/hints.cpp
            screens/invitation.cpp screens/join.cpp screens/lobby.cpp screens/more.cpp screens/pad.cpp
            screens/party_options.cpp screens/people.cpp screens/play.cpp screens/podium.cpp screens/replay.cpp
            screens/replays.cpp screens/room.cpp screens/scores.cpp screens/settings.cpp screens/start.cpp
            screens/title.cpp screens/announcer.cpp
    PUBLIC snake_languages snake_netcode snake_profile snake_replay
    PRIVATE fmt::fmt PkgConfig::qrcodegen PkgConfig::utf8proc)
