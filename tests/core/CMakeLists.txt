snake_test(core SOURCES admission_test.cpp input_buffer_test.cpp rooms_test.cpp versions_test.cpp delta_sender_test.cpp LINK test_sim)
