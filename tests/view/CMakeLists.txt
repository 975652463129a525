snake_test(view SOURCES gamer.cpp glitches_test.cpp party_test.cpp picture_test.cpp screens_test.cpp sound_test.cpp
                        big_screen_test.cpp colours_test.cpp endings_test.cpp pickups_test.cpp upright_test.cpp
                        first_minute_test.cpp next_day_test.cpp strangers_test.cpp venue.cpp visit_test.cpp words_test.cpp
                        alone_test.cpp family_test.cpp
           LINK snake_desktop_platform test_records test_sim)
add_test(NAME layering COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layering.sh)
