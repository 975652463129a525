find_package(rapidcheck REQUIRED)

snake_library(test_game SOURCES bot_game.cpp PUBLIC snake_game)
snake_library(test_sketch SOURCES sketch.cpp PUBLIC snake_game doctest::doctest)

snake_test(game
    SOURCES bot_test.cpp collisions_test.cpp fair_rounds_test.cpp invalid_state_test.cpp hill_test.cpp items_test.cpp paint_test.cpp map_test.cpp
            modes_test.cpp pickups_test.cpp properties_test.cpp result_test.cpp snakes_test.cpp
    LINK rapidcheck snake_protocol test_game test_sketch)

snake_program(pinned-hash SOURCES pinned_hash.cpp LINK snake_replay)
target_compile_definitions(pinned-hash PRIVATE SNAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME pinned-hash COMMAND pinned-hash)
