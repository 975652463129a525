snake_library(test_records SOURCES recorded.cpp PUBLIC snake_records test_game)
