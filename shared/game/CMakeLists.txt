snake_library(snake_game
    SOURCES alleys.cpp apply.cpp board.cpp bot.cpp built_in_maps.cpp collisions.cpp danger.cpp items.cpp keyframe.cpp
            map.cpp mode.cpp pickup.cpp pickups_in_play.cpp placement.cpp result.cpp rounds.cpp rules.cpp setup.cpp spawns.cpp
            world.cpp
            modes/arena.cpp modes/daily.cpp modes/hill.cpp modes/judging.cpp modes/paint.cpp modes/survival.cpp modes/tron.cpp
            modes/wishes.cpp
    PUBLIC snake_base
    PRIVATE fmt::fmt)
