snake_test(play SOURCES prediction_test.cpp replica_test.cpp LINK snake_play)
