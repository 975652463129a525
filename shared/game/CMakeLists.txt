snake_library(snake_game
    SOURCES apply.cpp board.cpp bot.cpp collisions.cpp danger.cpp items.cpp keyframe.cpp placement.cpp rounds.cpp rules.cpp
            setup.cpp spawns.cpp world.cpp
    PUBLIC snake_base)
