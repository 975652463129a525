snake_test(core
    SOURCES admission_test.cpp colours_test.cpp coming_back_test.cpp cup_test.cpp delta_sender_test.cpp
            evening_test.cpp guard_test.cpp input_buffer_test.cpp leadership_test.cpp match_test.cpp party_chaos_test.cpp
            party_test.cpp restart_test.cpp rooms_test.cpp screen_test.cpp
            still_room_test.cpp strangers_test.cpp versions_test.cpp
    LINK test_entropy test_sim)
