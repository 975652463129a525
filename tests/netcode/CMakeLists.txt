snake_test(netcode SOURCES prediction_test.cpp replica_test.cpp LINK snake_netcode)
