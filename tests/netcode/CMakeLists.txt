snake_test(netcode SOURCES clocks_test.cpp pacing_test.cpp prediction_test.cpp replica_test.cpp smoother_test.cpp
                   LINK snake_netcode)
