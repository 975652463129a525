snake_test(core SOURCES admission_test.cpp gate_test.cpp rooms_test.cpp stream_test.cpp LINK test_sim)
