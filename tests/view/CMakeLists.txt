snake_test(view SOURCES gamer.cpp glitches_test.cpp party_test.cpp picture_test.cpp screens_test.cpp sound_test.cpp
                        big_screen_test.cpp colours_test.cpp endings_test.cpp pickups_test.cpp upright_test.cpp
                        first_minute_test.cpp next_day_test.cpp strangers_test.cpp venue.cpp visit_test.cpp words_test.cpp
                        alone_test.cpp family_test.cpp languages_test.cpp tour.cpp
           LINK snake_desktop_platform test_entropy test_records test_sim)

# The template as a catalogue, from which the tests make their pseudo-language.
set(template ${PROJECT_SOURCE_DIR}/client/languages/template.pot)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template})
execute_process(COMMAND msginit --no-translator --locale=en.UTF-8 --input=${template} --output-file=-
                COMMAND ${SNAKE_MSGFMT} --endianness=little --output-file=${CMAKE_CURRENT_BINARY_DIR}/english.mo -
                COMMAND_ERROR_IS_FATAL ANY)
target_compile_definitions(view-test PRIVATE SNAKE_ENGLISH_MO="${CMAKE_CURRENT_BINARY_DIR}/english.mo")

add_test(NAME layering COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layering.sh)
