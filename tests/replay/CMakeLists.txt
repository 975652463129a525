snake_test(replay SOURCES replay_test.cpp LINK test_records)
