snake_library(test_game SOURCES bot_game.cpp PUBLIC snake_game)
